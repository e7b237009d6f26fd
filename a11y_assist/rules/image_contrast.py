"""An icon that is too faint for its background."""

from a11y_assist.results import Severity
from a11y_assist.rules.ink import Unclear, measure
from a11y_assist.rules.rule import Aside, Fault, Rule, Verdicts
from a11y_assist.rules.subject import Subject
from a11y_assist.screen import Element, Widget
from a11y_assist.screen.widgets import IMAGES

_NEEDED = 3.0
_LARGEST_ICON_DP = 72
_SMALLEST_ICON_DP = 10
_THIN_STROKE_LOSS = 1.12


def check(subject: Subject) -> Verdicts:
    screen = subject.screen
    assert screen.image
    for node in subject.elements:
        if node.children or not _is_icon(node, subject):
            continue
        if reason := screen.visibility.obscured(node):
            yield Aside(node, reason)
            continue
        ink = measure(screen.image, node.box.intersection(screen.display), is_text=False, enough=_NEEDED)
        if isinstance(ink, Unclear):
            yield Aside(node, ink.value)
        elif ink and not ink.one_colour:
            yield Aside(node, "cannot tell: it is a picture in several colours")
        elif ink and ink.ratio * (1 if ink.solid else _THIN_STROKE_LOSS) < _NEEDED:
            yield Fault(node, ink.advice(_NEEDED), ink.evidence(_NEEDED))


def _is_icon(node: Element, subject: Subject) -> bool:
    """A glyph that is all there is to see of a control. One beside its own caption is decoration."""
    stop = subject.stop_around.get(node)
    if not (stop and stop.element.tappable) or stop.element in subject.showing_text or node in subject.disabled:
        return False
    drawn = node.widget in IMAGES or node is stop.element or bool(node.description)
    short, long = sorted((subject.dp(node.box.width), subject.dp(node.box.height)))
    is_input = node.checkable or node.widget is Widget.FIELD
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
