"""A touch target under 48 dp or, for WCAG's level AA, under 24 dp."""

from dataclasses import replace
from itertools import islice
from math import dist, hypot

from a11y_assist.results import Severity, SkipReason, Standard
from a11y_assist.rules.rule import Rule, RuleContext, Skip, Verdicts, Violation
from a11y_assist.screen import Box, Element, Widget
from a11y_assist.screen.element import SCROLLERS
from a11y_assist.screen.focus import is_list_row

# Android's guideline, and what Google's Accessibility Test Framework allows at the display's edge.
_NEEDED_DP = 48
_NEEDED_AT_EDGE_DP = 32
# WCAG 2.5.8 gives 24 CSS pixels, which on Android are dp.
_WCAG_AA_DP = 24
# Set by judgement.
_SENTENCE_WORDS = 8
_TILE_DP = 100
_NEARBY_NODES = 12


def check(context: RuleContext) -> Verdicts:
    if not context.screen.dpi:
        yield Skip(None, SkipReason.NO_DENSITY)
    for element in context.elements:
        if element.tappable and (verdict := judge(element, context, context.dpi)):
            yield verdict


def judge(element: Element, context: RuleContext, dpi: float) -> Violation | Skip | None:
    """Judges one target at this density."""
    width, height = _size_dp(element.box, dpi)
    needed_width, needed_height = _needed_dp(element.box, context)
    narrow, low = width < needed_width, height < needed_height
    if not (narrow or low):
        return None
    cut = context.screen.visibility.cut(element)
    narrow, low = narrow and not cut.width, low and not cut.height
    if not (narrow or low):
        return Skip(element, SkipReason.CUT_SIZE)
    size = f"{'' if context.screen.dpi else 'at most '}{width} x {height} dp"
    doubt = _doubt(element, context)
    tiny = (narrow and width < _WCAG_AA_DP) or (low and height < _WCAG_AA_DP)
    fails_aa = tiny and _is_crowded(element, context, dpi)
    evidence = {
        "width_dp": width,
        "height_dp": height,
        "needed_width_dp": needed_width,
        "needed_height_dp": needed_height,
        "density_known": bool(context.screen.dpi),
        "fails_wcag_aa": fails_aa,
        **{f"{side}_cut": True for side in cut._fields if getattr(cut, side)},
    }
    if context.standard is Standard.WCAG22_AA and not fails_aa:
        message = f"This target is {size}, which WCAG allows only while no other target is near it."
        return Violation(element, message, evidence, Severity.INFO)
    if excuse := _excuse(element, context):
        return Violation(element, f"This target is {size}, but {excuse}.", evidence, Severity.INFO)
    needs = [f"{needed_width} dp wide"] * narrow + [f"{needed_height} dp high"] * low
    message = f"This target is {size}; make it at least {' and '.join(needs)}.{doubt}"
    return Violation(element, message, evidence, Severity.WARNING if doubt else None)


def _size_dp(box: Box, dpi: float) -> tuple[int, int]:
    return int(box.width * 160 / dpi + 0.5), int(box.height * 160 / dpi + 0.5)


def _needed_dp(box: Box, context: RuleContext) -> tuple[int, int]:
    if context.standard is Standard.WCAG22_AA:
        return _WCAG_AA_DP, _WCAG_AA_DP
    display = context.screen.display
    return (
        _NEEDED_AT_EDGE_DP if box.left <= 0 or box.right == display.right else _NEEDED_DP,
        _NEEDED_AT_EDGE_DP if box.top <= 0 or box.bottom == display.bottom else _NEEDED_DP,
    )


def _is_crowded(element: Element, context: RuleContext, dpi: float) -> bool:
    """Tells whether a circle of 24 dp on the target meets another target, or the circle of another small one.

    If not, the target passes WCAG 2.5.8 by its spacing.
    """
    radius = _WCAG_AA_DP * dpi / 160 / 2
    x, y = element.box.centre
    for other in context.targets:
        box = other.box
        gap = hypot(max(box.left - x, 0, x - box.right), max(box.top - y, 0, y - box.bottom))
        if gap >= 2 * radius or other is element or element in other.ancestors():
            continue
        if gap < radius or (min(_size_dp(box, dpi)) < _WCAG_AA_DP and dist((x, y), box.centre) < 2 * radius):
            return True
    return False


def _excuse(element: Element, context: RuleContext) -> str:
    """Returns why a small target is likely to do no harm, if it is."""
    if element.widget in (Widget.LIST, Widget.GRID):  # AbsListView is always clickable
        return "a list passes taps on to its rows"
    on_web = element.widget is Widget.VIEW and element.in_web
    if _is_prose(element) or (on_web and _is_in_sentence(element)):
        return "WCAG exempts a link within a sentence"
    if on_web and _wraps_control(element):
        return "it seems only to hold a control of the web page"
    if _is_part_of_tile(element, context):
        return "it seems to be a part of the larger button around it"
    return ""


def _is_in_sentence(link: Element) -> bool:
    """Tells a web page's link that has plain words right beside it."""
    box = link.box
    siblings = link.parent.children[max(0, link.branch - 1) : link.branch + 2] if link.parent else ()
    return link.focusable and any(
        not (other.focusable or other.children)
        and sum(map(str.isalpha, other.text or other.description)) > 1
        and box.top in (other.box.top, other.box.bottom - box.height)
        and max(other.box.left - box.right, box.left - other.box.right) < box.height / 2
        for other in siblings
    )


def _wraps_control(element: Element) -> bool:
    """Tells a container that a browser reports as clickable, as it does all that is under a click listener."""
    inner = islice(element.walk(), 1, _NEARBY_NODES)
    return not element.focusable and any(it.tappable and it.focusable for it in inner)


def _is_part_of_tile(element: Element, context: RuleContext) -> bool:
    """Tells the icon or caption in the middle of a small button. A badge in its corner may do something else."""
    tile = next((it for it in element.ancestors() if it.clickable), None)
    if not tile or element.checkable or tile.widget in SCROLLERS or not tile.box.contains(element.box):
        return False
    centred = abs(tile.box.centre[0] - element.box.centre[0]) <= tile.box.width / 20
    return centred and all(_NEEDED_DP <= side <= _TILE_DP for side in _size_dp(tile.box, context.dpi))


def _is_prose(element: Element) -> bool:
    """Tells a sentence with links, or one that can be selected. Android has such a view take both kinds of tap."""
    both = element.widget is Widget.TEXT and element.clickable and element.long_clickable
    return both and len(element.text.split()) >= _SENTENCE_WORDS and not is_list_row(element)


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
    details="Small targets are hard to hit with a tremor or by touch exploration. 48 dp is Android's guideline, and "
    "32 dp is enough against the display's edge. With `--standard wcag22-aa` the size is the 24 dp of WCAG 2.5.8, and "
    "a smaller target with no other near it is only `info`. So is a link in a sentence, a web control's container, "
    "and the icon or caption of a button that is large enough. A side that a scroller cuts is not judged. "
    "It is a warning in web content and inside a larger target. A dump does not show a `TouchDelegate`. With "
    "no known density, the display is taken to be as wide as any is: 600 dp for a phone and 1,000 dp for a tablet.",
    fix_views='Set `android:minWidth="48dp"` and `android:minHeight="48dp"`, or add padding; the icon keeps its size.',
    fix_compose="Use `IconButton`, or put `Modifier.sizeIn(minWidth = 48.dp, minHeight = 48.dp)` after `clickable`.",
    check=check,
)
WCAG_AA_RULE = replace(RULE, wcag="2.5.8", summary="A touch target is under 24 x 24 dp.")
