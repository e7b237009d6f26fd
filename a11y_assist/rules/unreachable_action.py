"""A clickable container that a screen reader passes over."""

from a11y_assist.results import Severity
from a11y_assist.rules.rule import Aside, Fault, Rule, Verdicts
from a11y_assist.rules.subject import Subject
from a11y_assist.screen import Element, Widget
from a11y_assist.screen.widgets import SCROLLERS

_LARGEST_SHARE = 0.3


def check(subject: Subject) -> Verdicts:
    inner_targets: dict[Element | None, int] = {}
    holds_stops: set[Element | None] = set()
    for node in reversed(subject.elements):
        inside = inner_targets.get(node, 0)
        if node.clickable and node in holds_stops and node not in subject.stop_at and _has_action(node, subject):
            if any(subject.screen.visibility.cut(node)):
                yield Aside(node, "cut by a scroller, so its text may be out of view")
            else:
                message = "This is clickable and has no name, so a screen reader stops only on what is inside it."
                yield Fault(node, message, {"targets_inside": inside}, Severity.INFO if inside else None)
        inner_targets[node.parent] = inner_targets.get(node.parent, 0) + inside + node.clickable
        if node in holds_stops or node in subject.stop_at:
            holds_stops.add(node.parent)


def _has_action(node: Element, subject: Subject) -> bool:
    """A page or a list is made clickable only to keep touches from what is behind it."""
    is_page = node.box.area > _LARGEST_SHARE * subject.screen.display.area
    return node.enabled and not (is_page or node.scrollable or node.widget in SCROLLERS or node.widget is Widget.WEB)


RULE = Rule(
    id="unreachable-action",
    wcag="4.1.2",
    severity=Severity.WARNING,
    summary="A screen reader passes over a clickable container, so its action is out of reach.",
    details="The container has no name and everything in it is a stop of its own. It is only `info` where something "
    "inside is clickable too, as that may do the same thing. Whole pages and lists are left out.",
    fix_views='Set `android:focusable="false"` on the text inside, or give the container a `contentDescription`.',
    fix_compose="Remove `focusable` and `mergeDescendants` from the children, so that `clickable` merges them.",
    check=check,
)
