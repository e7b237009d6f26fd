"""Reads the text of a part of a screen: only the app's own pixels, and nothing that could be a password."""

from collections.abc import Sequence
from itertools import compress

from PIL import Image

from a11y_assist.model.ocr import read_screen
from a11y_assist.screen import Box, Screen
from a11y_assist.screen.app_only import app_only
from a11y_assist.screen.drawn_secrets import could_be_secret, shows_keys, takes_typing
from a11y_assist.screen.masking import MASK_COLOUR, paint_over
from a11y_assist.screen.words import spoken
from a11y_assist.understanding import PixelText, TextLine

_SURE = 0.8
_SURE_OF_ONE_MARK = 0.98
"""A lone letter is usually an icon misread."""
_LONGEST = 12
"""In widths. A longer picture would be shrunk until nothing is left to read."""


def read_region(screen: Screen, region: Box, *, quick: bool, skipped: Sequence[Box] = ()) -> PixelText:
    """`skipped` boxes are not read."""
    if takes_typing(screen):
        return PixelText(withheld=(region,), typing=True)
    image = app_only(screen).image
    if image is None or max(image.size) > _LONGEST * min(image.size):
        return PixelText()
    # Painting out the rest, where a crop would do, keeps the detector at one scale and in less memory.
    shown = Image.new("RGB", image.size, MASK_COLOUR)
    shown.paste(image.crop(region), region)
    paint_over(shown, [box for box in skipped if not box.empty])
    lines = [line._replace(text=spoken(line.text)) for line in read_screen(shown, quick)]
    words = [(line.box, line.text) for line in lines]  # a doubtful reading of a caption still counts as one
    if shows_keys(words):
        return PixelText(withheld=(region,), typing=True)
    secret = could_be_secret(words, screen)
    return PixelText(
        tuple(line for line, withheld in zip(lines, secret, strict=True) if not withheld and _is_legible(line)),
        tuple(line.box for line in compress(lines, secret)),
    )


def _is_legible(line: TextLine) -> bool:
    marks = sum(map(str.isalnum, line.text))
    return marks > 0 and line.confidence >= (_SURE if marks > 1 else _SURE_OF_ONE_MARK)
