"""A clickable container that a screen reader passes over."""

from a11y_assist.results import Severity
from a11y_assist.rules.rule import Aside, Fault, Rule, Verdicts
from a11y_assist.rules.subject import Subject
from a11y_assist.screen import Element


def check(subject: Subject) -> Verdicts:
    inner_targets: dict[Element | None, int] = {}
    holds_stops: set[Element | None] = set()
    for node in reversed(subject.elements):
        inside = inner_targets.get(node, 0)
        passed_over = node in holds_stops and node not in subject.stop_at
        if passed_over and node.clickable and node.enabled and not subject.is_page(node):
            if any(subject.screen.visibility.cut(node)):
                yield Aside(node, "cut by a scroller, so its text may be out of view")
            else:
                message = "This is clickable and has no name, so a screen reader stops only on what is inside it."
                yield Fault(node, message, {"targets_inside": inside}, Severity.INFO if inside else None)
        inner_targets[node.parent] = inner_targets.get(node.parent, 0) + inside + node.clickable
        if node in holds_stops or node in subject.stop_at:
            holds_stops.add(node.parent)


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
