"""Finds a notification's banner in a screenshot whose dump holds only the app's window, and so cannot list it.

The rule that keeps a banner from being read is `foreign_words`: where one can hang, the only words that stay are the
dump's. `banner_cards` adds the rest of a banner, such as a sender's photo, where its outline is plain to see.
"""

from collections.abc import Iterator
from difflib import SequenceMatcher

import numpy as np
from numpy.typing import NDArray

from a11y_assist.language.words import letters
from a11y_assist.ocr.engine import TextLine, line_boxes, read_boxes
from a11y_assist.screen import Box, Element, Screen

# Lengths are shares of the display's shorter side, and follow Android's heads-up layout.
_LOWEST_BOTTOM = 0.7
_CARD_WIDTH, _LEAST_CARD_HEIGHT = 0.76, 0.11
_STATUS_BAR, _LOWEST_TOP, _LOWEST_FIRST_LINE = 0.08, 0.2, 0.3
# Chosen on training screens with banners drawn on them.
_SAME_WORDS, _ICON_ASPECT = 0.8, 1.4
_FIT = 4
"""How many times a line's height its icon may measure."""
_BAR_SLACK, _CARD_SLACK = 0.008, 0.03
_SAME_COLOUR, _INK = 3, 30  # differences in one channel
_EDGE_ROWS, _EDGE_SHARE, _CARD_COLOUR_SHARE, _STRAY_INK_SHARE = 3, 0.75, 0.2, 0.002
_LONGEST_TEXT = 1000


