"""A card whose lines are each a stop."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from statistics import median

from a11y_assist.inference.prediction import Head
from a11y_assist.results import Severity
from a11y_assist.rules.rule import Rule, RuleContext, Verdicts, Violation
from a11y_assist.screen import Element

_SURE = 0.8


def check(context: RuleContext) -> Verdicts:
    groups = context.prediction.text_groups
    by_layout: dict[Hashable, list[float]] = defaultdict(list)
    for card, lines, probability in groups:
        by_layout[_layout(card, lines)].append(probability)
    shared = {layout: median(probabilities) for layout, probabilities in by_layout.items()}
    reported: set[Element] = set()
    for card, lines, _ in groups:
        if lines[0] not in reported and (probability := shared[_layout(card, lines)]) >= _SURE:
            reported.update(lines)
            message = f"The model takes this for one item, but a screen reader needs {len(lines)} swipes to read it."
            yield Violation(card, message, {"stops": len(lines), "chance": round(probability, 2)})


def _layout(card: Element, lines: Sequence[Element]) -> Hashable:
    """Returns a key that is equal for the rows of one list, which are one piece of code and so get one verdict."""
    return card.parent, card.resource_id, *((line.class_name, line.resource_id) for line in lines)


RULE = Rule(
    id="ungrouped-content",
    wcag="1.3.1",
    severity=Severity.WARNING,
    summary="Pieces of text that seem to be one item are each a stop.",
    details="A card read as “Rent”, “1 May”, “$900” takes three swipes, and nothing says where it ends. The model is "
    "asked about each container of three to eight short stops that have no action, and it is reported if apps usually "
    "make one stop of such lines. Web content is left alone.",
    fix_views='Set `android:screenReaderFocusable="true"` on the container, and leave its text views unfocusable.',
    fix_compose="Add `Modifier.semantics(mergeDescendants = true) {}` to the container.",
    check=check,
    head=Head.GROUPING,
    on_by_default=False,
)
