"""A card whose lines are each a stop."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from statistics import median

from a11y_assist.results import Severity
from a11y_assist.rules.rule import Fault, Rule, Verdicts
from a11y_assist.rules.subject import Subject
from a11y_assist.screen import Element, Widget

_FEWEST, _MOST = 3, 8
_LONGEST_SPEECH = 200
_SURE = 0.8


def check(subject: Subject) -> Verdicts:
    inspector = subject.inspector
    reported: set[Element] = set()
    cards = list(_cards(subject))
    chances: dict[Hashable, list[float]] = defaultdict(list)
    for card, lines in cards:
        chances[_layout(card, lines)].append(inspector.togetherness(lines))
    shared = {layout: median(each) for layout, each in chances.items()}
    for card, lines in cards:
        if lines[0] not in reported and (chance := shared[_layout(card, lines)]) >= _SURE:
            reported.update(lines)
            message = f"The model takes this for one item, but a screen reader needs {len(lines)} swipes to read it."
            yield Fault(card, message, {"stops": len(lines), "chance": round(chance, 2)})


def _layout(card: Element, lines: list[Element]) -> Hashable:
    """Equal for the rows of one list, which are one piece of code and so get one verdict."""
    return card.parent, card.resource_id, *((line.class_name, line.resource_id) for line in lines)


def _cards(subject: Subject) -> Iterator[tuple[Element, list[Element]]]:
    """Each tightest container of a few short stops that have no action, outer ones first."""
    inside: dict[Element, list[Element]] = {}
    cards = []
    for node in reversed(subject.screen.elements):
        parts = [lines for child in node.children if (lines := inside[child])]
        lines = inside[node] = [line for part in parts for line in part][: _MOST + 1]
        stop = subject.stop_at.get(node)
        if stop and stop.label and not node.actionable and not parts:
            inside[node] = [node]
        elif len(parts) > 1 and _FEWEST <= len(lines) <= _MOST and not subject.is_page(node):
            cards.append((node, lines))
    for card, lines in reversed(cards):
        short = sum(len(subject.stop_at[line].label or "") for line in lines) <= _LONGEST_SPEECH
        if short and not any(above.widget is Widget.WEB for above in card.ancestors()):
            yield card, lines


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
    from_model=True,
    on_by_default=False,
)
