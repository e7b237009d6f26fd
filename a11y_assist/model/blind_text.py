"""Makes stops of the text in a blind region: read by OCR, grouped by the model and put in order."""

from functools import reduce
from itertools import pairwise

from a11y_assist.model.encoder import Encoder
from a11y_assist.model.pixel_text import read_region
from a11y_assist.model.tree import group_lines
from a11y_assist.screen import Box, Screen
from a11y_assist.screen.blind import worded_boxes
from a11y_assist.screen.columns import in_reading_order
from a11y_assist.understanding import PixelText, TextLine

_WRAPPED = 0.7


def read_blind(screen: Screen, region: Box, encoder: Encoder | None) -> PixelText:
    """Each of the result's lines is a whole stop. Without the tree head, each line that OCR finds is one."""
    text = read_region(screen, region, quick=True, skipped=worded_boxes(screen, region))
    lines = _ordered(list(text.lines))
    if lines and encoder and (groups := group_lines(lines, screen.display, encoder)):
        lines = _ordered([_joined(group) for group in groups])
    return text._replace(lines=tuple(lines))


def _ordered(lines: list[TextLine]) -> list[TextLine]:
    return [lines[place] for place in in_reading_order([line.box for line in lines])]


def _joined(lines: list[TextLine]) -> TextLine:
    """A short line did not wrap, so it gets a pause, as TalkBack gives each text of a row."""
    box, words = reduce(Box.union, (line.box for line in lines)), lines[0].text
    for line, following in pairwise(lines):
        wrapped = line.box.width > _WRAPPED * box.width or following.text[0].islower()
        words += f"{'' if wrapped or not words[-1].isalnum() else ','} {following.text}"
    return TextLine(box, words, min(line.confidence for line in lines))
