"""A stop with no name."""

from itertools import islice

from a11y_assist.language.words import id_words
from a11y_assist.results import Remedy, Severity, SkipReason
from a11y_assist.rules.rule import Rule, RuleContext, Skip, Verdicts, Violation, shown_text
from a11y_assist.screen import Box, Element, Screen, Stop, Widget
from a11y_assist.screen.element import IMAGES, RANGES, SCROLLERS, TOGGLES

_INPUTS = TOGGLES | RANGES | {Widget.FIELD, Widget.SPINNER}
_CHEVRON_WORDS = {"chevron", "arrow", "caret", "disclosure"}
_NEARBY_NODES = 12


def check(context: RuleContext) -> Verdicts:
    for stop in context.screen.stops:
        element = stop.element
        if stop.label:
            continue
        if element.widget is Widget.WEB:
            yield Skip(element, SkipReason.WEB_VIEW)
        elif element.hint_unknown:
            yield Skip(element, SkipReason.NO_HINTS)
        elif _is_progress(element):
            yield Skip(element, SkipReason.PROGRESS_BAR)
        elif _is_empty_list(element):
            yield Skip(element, SkipReason.EMPTY_LIST)
        elif context.screen.visibility.cut_by_scroller(element):
            yield Skip(element, SkipReason.CUT_TEXT)
        else:
            yield _violation(stop, context)


def _is_progress(element: Element) -> bool:
    drawn_by_the_app = bool(element.range_value) and element.widget is not Widget.SLIDER
    return (element.widget is Widget.PROGRESS or drawn_by_the_app) and not element.actionable


def _is_empty_list(element: Element) -> bool:
    """Tells a list or pager that takes focus only until it has rows."""
    holds_rows = element.widget in SCROLLERS or element.widget is Widget.PAGER or element.collection_rows is not None
    inner = islice(element.walk(), 1, _NEARBY_NODES)
    return holds_rows and all(it.widget in SCROLLERS or it.widget is Widget.LAYOUT or it.box.empty for it in inner)


def _violation(stop: Stop, context: RuleContext) -> Violation:
    element = stop.element
    what = stop.utterance.role.lower() or ("control" if element.tappable else "view")
    evidence = {"spoken": stop.utterance.as_is()}
    if row := _row_to_join(element, context):
        message = f'This {what} is a nameless stop of its own; merge it with its row, "{row.label}".'
        return Violation(element, message, evidence, remedy=Remedy.MERGE)
    if _is_filler(element, context):
        message = f"This {what} takes focus with nothing to say; take it out of focus."
        return Violation(element, message, evidence, None if element.tappable else Severity.WARNING, Remedy.UNFOCUS)
    if (element.widget in _INPUTS or element.checkable) and (caption := _caption(element, context.screen)):
        evidence["nearby_text"] = caption
        if element.from_agent:
            message = f'This {what} has no name; tie "{caption}" to it by labelFor.'
            return Violation(element, message, evidence, remedy=Remedy.LABEL)
        message = f'This {what} has no name, unless "{caption}" is tied to it by labelFor, which a dump does not show.'
        return Violation(element, message, evidence, Severity.WARNING, Remedy.LABEL)
    unspoken = ": its text or description is only spaces or icon-font characters"
    message = f"This {what} has no name{unspoken if element.text or element.description else ''}."
    return Violation(element, message, evidence, remedy=Remedy.LABEL)


def _row_to_join(element: Element, context: RuleContext) -> Stop | None:
    """Returns the named row around a chevron, a switch or a view that has no action of its own."""
    row = context.stop_around.get(element.parent)
    if not (row and row.label and row.element.clickable) or row.box.height > 4 * element.box.height:
        return None
    suggestion = context.prediction.suggestions.get(element)
    words = id_words(element.resource_id)
    points = len(words) <= 3 and not _CHEVRON_WORDS.isdisjoint(words)
    points |= bool(suggestion and suggestion.icon == "arrow_forward")
    at_end = context.screen.from_start(element.box).left > context.screen.from_start(row.box).right - row.box.width / 4
    inert = not (element.tappable or element.checkable or element.widget in _INPUTS)
    return row if (points and at_end) or inert or element.widget in (Widget.SWITCH, Widget.RADIO) else None


def _is_filler(element: Element, context: RuleContext) -> bool:
    if element.widget is Widget.TEXT and element.text.isspace() and not element.actionable:
        return True
    if (
        element.widget in _INPUTS
        or element.checkable
        or element.selected
        or element.text
        or element.widget is Widget.SURFACE
    ):
        return False
    pictured = any(other.widget in IMAGES for other in islice(element.walk(), _NEARBY_NODES))
    inert_layout = element.widget is Widget.LAYOUT and not (element.tappable or pictured)
    return inert_layout or element.widget in SCROLLERS or context.is_blank(element)


def _caption(element: Element, screen: Screen) -> str | None:
    """Returns the nearest plain text on the control's line or just above it, among its near relatives."""
    box, branch = element.box, element
    for parent in islice(element.ancestors(), 3):
        siblings = parent.children[max(0, branch.branch - 2) : branch.branch + 3]
        relatives = (other for sibling in siblings for other in islice(sibling.walk(), _NEARBY_NODES))
        if captions := [other for other in relatives if _could_caption(other, box, screen)]:
            return shown_text(min(captions, key=lambda other: abs(other.box.centre[1] - box.centre[1])))
        branch = parent
    return None


def _could_caption(other: Element, box: Box, screen: Screen) -> bool:
    beside = other.box.top < box.bottom and box.top < other.box.bottom
    above = (
        0 <= box.top - other.box.bottom <= box.height
        and screen.from_start(other.box).left < screen.from_start(box).right
    )
    return (beside or above) and other.widget in (Widget.TEXT, Widget.VIEW) and bool(shown_text(other))


RULE = Rule(
    id="missing-label",
    wcag="4.1.2",
    severity=Severity.ERROR,
    summary="A screen reader stops on a control and has no name to say.",
    details="A state such as “checked”, a blank description and an icon-font character are not names. Each finding "
    "has a remedy: `label` it, `merge` it with its row (a chevron or a switch), or `unfocus` it (a spacer). It is a "
    "warning on an empty view with no action and, unless the dump is the agent's, where nearby text may be tied to the "
    "control by `labelFor`.",
    fix_views="Set `android:contentDescription`; for a field, `android:hint` or `android:labelFor` on its caption. "
    'To merge or unfocus, set `android:clickable="false"` and `android:importantForAccessibility="no"`.',
    fix_compose="Give the `Icon` a `contentDescription`, or the `TextField` a `label`. To merge, move `clickable` or "
    "`toggleable` to the row; to unfocus, add `Modifier.clearAndSetSemantics {}`.",
    check=check,
)
