"""A touch target under 48 dp."""

from a11y_assist.results import Severity, SkipReason
from a11y_assist.rules.rule import Rule, RuleContext, Skip, Verdicts, Violation
from a11y_assist.screen import Element, Widget
from a11y_assist.screen.element import SCROLLERS

# Android's guideline, and what Google's Accessibility Test Framework allows at the display's edge.
_NEEDED_DP = 48
_NEEDED_AT_EDGE_DP = 32


def check(context: RuleContext) -> Verdicts:
    if not context.screen.dpi:
        yield Skip(None, SkipReason.NO_DENSITY)
    for element in context.elements:
        if element.tappable and (verdict := judge(element, context, context.dpi)):
            yield verdict


def judge(element: Element, context: RuleContext, dpi: float) -> Violation | Skip | None:
    """Judges one target at this density."""
    box, display = element.box, context.screen.display
    width, height = (int(side * 160 / dpi + 0.5) for side in (box.width, box.height))
    needed_width = _NEEDED_AT_EDGE_DP if box.left <= 0 or box.right == display.right else _NEEDED_DP
    needed_height = _NEEDED_AT_EDGE_DP if box.top <= 0 or box.bottom == display.bottom else _NEEDED_DP
    narrow, low = width < needed_width, height < needed_height
    if not (narrow or low):
        return None
    cut = context.screen.visibility.cut(element)
    narrow, low = narrow and not cut.width, low and not cut.height
    if not (narrow or low):
        return Skip(element, SkipReason.CUT_SIZE)
    size = f"{'' if context.screen.dpi else 'at most '}{width} x {height} dp"
    doubt = _doubt(element, context)
    evidence = {
        "width_dp": width,
        "height_dp": height,
        "needed_width_dp": needed_width,
        "needed_height_dp": needed_height,
        "density_known": bool(context.screen.dpi),
        **{f"{side}_cut": True for side in cut._fields if getattr(cut, side)},
    }
    needs = [f"{needed_width} dp wide"] * narrow + [f"{needed_height} dp high"] * low
    message = f"This target is {size}; make it at least {' and '.join(needs)}.{doubt}"
    return Violation(element, message, evidence, Severity.WARNING if doubt else None)


def _doubt(element: Element, context: RuleContext) -> str:
    for ancestor in element.ancestors():
        if ancestor.widget is Widget.WEB:
            return " It is web content, where a link within a sentence may be smaller."
        shares = (ancestor.clickable and element.clickable) or (ancestor.long_clickable and element.long_clickable)
        large = shares and context.dp(min(ancestor.box.width, ancestor.box.height)) >= _NEEDED_DP
        if large and ancestor.widget not in SCROLLERS:
            return " That is not needed if the larger target around it does the same thing."
    return ""


RULE = Rule(
    id="small-target",
    wcag="2.5.5",
    severity=Severity.ERROR,
    summary="A touch target is under 48 x 48 dp.",
    details="Small targets are hard to hit with a tremor or by touch exploration. 48 dp is Android's guideline (WCAG's "
    "AA criterion 2.5.8 asks for 24); 32 dp is enough against the display's edge. A side that a scroller cuts is not "
    "judged. It is a warning in web content and inside a larger target. A dump does not show a `TouchDelegate`. With "
    "no known density, the display is taken to be as wide as any is: 600 dp for a phone and 1,000 dp for a tablet.",
    fix_views='Set `android:minWidth="48dp"` and `android:minHeight="48dp"`, or add padding; the icon keeps its size.',
    fix_compose="Use `IconButton`, or put `Modifier.sizeIn(minWidth = 48.dp, minHeight = 48.dp)` after `clickable`.",
    check=check,
)