def foreign_words(screen: Screen) -> list[Box]:
    """Returns each line of text, as far down as a banner reaches, that the dump does not have in that place.

    That includes a logo, and text in a script that OCR cannot read. It returns none if no such line is as high up as
    a banner's first.
    """
    if screen.image is None:
        return []
    width, side = screen.image.width, min(screen.image.size)
    top = screen.image.crop((0, 0, width, round(_LOWEST_BOTTOM * side)))
    found = line_boxes(top, quick=width == side)
    high = [box for box in found if _STATUS_BAR * side < box.centre[1] < _LOWEST_FIRST_LINE * side]
    if not (foreign := _not_the_apps(read_boxes(top, high), screen)):
        return []
    foreign += _not_the_apps(read_boxes(top, [box for box in found if box not in high]), screen)
    # A sender's short name can pass for an icon, so the line above each goes too.
    boxes = (it.grown(it.height // 5)._replace(top=it.top - it.height) for it, _, _ in foreign)
    return [box for box in boxes if any(not box.intersection(root.box).empty for root in screen.windows.app)]


def words_on_cards(screen: Screen) -> list[Box]:
    """Reads only where an outline shows, as OCR of every saved capture would make a report several times slower."""
    one_window = not (screen.windows.others or screen.windows.keyboards)
    return foreign_words(screen) if one_window and any(banner_cards(screen)) else []


def _not_the_apps(lines: list[TextLine], screen: Screen) -> list[TextLine]:
    shown = [it for it in screen.elements if it.text or it.description or it.hint or not it.children]
    under = {line: [it for it in shown if _lies_on(line.box, it.box)] for line in lines}
    return [line for line in lines if not _is_in_the_dump(line, under[line]) and not _is_icon(line, under[line])]


def _lies_on(line: Box, node: Box) -> bool:
    return node.top <= line.centre[1] <= node.bottom and not node.intersection(line).empty


def _is_in_the_dump(line: TextLine, under: list[Element]) -> bool:
    words = (f"{it.text}{it.description}{it.hint}" for it in sorted(under, key=lambda it: it.box.left))
    read = letters(line.text)
    runs = SequenceMatcher(None, read, letters("".join(words))[:_LONGEST_TEXT], autojunk=False).get_matching_blocks()
    return bool(read) and sum(run.size for run in runs if run.size >= min(3, len(read))) >= _SAME_WORDS * len(read)


def _is_icon(line: TextLine, under: list[Element]) -> bool:
    """Tells a glyph that was read as a letter."""
    if len(letters(line.text)) > 1 or line.box.width > _ICON_ASPECT * line.box.height:
        return False
    return any(not it.text and it.box.width < _FIT * line.box.height for it in under)


def banner_cards(screen: Screen) -> Iterator[Box]:
    """Yields the top of the display, down to the end of each card there that the tree does not account for."""
    if screen.image is None:
        return
    width, side = screen.image.width, min(screen.image.size)
    pixels = np.asarray(screen.image.crop((0, 0, width, round(_LOWEST_BOTTOM * side))))
    left = round(width - _CARD_WIDTH * side) // 2
    for top, bottom in _cards(pixels[:, left : width - left : 4], side):
        card = Box(left, top, width - left, bottom)
        in_app = any(root.box.top < bottom - 2 * _EDGE_ROWS for root in screen.windows.app)  # not behind a dialog
        if in_app and not _is_the_apps(card, pixels, screen):
            yield Box(0, 0, width, bottom + _EDGE_ROWS)


def _cards(pixels: NDArray[np.uint8], side: int) -> Iterator[tuple[int, int]]:
    """Yields each card's top and bottom. Its last row is of one colour, which gives way below and runs on above."""
    planes = _planes(pixels)
    flat = np.ptp(planes, axis=2).max(axis=0) <= _SAME_COLOUR
    changes = np.abs(planes[:, :-_EDGE_ROWS] - planes[:, _EDGE_ROWS:]).max(axis=0) > _SAME_COLOUR
    edges = flat[:-_EDGE_ROWS] & (changes.mean(axis=1) >= _EDGE_SHARE)
    for last in np.flatnonzero(edges[1:] & ~edges[:-1]) + 1:
        shares = (np.abs(planes[:, :last] - planes[:, last, None, :1]).max(axis=0) <= _SAME_COLOUR).mean(axis=1)
        top = int(np.flatnonzero(shares < _CARD_COLOUR_SHARE).max(initial=-1)) + 1
        if top <= _LOWEST_TOP * side and last - top >= _LEAST_CARD_HEIGHT * side:
            yield top, int(last) + 1


def _planes(pixels: NDArray[np.uint8]) -> NDArray[np.int16]:
    """Puts the channels first, where numpy compares them many times faster."""
    return pixels.transpose(2, 0, 1).astype(np.int16, order="C")


def _is_the_apps(card: Box, pixels: NDArray[np.uint8], screen: Screen) -> bool:
    """Tells whether a card has nothing on it, or else lines up with a view and has ink only where views are."""
    side, last_row = min(screen.display.width, screen.display.height), pixels[card.bottom - 1].astype(np.int16)
    colour = last_row[card.left]
    ink = np.zeros(pixels.shape[:2], bool)
    within = np.s_[max(card.top, round(_STATUS_BAR * side)) : card.bottom, card.left : card.right]
    ink[within] = np.abs(_planes(pixels[within]) - colour[:, None, None]).max(axis=0) > _INK
    if not ink.any():
        return True
    for box in (it.box.intersection(card) for it in screen.elements if it.text or not it.children):
        if not box.empty:
            ink[box.top : box.bottom, box.left : box.right] = False
    wide = [element.box for element in screen.elements if element.box.width >= card.width]
    if np.abs(last_row[[0, -1]] - colour).max() <= _SAME_COLOUR:  # it reaches both sides, as an app bar does
        gaps, slack = [abs(row - card.bottom) for box in wide for row in (box.top, box.bottom)], _BAR_SLACK
    else:
        gaps, slack = [max(abs(box.top - card.top), abs(box.bottom - card.bottom)) for box in wide], _CARD_SLACK
    return any(gap <= slack * side + _EDGE_ROWS for gap in gaps) and ink.sum() <= _STRAY_INK_SHARE * card.area
