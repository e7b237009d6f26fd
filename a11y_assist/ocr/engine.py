"""Finds and recognises lines of text with the PP-OCR models that RapidOCR ships. Each loads on first use.

They run in our own sessions. That spares RapidOCR's slow import, and the 100 MB that ONNX Runtime would spend on a
memory plan for each width of line.
"""

import math
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PIL import Image

from a11y_assist.language.words import spoken
from a11y_assist.screen import Box

if TYPE_CHECKING:
    from a11y_assist.onnx_session import Network

_DETECTOR, _RECOGNISER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"
_LINE_WIDTH, _LINE_HEIGHT = 320, 48  # the recogniser's training size
_MOST_PADDING = 48
"""RapidOCR pads to the full width. Of 393 short texts in training screens, this reads as many in 70% of the time."""
_WIDEST_LINE = 4000
_THREADS = min(4, os.cpu_count() or 1)  # set by judgement: each needs memory of its own
_FAINTEST_READING = 0.5  # RapidOCR's default
_SURE = 0.85  # set by judgement: below it, a control's "words" are often a glyph misread


class TextLine(NamedTuple):
    """A line of text that was read from pixels."""

    box: Box
    text: str
    confidence: float


def load_ocr() -> None:
    """Loads the networks ahead of their first use, which would otherwise take about 0.1 s longer."""
    import_module("a11y_assist.ocr.detection")
    _network(_DETECTOR)
    _recogniser()


def read_screen(image: Image.Image, quick: bool = False) -> tuple[TextLine, ...]:
    """Reads every line on a screenshot, in about a second. `quick` takes half, and may miss small print."""
    lines = read_boxes(image, line_boxes(image, quick))
    return tuple(line for line in lines if line.text.strip() and line.confidence >= _FAINTEST_READING)


def line_boxes(image: Image.Image, quick: bool) -> list[Box]:
    """Finds the lines, even those that cannot be read, such as in another script."""
    from a11y_assist.ocr.detection import find_lines

    return [box for box in find_lines(_network(_DETECTOR), image, quick) if not box.empty]


def read_boxes(image: Image.Image, boxes: Sequence[Box]) -> list[TextLine]:
    """Gives the best reading of each box, however poor."""
    if boxes:
        _recogniser()  # loads it once, before the threads ask for it
    with ThreadPoolExecutor(_THREADS) as pool:  # someone may be waiting to hear a whole page
        return list(pool.map(lambda box: TextLine(box, *_recognise(image.crop(box))), boxes))


def read_line(image: Image.Image) -> str:
    """Reads a crop that holds one line. It gives nothing for a lone letter, which is usually a glyph misread."""
    text, confidence = _recognise(image)
    return spoken(text) if confidence >= _SURE and sum(map(str.isalnum, text)) > 1 else ""


def _recognise(line: Image.Image) -> tuple[str, float]:
    """Returns a line's text, by greedy CTC decoding, and the mean probability of its characters."""
    network, characters = _recogniser()
    width = min(_WIDEST_LINE, math.ceil(_LINE_HEIGHT * line.width / line.height))
    pixels = np.zeros((1, 3, _LINE_HEIGHT, max(width, min(_LINE_WIDTH, width + _MOST_PADDING))), np.float32)
    resized = np.asarray(line.resize((width, _LINE_HEIGHT), Image.Resampling.BILINEAR))
    pixels[0, ..., :width] = resized.transpose(2, 0, 1)[::-1] / 127.5 - 1  # it was trained on BGR
    ((steps,),) = network({"x": pixels}).values()
    best = steps.argmax(1)
    kept = (best != 0) & (best != np.r_[0, best[:-1]])
    return "".join(characters[index] for index in best[kept]), float(steps[kept].max(1).mean()) if kept.any() else 0


@cache
def _recogniser() -> "tuple[Network, list[str]]":
    network = _network(_RECOGNISER)
    return network, ["", *network.metadata["character"].splitlines(), " "]


@cache
def _network(name: str) -> "Network":
    from importlib.metadata import distribution

    from a11y_assist.onnx_session import Network

    return Network(Path(str(distribution("rapidocr").locate_file(f"rapidocr/models/{name}"))), "cpu")
