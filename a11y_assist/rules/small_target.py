"""A touch target under 48 dp."""

from a11y_assist.results import Severity
from a11y_assist.rules.rule import Aside, Fault, Rule, Verdicts
from a11y_assist.rules.subject import Subject
from a11y_assist.screen import Element, Widget
from a11y_assist.screen.widgets import SCROLLERS

_NEEDED_DP = 48
_NEEDED_AT_EDGE_DP = 32


def check(subject: Subject) -> Verdicts:
    if not subject.screen.dpi:
        yield Aside(None, "the density is unknown, so only targets too small at any density are reported; pass --dpi")
    for node in subject.elements:
        if node.tappable and (verdict := _judge(node, subject)):
            yield verdict


def _judge(node: Element, subject: Subject) -> Fault | Aside | None:
    box, display = node.box, subject.screen.display
    width, height = subject.dp(box.width), subject.dp(box.height)
    needed_width = _NEEDED_AT_EDGE_DP if box.left <= 0 or box.right == display.right else _NEEDED_DP
    needed_height = _NEEDED_AT_EDGE_DP if box.top <= 0 or box.bottom == display.bottom else _NEEDED_DP
    narrow, low = width < needed_width, height < needed_height
    if not (narrow or low):
        return None
    cut = subject.screen.visibility.cut(node)
    narrow, low = narrow and not cut.width, low and not cut.height
    if not (narrow or low):
        return Aside(node, "cut by a scroller, so its full size is unknown")
    size = f"{'' if subject.screen.dpi else 'at most '}{width} x {height} dp"
    doubt = _doubt(node, subject)
    evidence = {
        "width_dp": width,
        "height_dp": height,
        "needed_width_dp": needed_width,
        "needed_height_dp": needed_height,
        "density_known": bool(subject.screen.dpi),
    }
    needs = [f"{needed_width} dp wide"] * narrow + [f"{needed_height} dp high"] * low
    message = f"This target is {size}; make it at least {' and '.join(needs)}.{doubt}"
    return Fault(node, message, evidence, Severity.WARNING if doubt else None)


def _doubt(node: Element, subject: Subject) -> str:
    for ancestor in node.ancestors():
        if ancestor.widget is Widget.WEB:
            return " It is web content, where a link within a sentence may be smaller."
        shares = (ancestor.clickable and node.clickable) or (ancestor.long_clickable and node.long_clickable)
        large = shares and subject.dp(min(ancestor.box.width, ancestor.box.height)) >= _NEEDED_DP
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
