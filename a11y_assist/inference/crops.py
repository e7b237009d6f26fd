"""Cuts a control's picture out of the screenshot, as the image encoder wants it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from a11y_assist.screen import Box

# The image encoder was trained on crops cut with these values, so changing one means retraining it.
INK_SHARE = 0.86
"""How much of a crop's longer side its ink fills."""
MOST_OBLONG = 2.5
"""Ink that is longer than this many times its width is squeezed."""
_PREVIEW = 96
_FAINTEST_INK = 14


class Crop(NamedTuple):
    pixels: NDArray[np.uint8]
    """[side, side, 3]"""
    blank: bool
    ink: Box


def cut_crop(image: Image.Image, box: Box, side: int) -> Crop:
    """Trims the margins, since a 24 dp glyph may sit anywhere in a target of any size."""
    preview_size = min(box.width, _PREVIEW), min(box.height, _PREVIEW)
    preview = np.asarray(_shrink(image, box, preview_size))
    border = np.concatenate((preview[0], preview[-1], preview[:, 0], preview[:, -1]))
    background = np.sort(border, axis=0)[len(border) // 2]
    red, green, blue = np.abs(preview.transpose(2, 0, 1).astype(np.int16, order="C") - background[:, None, None])
    distance = np.maximum(np.maximum(red, green), blue)
    strongest = int(distance.max())
    blank = strongest < _FAINTEST_INK
    if not blank:
        box = _ink_box(distance > max(_FAINTEST_INK // 2, strongest // 5), box)
    longer = max(box.width, box.height)
    # Words and sliders are squeezed rather than shrunk to a line; a minus sign stays a line.
    squeeze = max(1.0, longer / min(box.width, box.height) / MOST_OBLONG) ** 0.5
    width, height = (
        max(1, round(side * INK_SHARE * min(1.0, length * squeeze / longer))) for length in (box.width, box.height)
    )
    pixels = np.empty((side, side, 3), np.uint8)
    pixels[:] = background
    top, left = (side - height) // 2, (side - width) // 2
    pixels[top : top + height, left : left + width] = np.asarray(_shrink(image, box, (width, height)))
    return Crop(pixels, blank, box)


def _shrink(image: Image.Image, box: Box, size: tuple[int, int]) -> Image.Image:
    if box.area > (3 * _PREVIEW) ** 2:  # filtering every pixel of a large view would cost more than the model
        sampled = min(box.width, 2 * size[0]), min(box.height, 2 * size[1])
        return image.resize(sampled, Image.Resampling.NEAREST, box).resize(size, Image.Resampling.BOX)
    return image.crop(box).resize(size, Image.Resampling.BILINEAR)


def _ink_box(ink: NDArray[np.bool_], box: Box) -> Box:
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    down, across = box.height / ink.shape[0], box.width / ink.shape[1]
    return Box(
        box.left + int(columns[0] * across),
        box.top + int(rows[0] * down),
        box.left + round((columns[-1] + 1) * across),
        box.top + round((rows[-1] + 1) * down),
    )


def cut_line(image: Image.Image, box: Box) -> Image.Image:
    """Returns the ink in `box`, with the margin that OCR wants."""
    ink = cut_crop(image, box, side=8).ink
    margin = max(2, ink.height // 5)
    return image.crop(
        Box(ink.left - margin, ink.top - margin, ink.right + margin, ink.bottom + margin).intersection(box)
    )
