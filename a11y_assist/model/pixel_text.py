"""Reads the text of a part of a screen: only the app's own pixels, and nothing that could be a password."""

from collections.abc import Sequence
from itertools import compress

from a11y_assist.model.ocr import read_screen
from a11y_assist.screen import Box, Screen
from a11y_assist.screen.app_only import app_only
from a11y_assist.screen.drawn_secrets import could_be_secret, shows_keys, takes_typing
from a11y_assist.screen.masking import paint_over
from a11y_assist.screen.words import spoken
from a11y_assist.understanding import PixelText, TextLine

_SURE = 0.8
_SURE_OF_ONE_MARK = 0.98
"""A lone letter is usually an icon misread."""
_THINNEST = 16


def read_region(screen: Screen, region: Box, *, quick: bool, skipped: Sequence[Box] = ()) -> PixelText:
    """`skipped` boxes are not read."""
    if takes_typing(screen):
        return PixelText(withheld=(region,), typing=True)
    image = app_only(screen).image
    if image is None or min(region.width, region.height) < _THINNEST:
        return PixelText()
    paint_over(image, [box for box in skipped if not box.empty])
    lines = [
        TextLine(_moved(box, region), spoken(text), confidence)
        for box, text, confidence in read_screen(image.crop(region), quick)
    ]
    words = [(line.box, line.text) for line in lines]  # a doubtful reading of a caption still counts as one
    if shows_keys(words):
        return PixelText(withheld=(region,), typing=True)
    secret = could_be_secret(words, screen)
    return PixelText(
        tuple(line for line, withheld in zip(lines, secret, strict=True) if not withheld and _is_legible(line)),
        tuple(line.box for line in compress(lines, secret)),
    )


def _moved(box: Box, region: Box) -> Box:
    return Box(box.left + region.left, box.top + region.top, box.right + region.left, box.bottom + region.top)


def _is_legible(line: TextLine) -> bool:
    marks = sum(map(str.isalnum, line.text))
    return marks > 0 and line.confidence >= (_SURE if marks > 1 else _SURE_OF_ONE_MARK)
