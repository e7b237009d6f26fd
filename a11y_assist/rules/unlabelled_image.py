"""A picture that a screen reader never mentions."""

from a11y_assist.results import Remedy, Severity
from a11y_assist.rules.rule import Rule, RuleContext, Verdicts, Violation
from a11y_assist.screen import Element
from a11y_assist.screen.element import IMAGES

# Set by judgement, not fitted.
_SMALLEST_DP = 16
_LARGE_DP = 96
_BACKDROP_SHARE = 0.6
_NEIGHBOURS = 6


def check(context: RuleContext) -> Verdicts:
    for element in context.elements:
        if element.widget not in IMAGES or element.description or element.text or element.important is False:
            continue
        width, height = context.dp(element.box.width), context.dp(element.box.height)
        if element in context.stop_around or min(width, height) < _SMALLEST_DP:
            continue
        if context.screen.visibility.obscured(element) or _is_backdrop(element, context) or context.is_blank(element):
            continue
        alone = element.parent not in context.showing_text and min(width, height) >= _LARGE_DP
        message = "A screen reader never mentions this picture; describe it, unless it is decoration."
        evidence = {"width_dp": width, "height_dp": height}
        yield Violation(element, message, evidence, None if alone else Severity.INFO, Remedy.LABEL)


def _is_backdrop(element: Element, context: RuleContext) -> bool:
    if element.box.area > _BACKDROP_SHARE * context.screen.display.area:
        return True
    siblings = (element.parent or element).children[max(0, element.branch - _NEIGHBOURS) : element.branch + _NEIGHBOURS]
    return any(
        other is not element and 2 * element.box.intersection(other.box).area > other.box.area for other in siblings
    )


RULE = Rule(
    id="unlabelled-image",
    wcag="1.1.1",
    severity=Severity.WARNING,
    summary="A picture has no description and is outside every stop.",
    details="A dump cannot tell decoration from an oversight, so this is a warning only for a large picture with no "
    "text beside it, and otherwise `info`. Backdrops, dividers and pictures of one colour are left out.",
    fix_views='Set `android:contentDescription`; on decoration, `android:importantForAccessibility="no"`.',
    fix_compose="Give the `Image` a `contentDescription`; on decoration, `null`.",
    check=check,
    needs_screenshot=True,
)
