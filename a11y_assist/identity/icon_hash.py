"""A small perceptual hash of a control: the shape of its glyph, whatever its size, padding and colours."""

import re
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

# Set by judgement. Stored baselines and labels hold these hashes, so changing the first four needs a migration.
_GRID = 8
_LEVELS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_WORKING_SIDE = 96
_FAINTEST_INK = 24
_PLATE_FILL = 0.7  # a disc fills 0.79 of its box
_MEAN_GAP = 0.1
_WORST_GAP = 0.42

ICON_HASH = re.compile(rf"[A-Za-z0-9+/]{{{_GRID * _GRID}}}")

Ink = NDArray[np.float32]


def hash_icon(crop: Image.Image | None) -> str:
    """Hashes a crop: one character for the ink in each cell of a grid. Returns "" if there is nothing to see."""
    if crop is None:
        return ""
    crop = crop.reduce(max(1, min(crop.size) // _WORKING_SIDE))
    pixels = np.asarray(crop, dtype=np.int16)
    border = np.concatenate((pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]))
    found = _ink(pixels, np.median(border, axis=0))
    if found is None:
        return ""
    ink, pixels = found
    glyph = _glyph_on_plate(ink, pixels)
    return _encode(ink if glyph is None else glyph)


def icons_match(first: str, second: str) -> bool:
    if not (first and second):
        return False
    gaps = np.abs(_decode(first) - _decode(second))
    return bool(gaps.mean() <= _MEAN_GAP and gaps.max() <= _WORST_GAP)


def _ink(pixels: NDArray[np.int16], background: NDArray[np.float64]) -> tuple[Ink, NDArray[np.int16]] | None:
    """Returns each pixel's distance from the background, from 0 to 1, and the pixels, both trimmed to the ink."""
    distance = np.abs(pixels - background.astype(np.int16))
    ink = np.maximum(np.maximum(distance[..., 0], distance[..., 1]), distance[..., 2]).astype(np.float32)
    if ink.max() < _FAINTEST_INK:
        return None
    ink /= ink.max()
    rows, columns = np.flatnonzero(ink.max(axis=1) > 0.4), np.flatnonzero(ink.max(axis=0) > 0.4)
    window = slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
    return ink[window], pixels[window]


def _glyph_on_plate(ink: Ink, pixels: NDArray[np.int16]) -> Ink | None:
    """Returns the glyph inside a disc, ring or tile, which would otherwise outweigh it."""
    height, width = ink.shape
    if min(height, width) < 16:
        return None
    down, across = np.ogrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    radius = np.hypot(down, across)
    rim = pixels[(radius > 0.66) & (radius < 0.78)]
    plate = np.median(rim, axis=0)
    if (ink[radius < 1] > 0.15).mean() < _PLATE_FILL or (np.abs(rim - plate).max(axis=1) > _FAINTEST_INK).mean() > 0.1:
        return None
    found = _ink(np.where((radius < 0.78)[..., None], pixels, plate.astype(np.int16)), plate)
    return None if found is None else found[0]


def _encode(ink: Ink) -> str:
    side = max(ink.shape)
    # The ink is centred in a square, one axis at a time: the whole square around a wide row would be large and empty.
    cells = _centred_and_shrunk(_centred_and_shrunk(ink, side).T, side).T
    return "".join(_LEVELS[level] for level in np.rint(cells / cells.max() * (len(_LEVELS) - 1)).astype(int).flat)


def _centred_and_shrunk(ink: Ink, side: int) -> Ink:
    """Pads each row to `side`, and shrinks it to the grid."""
    height, width = ink.shape
    padded = np.zeros((height, 2 * side), np.float32)  # twice the size, so that an odd margin can be split evenly
    padded[:, side - width : side + width] = ink.repeat(2, axis=1)
    return np.asarray(Image.fromarray(padded).resize((_GRID, height), Image.Resampling.BILINEAR))


@lru_cache(maxsize=4096)
def _decode(icon_hash: str) -> Ink:
    return np.array([_LEVELS.index(letter) for letter in icon_hash], dtype=np.float32) / np.float32(len(_LEVELS) - 1)
