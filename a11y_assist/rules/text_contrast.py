"""Text that is too faint for its background."""

from a11y_assist.results import Severity
from a11y_assist.rules.ink import Ink, Unclear, measure
from a11y_assist.rules.rule import Aside, Fault, Rule, Verdicts
from a11y_assist.rules.subject import Subject, shown_text
from a11y_assist.screen import Box, Element, Widget
from a11y_assist.screen.widgets import TOGGLES

_NORMAL, _LARGE = 4.5, 3.0
_THIN_STROKE_LOSS = 1.12
# A line's ink is from 0.71 (capitals) to 0.95 (with descenders) of its font size, and large text is 18 sp.
_SMALL_LINE_DP, _LARGE_LINE_DP = 14, 17
_MARK_DP = 32
_SWITCH_DP = 60


def check(subject: Subject) -> Verdicts:
    screen = subject.screen
    assert screen.image
    for node in subject.elements:
        if node.secret or node in subject.disabled or not shown_text(node) or _repeats_children(node, subject):
            continue
        if reason := screen.visibility.obscured(node):
            yield Aside(node, reason)
            continue
        ink = measure(screen.image, _text_box(node, subject), is_text=True, enough=_NORMAL)
        if isinstance(ink, Unclear):
            yield Aside(node, ink.value)
        elif ink and (fault := _judge(node, ink, subject)):
            yield fault


def _repeats_children(node: Element, subject: Subject) -> bool:
    return node.widget is not Widget.FIELD and any(child in subject.showing_text for child in node.children)


def _text_box(node: Element, subject: Subject) -> Box:
    """Without a toggle's own mark, which may be at either end."""
    box = node.box.intersection(subject.screen.display)
    if node.widget not in TOGGLES:
        return box
    mark = round((_SWITCH_DP if node.widget is Widget.SWITCH else _MARK_DP) * subject.dpi / 160)
    if box.width <= 2 * mark:
        return box
    return box._replace(right=box.right - mark) if node.widget is Widget.SWITCH else box._replace(left=box.left + mark)


def _judge(node: Element, ink: Ink, subject: Subject) -> Fault | None:
    at_best = ink.ratio if ink.solid else ink.ratio * _THIN_STROKE_LOSS
    line_dp = subject.dp(round(ink.line_height))
    large = line_dp >= _LARGE_LINE_DP and bool(subject.screen.dpi)
    needed = _LARGE if large else _NORMAL
    if at_best >= needed:
        return None
    evidence = {**ink.evidence(needed), "text": shown_text(node)}
    if at_best >= _LARGE and line_dp > _SMALL_LINE_DP:
        return Fault(node, f"{ink.advice(needed)} It is enough at 18 sp, or 14 sp bold.", evidence, Severity.INFO)
    return Fault(node, ink.advice(needed), evidence)


RULE = Rule(
    id="text-contrast",
    wcag="1.4.3",
    severity=Severity.WARNING,
    summary="Text is too faint for its background.",
    details="Text needs 4.5:1, or 3:1 from 18 sp or 14 sp bold. The colours and the size are estimated from the "
    "screenshot, for any class with text (Compose, web and switches too), leaving out borders and disabled controls. "
    "Text over 3:1 that may be large is only `info`. On a photo or a gradient the answer is “cannot tell”.",
    fix_views="Set `android:textColor` (`android:textColorHint` for a hint) or the background to the passing colour.",
    fix_compose="Set the `Text`'s `color`, or the theme's colour scheme, to the passing colour.",
    check=check,
    needs_screenshot=True,
)
