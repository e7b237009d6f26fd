"""An icon that is too faint for its background."""

from a11y_assist.results import Severity, SkipReason
from a11y_assist.rules.contrast import measure
from a11y_assist.rules.rule import Rule, RuleContext, Skip, Verdicts, Violation
from a11y_assist.screen import Element, Widget
from a11y_assist.screen.element import IMAGES

# WCAG 1.4.11 gives the ratio. The rest is set by judgement.
_NEEDED = 3.0
_LARGEST_ICON_DP = 72
_SMALLEST_ICON_DP = 10
_THIN_STROKE_LOSS = 1.12


def check(context: RuleContext) -> Verdicts:
    screen = context.screen
    assert screen.image
    for element in context.elements:
        if element.children or not is_icon(element, context):
            continue
        if reason := screen.visibility.obscured(element):
            yield Skip(element, SkipReason.OBSCURED, reason)
            continue
        ink = measure(screen.image, element.box.intersection(screen.display), is_text=False, enough=_NEEDED)
        if isinstance(ink, SkipReason):
            yield Skip(element, ink)
        elif ink and not ink.one_colour:
            yield Skip(element, SkipReason.SEVERAL_COLOURS)
        elif ink and ink.ratio * (1 if ink.solid else _THIN_STROKE_LOSS) < _NEEDED:
            yield Violation(element, ink.advice(_NEEDED), ink.evidence(_NEEDED))


def is_icon(element: Element, context: RuleContext) -> bool:
    """Tells whether a glyph is all there is to see of a control. One beside its own caption is decoration."""
    stop = context.stop_around.get(element)
    if not (stop and stop.element.tappable) or stop.element in context.showing_text or element in context.disabled:
        return False
    drawn = element.widget in IMAGES or element is stop.element or bool(element.description)
    short, long = sorted((context.dp(element.box.width), context.dp(element.box.height)))
    is_input = element.checkable or element.widget is Widget.FIELD
    return drawn and not is_input and short >= _SMALLEST_ICON_DP and long <= _LARGEST_ICON_DP


RULE = Rule(
    id="image-contrast",
    wcag="1.4.11",
    severity=Severity.WARNING,
    summary="A control's icon is too faint for its background.",
    details="An icon that alone shows what a control is needs 3:1, in any class (Compose and Flutter too). Decoration, "
    "icons beside their own caption and disabled controls are left out. On a photo, a gradient or a picture in "
    "several colours the answer is “cannot tell”.",
    fix_views="Set `app:tint` on the image, or its background, to the passing colour.",
    fix_compose="Set the `Icon`'s `tint`, or its background, to the passing colour.",
    check=check,
    needs_screenshot=True,
)
