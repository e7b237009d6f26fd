"""Reads the text of a part of a screen: only the app's own pixels, and nothing that could be a password."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import compress, pairwise
from typing import NamedTuple

from PIL import Image

from a11y_assist.language.words import spoken
from a11y_assist.ocr.canvas import drawn_regions, worded_boxes
from a11y_assist.ocr.engine import TextLine, read_screen
from a11y_assist.privacy.masks import MASK_COLOUR, app_only, paint_over
from a11y_assist.privacy.ocr_text import could_be_secret, shows_keys, takes_typing
from a11y_assist.results import Control, Origin, Suggestion
from a11y_assist.screen import Box, Screen

# Set by judgement, not fitted.
_SURE = 0.8
_SURE_OF_ONE_MARK = 0.98
"""A lone letter is usually an icon misread."""
_LONGEST_ASPECT = 12
"""In widths. A longer picture would be shrunk until nothing is left to read."""

_WRAPPED = 0.7

_CANVAS_NOTE = "Most of the screen is drawn but is not in the dump: a screen reader misses it, and it is not checked."
_TYPING_NOTE = "A keyboard is up, so what is drawn is withheld: it could show a password."
_WITHHELD_NOTE = "Some text in the pixels is withheld, as it could be a password."

_OVERLAP = 0.25
"""OCR's boxes are loose, so lines that overlap by this share of their height still count as apart."""


class OcrText(NamedTuple):
    """What OCR found in a part of a screen."""

    lines: tuple[TextLine, ...] = ()
    withheld: tuple[Box, ...] = ()
    """Where a password could show."""
    typing: bool = False
    """A keyboard is up, so all of it is withheld."""


def read_region(screen: Screen, region: Box, *, quick: bool, skipped: Sequence[Box] = ()) -> OcrText:
    """Reads the lines in a region, less the `skipped` boxes, and withholds what could be a password."""
    if takes_typing(screen):
        return OcrText(withheld=(region,), typing=True)
    image = app_only(screen).image
    if image is None or max(image.size) > _LONGEST_ASPECT * min(image.size):
        return OcrText(withheld=(region,) if image else ())
    # Painting out the rest, where a crop would do, keeps the detector at one scale and in less memory.
    shown = Image.new("RGB", image.size, MASK_COLOUR)
    shown.paste(image.crop(region), region)
    paint_over(shown, [box for box in skipped if not box.empty])
    lines = [line._replace(text=spoken(line.text)) for line in read_screen(shown, quick)]
    words = [(line.box, line.text) for line in lines]  # a doubtful reading of a caption still counts as one
    if shows_keys(words):
        return OcrText(withheld=(region,), typing=True)
    secret = could_be_secret(words, screen)
    return OcrText(
        tuple(line for line, withheld in zip(lines, secret, strict=True) if not withheld and _is_legible(line)),
        tuple(line.box for line in compress(lines, secret)),
    )


def drawn_secrets(screen: Screen, already_read: Box | None = None) -> list[Box]:
    """Returns the boxes in which a password may be drawn that no field of the dump holds."""
    regions = (region for region in drawn_regions(screen) if region != already_read)
    texts = (read_region(screen, region, quick=True, skipped=worded_boxes(screen, region)) for region in regions)
    return [box for text in texts for box in text.withheld]


def _is_legible(line: TextLine) -> bool:
    marks = sum(map(str.isalnum, line.text))
    return marks > 0 and line.confidence >= (_SURE if marks > 1 else _SURE_OF_ONE_MARK)


def read_canvas(screen: Screen, region: Box, group: Callable[[list[TextLine], Box], list[list[TextLine]]]) -> OcrText:
    """Reads a canvas as stops, in reading order. `group` decides which lines belong in one stop."""
    text = read_region(screen, region, quick=True, skipped=worded_boxes(screen, region))
    groups = group(_ordered(text.lines, screen), screen.display) if text.lines else []
    return text._replace(lines=tuple(_ordered([_joined(lines) for lines in groups], screen)))


def _ordered(lines: Sequence[TextLine], screen: Screen) -> list[TextLine]:
    return [lines[index] for index in in_reading_order([screen.from_start(line.box) for line in lines])]


def _joined(lines: list[TextLine]) -> TextLine:
    """Joins lines into one stop. A short line did not wrap, so it gets a pause, as each text of a row does."""
    box, words = reduce(Box.union, (line.box for line in lines)), lines[0].text
    for line, following in pairwise(lines):
        wrapped = line.box.width > _WRAPPED * box.width or following.text[0].islower()
        words += f"{'' if wrapped or not words[-1].isalnum() else ','} {following.text}"
    return TextLine(box, words, min(line.confidence for line in lines))


def ocr_controls(text: OcrText) -> Iterator[Control]:
    """Yields a control for each line. The app gives these no label, so their words are a suggestion."""
    for box, words, confidence in text.lines:
        guess = Suggestion.from_words(words, confidence, "text", Origin.PIXELS, copied=True)
        yield Control(box, None, guess, f"{words}, read from pixels", "", "", "", "", "", from_pixels=True)


def unread_canvas(screen: Screen, region: Box) -> OcrText:
    """Returns what is known of a canvas without OCR."""
    return OcrText(withheld=(region,), typing=True) if takes_typing(screen) else OcrText()


def ocr_notes(screen: Screen, canvas: Box | None, text: OcrText) -> Iterator[str]:
    if canvas and screen.stops:  # without stops it is "not inspectable", which says as much
        yield _CANVAS_NOTE
    if text.withheld:
        yield _TYPING_NOTE if text.typing else _WITHHELD_NOTE


def in_reading_order(boxes: Sequence[Box]) -> list[int]:
    """Orders boxes that have no tree: into rows where a gap runs right across, each row into columns, and so on."""
    ordered: list[int] = []
    pending = [list(range(len(boxes)))]
    while pending:
        indices = pending.pop()
        parts = max(_cut(boxes, indices, 1), _cut(boxes, indices, 0), key=lambda parts: len(parts) > 1)
        if len(parts) > 1:
            pending += reversed(parts)
        else:
            ordered += sorted(indices, key=lambda index: (boxes[index].top, boxes[index].left))
    return ordered


def _cut(boxes: Sequence[Box], indices: list[int], axis: int) -> list[list[int]]:
    parts: list[list[int]] = []
    reach = 0.0
    for index in sorted(indices, key=lambda index: boxes[index][axis]):
        box = boxes[index]
        if not parts or box[axis] >= reach:
            parts.append([])
        parts[-1].append(index)
        reach = max(reach, box[axis + 2] - _OVERLAP * min(box.height, box.width))
    return parts
