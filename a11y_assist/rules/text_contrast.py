"""Text that is too faint for its background."""

from a11y_assist.language.words import spoken
from a11y_assist.results import Severity, SkipReason
from a11y_assist.rules.contrast import Ink, measure
from a11y_assist.rules.image_contrast import is_icon
from a11y_assist.rules.rule import Rule, RuleContext, Skip, Verdicts, Violation, shown_text
from a11y_assist.screen import Box, Element, Widget
from a11y_assist.screen.element import TOGGLES

# WCAG 1.4.3 gives the ratios. The allowance for thin strokes and the widths of marks are set by judgement.
_NORMAL, _LARGE = 4.5, 3.0
_THIN_STROKE_LOSS = 1.12
# A line's ink is from 0.71 (capitals) to 0.95 (with descenders) of its font size, and large text is 18 sp.
_SMALL_LINE_DP, _LARGE_LINE_DP = 14, 17
_MARK_DP = 32
_SWITCH_DP = 60
# In line heights, set by judgement: the shortest line that is no icon, and the mean width of a character.
_SHORTEST_TEXT = 1.8
_NARROWEST_LETTER, _WIDEST_LETTER = 0.3, 1.3


def check(context: RuleContext) -> Verdicts:
    screen = context.screen
    assert screen.image
    for element in context.elements:
        if element.secret or element in context.disabled:
            continue
        if not (words := shown_text(element)):
            if element.description and (violation := _judge_description(element, context)):
                yield violation
        elif _repeats_children(element, context):
            continue
        elif reason := screen.visibility.obscured(element):
            yield Skip(element, SkipReason.OBSCURED, reason)
        elif isinstance(ink := _measure(element, context), SkipReason):
            yield Skip(element, ink)
        elif ink and (violation := _judge(element, words, ink, context)):
            yield violation


def _measure(element: Element, context: RuleContext) -> Ink | SkipReason | None:
    assert context.screen.image
    return measure(context.screen.image, _text_box(element, context), is_text=True, enough=_NORMAL)


def _judge_description(element: Element, context: RuleContext) -> Violation | None:
    """Judges a description that is drawn as text, as Flutter's are. The ink's shape tells text from an icon."""
    words = spoken(element.description)
    if not context.may_draw(element, words) or context.screen.visibility.obscured(element):
        return None
    ink = _measure(element, context)
    if not isinstance(ink, Ink) or not ink.one_colour or ink.length < _SHORTEST_TEXT:
        return None
    # A description may hold more than is drawn, such as "Tab 1 of 3" on a line of its own.
    shortest = min(len(line) for line in element.description.splitlines() if line.strip())
    if not _NARROWEST_LETTER * shortest <= ink.length <= _WIDEST_LETTER * len(words):
        return None
    if ink.ratio < _LARGE and is_icon(element, context):  # image-contrast reports it
        return None
    return _judge(element, words, ink, context)


def _repeats_children(element: Element, context: RuleContext) -> bool:
    return element.widget is not Widget.FIELD and any(child in context.showing_text for child in element.children)


def _text_box(element: Element, context: RuleContext) -> Box:
    """Returns the box without a toggle's own mark, which may be at either end."""
    box = element.box.intersection(context.screen.display)
    if element.widget not in TOGGLES:
        return box
    mark = round((_SWITCH_DP if element.widget is Widget.SWITCH else _MARK_DP) * context.dpi / 160)
    if box.width <= 2 * mark:
        return box
    on_right = (element.widget is Widget.SWITCH) != context.screen.rtl
    return box._replace(right=box.right - mark) if on_right else box._replace(left=box.left + mark)


def _judge(element: Element, words: str, ink: Ink, context: RuleContext) -> Violation | None:
    at_best = ink.ratio if ink.solid else ink.ratio * _THIN_STROKE_LOSS
    # Text that is large only by this tester's font scale is small for other users.
    line_dp = context.dp(round(ink.line_height / (context.screen.state.font_scale or 1)))
    large = line_dp >= _LARGE_LINE_DP and bool(context.screen.dpi)
    needed = _LARGE if large else _NORMAL
    if at_best >= needed:
        return None
    evidence = {**ink.evidence(needed), "text": words}
    if at_best >= _LARGE and line_dp > _SMALL_LINE_DP:
        return Violation(
            element, f"{ink.advice(needed)} It is enough at 18 sp, or 14 sp bold.", evidence, Severity.INFO
        )
    return Violation(element, ink.advice(needed), evidence)


RULE = Rule(
    id="text-contrast",
    wcag="1.4.3",
    severity=Severity.WARNING,
    summary="Text is too faint for its background.",
    details="Text needs 4.5:1, or 3:1 from 18 sp or 14 sp bold. The colours and the size are estimated from the "
    "screenshot, for any class with text (Compose, Flutter, web and switches too), leaving out borders and disabled "
    "controls. Text in several colours, or beside an icon, is judged by its faintest stretch. "
    "Text over 3:1 that may be large is only `info`. On a photo or a gradient the answer is “cannot tell”.",
    fix_views="Set `android:textColor` (`android:textColorHint` for a hint) or the background to the passing colour.",
    fix_compose="Set the `Text`'s `color`, or the theme's colour scheme, to the passing colour.",
    check=check,
    needs_screenshot=True,
)
