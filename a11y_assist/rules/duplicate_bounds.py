"""Several targets in exactly the same place."""

from collections import defaultdict

from a11y_assist.results import Severity, SkipReason
from a11y_assist.rules.rule import Evidence, Rule, RuleContext, Skip, Verdicts, Violation
from a11y_assist.screen import Box, Element


def check(context: RuleContext) -> Verdicts:
    by_bounds: dict[Box, list[Element]] = defaultdict(list)
    for element in context.exposed:
        if element.tappable:
            by_bounds[element.box].append(element)
    for group in by_bounds.values():
        if len(group) < 2:
            continue
        shown = [element for element in group if not context.screen.visibility.hidden(element)]
        clicks, long_clicks = (
            [element for element in shown if element.clickable],
            [element for element in shown if element.long_clickable],
        )
        elements = max(clicks, long_clicks, key=len)
        if len(elements) < 2:
            continue
        if any(context.screen.visibility.cut(elements[0])):
            yield Skip(elements[0], SkipReason.CUT_BOUNDS)
        else:
            message = f"{len(elements)} targets have these same bounds, and a touch reaches only one."
            evidence: Evidence = {"count": len(elements), "other": elements[1].resource_id or elements[1].class_name}
            harmless = any(map(context.screen.is_page, elements)) or _is_one_link(elements)
            yield Violation(elements[0], message, evidence, Severity.INFO if harmless else None)


def _is_one_link(elements: list[Element]) -> bool:
    """Tells a web control from several. Browsers report what is inside it as clickable too, but not as focusable."""
    nested = all(element.parent and element.parent.clickable for element in elements[1:])
    in_web = elements[0].in_web
    return nested and in_web and sum(element.focusable for element in elements) < 2


RULE = Rule(
    id="duplicate-bounds",
    wcag="2.4.3",
    severity=Severity.ERROR,
    summary="Several targets have exactly the same bounds.",
    details="Switch and keyboard users stop twice on what looks like one control, and often only one of the stops "
    "works. There is one finding for each place. Whole pages and lists, and the parts of one web link, are only "
    "`info`.",
    fix_views='Keep the listener on one view, and set `android:clickable="false"` on the others.',
    fix_compose="Keep one `clickable`; do not wrap a `Button`, or a `Card` that has `onClick`, in another.",
    check=check,
)
