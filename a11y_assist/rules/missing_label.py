"""A stop with no name."""

from itertools import islice

from a11y_assist.results import Remedy, Severity
from a11y_assist.rules.rule import Aside, Fault, Rule, Verdicts
from a11y_assist.rules.subject import Subject, shown_text
from a11y_assist.screen import Box, Element, Stop, Widget
from a11y_assist.screen.widgets import IMAGES, RANGES, SCROLLERS, TOGGLES
from a11y_assist.screen.words import id_words

_INPUTS = TOGGLES | RANGES | {Widget.FIELD, Widget.SPINNER}
_CHEVRON_WORDS = {"chevron", "arrow", "caret", "disclosure"}
_NEARBY_NODES = 12


def check(subject: Subject) -> Verdicts:
    for stop in subject.screen.stops:
        node = stop.element
        if stop.label:
            continue
        if node.widget is Widget.WEB:
            yield Aside(node, "a web view's content is named by its page, which the dump does not show")
        elif node.widget is Widget.PROGRESS and not node.actionable:
            yield Aside(node, "a progress bar speaks its own state")
        elif any(subject.screen.visibility.cut(node)):
            yield Aside(node, "cut by a scroller, so its text may be out of view")
        else:
            yield _fault(stop, subject)


def _fault(stop: Stop, subject: Subject) -> Fault:
    node = stop.element
    what = stop.utterance.role.lower() or ("control" if node.tappable else "view")
    evidence = {"spoken": stop.utterance.as_is()}
    if row := _row_to_join(node, subject):
        message = f'This {what} is a nameless stop of its own; merge it with its row, "{row.label}".'
        return Fault(node, message, evidence, remedy=Remedy.MERGE)
    if _is_filler(node, subject):
        message = f"This {what} takes focus with nothing to say; take it out of focus."
        return Fault(node, message, evidence, None if node.tappable else Severity.WARNING, Remedy.UNFOCUS)
    if (node.widget in _INPUTS or node.checkable) and (caption := _caption(node)):
        message = f'This {what} has no name, unless "{caption}" is tied to it by labelFor, which a dump does not show.'
        return Fault(node, message, {**evidence, "nearby_text": caption}, Severity.WARNING, Remedy.LABEL)
    unspoken = ": its text or description is only spaces or icon-font characters"
    message = f"This {what} has no name{unspoken if node.text or node.description else ''}."
    return Fault(node, message, evidence, remedy=Remedy.LABEL)


def _row_to_join(node: Element, subject: Subject) -> Stop | None:
    """The named row around a chevron, a switch or a view that has no action of its own."""
    row = subject.stop_around.get(node.parent)
    if not (row and row.label and row.element.clickable) or row.box.height > 4 * node.box.height:
        return None
    suggestion = subject.understanding.suggestions.get(node)
    words = id_words(node.resource_id)
    points = len(words) <= 3 and not _CHEVRON_WORDS.isdisjoint(words)
    points |= bool(suggestion and suggestion.icon == "arrow_forward")
    at_end = node.box.left > row.box.right - row.box.width / 4
    inert = not (node.tappable or node.checkable or node.widget in _INPUTS)
    return row if (points and at_end) or inert or node.widget in (Widget.SWITCH, Widget.RADIO) else None


def _is_filler(node: Element, subject: Subject) -> bool:
    if node.widget in _INPUTS or node.checkable or node.selected or node.text or node.widget is Widget.SURFACE:
        return False
    pictured = any(other.widget in IMAGES for other in islice(node.walk(), _NEARBY_NODES))
    inert_layout = node.widget is Widget.LAYOUT and not (node.tappable or pictured)
    return inert_layout or node.widget in SCROLLERS or subject.is_blank(node)


def _caption(node: Element) -> str | None:
    """The nearest plain text on the control's line or just above it, among its near relatives."""
    box, branch = node.box, node
    for parent in islice(node.ancestors(), 3):
        siblings = parent.children[max(0, branch.branch - 2) : branch.branch + 3]
        relatives = (other for sibling in siblings for other in islice(sibling.walk(), _NEARBY_NODES))
        if captions := [other for other in relatives if _could_caption(other, box)]:
            return shown_text(min(captions, key=lambda other: abs(other.box.centre[1] - box.centre[1])))
        branch = parent
    return None


def _could_caption(other: Element, box: Box) -> bool:
    beside = other.box.top < box.bottom and box.top < other.box.bottom
    above = 0 <= box.top - other.box.bottom <= box.height and other.box.left < box.right
    return (beside or above) and other.widget in (Widget.TEXT, Widget.VIEW) and bool(shown_text(other))


RULE = Rule(
    id="missing-label",
    wcag="4.1.2",
    severity=Severity.ERROR,
    summary="A screen reader stops on a control and has no name to say.",
    details="A state such as “checked”, a blank description and an icon-font character are not names. Each finding "
    "has a remedy: `label` it, `merge` it with its row (a chevron or a switch), or `unfocus` it (a spacer). It is a "
    "warning where nearby text may be tied to the control by `labelFor`, and on an empty view with no action.",
    fix_views="Set `android:contentDescription`; for a field, `android:hint` or `android:labelFor` on its caption. "
    'To merge or unfocus, set `android:clickable="false"` and `android:importantForAccessibility="no"`.',
    fix_compose="Give the `Icon` a `contentDescription`, or the `TextField` a `label`. To merge, move `clickable` or "
    "`toggleable` to the row; to unfocus, add `Modifier.clearAndSetSemantics {}`.",
    check=check,
)
