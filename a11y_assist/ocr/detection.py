"""Finds the lines of text in a picture with PP-OCR's detector, a DBNet (Liao et al., 2020).

It gives the boxes that RapidOCR gives, without its slow import. The values are its defaults.
"""

from typing import Any

import cv2
import numpy as np
import pyclipper
from numpy.typing import NDArray
from PIL import Image

from a11y_assist.onnx_session import Network
from a11y_assist.screen import Box

_STRIDE = 32
_LONGEST_SIDE, _SHORTEST_SIDE = 2000, 736
_QUICK_SIDE = 640  # ours: detection takes time and memory in step with the area
_TEXT_PIXEL, _TEXT_AREA = 0.3, 0.5
"""The least probability of a pixel of text, and the least mean over a line."""
_MOST_LINES = 1000
_THINNEST = 3
_UNCLIP = 1.6
_ROW_STEP = 10

_Points = NDArray[Any]


def find_lines(network: Network, image: Image.Image, quick: bool) -> list[Box]:
    """Returns the box of each line, row by row."""
    pixels = cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)
    if max(image.size) > _LONGEST_SIDE:
        pixels = _resized(pixels, _LONGEST_SIDE / max(image.size))
    size = pixels.shape[1::-1]
    pixels = _resized(pixels, min(1, _QUICK_SIDE / max(size)) if quick else max(1, _SHORTEST_SIDE / min(size)))
    (((probabilities,),),) = network({"x": pixels.transpose(2, 0, 1)[None] / np.float32(127.5) - 1}).values()
    text = cv2.dilate((probabilities > _TEXT_PIXEL).astype(np.uint8), np.ones((2, 2), np.uint8))
    outlines, _ = cv2.findContours(text, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    lines = []
    for outline in outlines[:_MOST_LINES]:
        if (corners := _line_around(outline, probabilities)) is not None:
            corners = np.round(corners / np.float32(text.shape[::-1]) * np.float32(size))
            lines.append(corners.clip(0, np.float32(size) - 1))
    scale = np.divide(image.size, size).astype(np.float32)
    return [Box(*map(int, (*line.min(0) * scale, *line.max(0) * scale))) for line in _row_by_row(lines)]


def _resized(pixels: NDArray[Any], scale: float) -> NDArray[Any]:
    return cv2.resize(pixels, [_STRIDE * max(1, round(int(side * scale) / _STRIDE)) for side in pixels.shape[1::-1]])


def _line_around(outline: _Points, probabilities: NDArray[np.float32]) -> _Points | None:
    """Returns the corners of a line, unless it is thin or unlikely. The network marks only the core, so it is grown."""
    _, (width, height), _ = core = cv2.minAreaRect(outline)
    corners = cv2.boxPoints(core)
    if min(width, height) < _THINNEST or _mean_within(corners, probabilities) < _TEXT_AREA:
        return None
    offset = pyclipper.PyclipperOffset()
    offset.AddPath(corners, pyclipper.JT_ROUND, pyclipper.ET_CLOSEDPOLYGON)
    grown = offset.Execute(_UNCLIP * width * height / (2 * (width + height)))
    return cv2.boxPoints(cv2.minAreaRect(np.array(grown, np.int32).reshape(-1, 2)))


def _mean_within(corners: _Points, values: NDArray[np.float32]) -> float:
    (left, top), (right, bottom) = np.floor(corners.min(0)).clip(0).astype(int), np.ceil(corners.max(0)).astype(int)
    around = values[top : bottom + 1, left : right + 1]
    inside = cv2.fillPoly(np.zeros(around.shape, np.uint8), [(corners - (left, top)).astype(np.int32)], (1,))
    return cv2.mean(around, inside)[0]


def _row_by_row(lines: list[_Points]) -> list[_Points]:
    """Orders lines by their top left corners."""
    starts = np.array([min(sorted(line.tolist())[:2], key=lambda corner: corner[1]) for line in lines]).reshape(-1, 2)
    downwards = starts[:, 1].argsort(kind="stable")
    lefts, tops = starts[downwards].T
    rows = np.cumsum(np.diff(tops, prepend=0) >= _ROW_STEP)
    return [lines[index] for index in downwards[np.lexsort((lefts, rows))]]
