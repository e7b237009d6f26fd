"""A clickable container that a screen reader passes over."""

from a11y_assist.results import Severity, SkipReason
from a11y_assist.rules.rule import Rule, RuleContext, Skip, Verdicts, Violation
from a11y_assist.screen import Element


def check(context: RuleContext) -> Verdicts:
    inner_targets: dict[Element | None, int] = {}
    holds_stops: set[Element | None] = set()
    for element in reversed(context.elements):
        inside = inner_targets.get(element, 0)
        passed_over = element in holds_stops and element not in context.stop_at
        is_target = element.clickable and element.enabled and element.important is not False
        if passed_over and is_target and not context.screen.is_page(element):
            if context.screen.visibility.cut_by_scroller(element):
                yield Skip(element, SkipReason.CUT_TEXT)
            else:
                message = "This is clickable and has no name, so a screen reader stops only on what is inside it."
                yield Violation(element, message, {"targets_inside": inside}, Severity.INFO if inside else None)
        inner_targets[element.parent] = inner_targets.get(element.parent, 0) + inside + element.clickable
        if element in holds_stops or element in context.stop_at:
            holds_stops.add(element.parent)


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
