"""Finds the keyboard on a screenshot, for dumps that hold the app's window alone."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from a11y_assist.screen.box import Box

_KEY = 24
"""A key's width, once the picture is shrunk to ten of them."""
_BAND = 6
_RHYTHM = 0.3


def find_keyboard(image: Image.Image) -> Box | None:
    """Looks low on an upright screen for three rows of marks that are a tenth of its width apart."""
    width, height = image.size
    if not 10 * _KEY <= width < height <= 4 * width:
        return None
    scale, top = width / (10 * _KEY), height * 2 // 5
    lower = image.resize((10 * _KEY, round((height - top) / scale)), Image.Resampling.NEAREST, (0, top, width, height))
    edges = np.abs(np.diff(np.asarray(lower.convert("L"), np.float32), axis=1, prepend=np.float32(0)))
    # Three stretches of two keys each must all keep the beat, which tabs and words do only by chance.
    stretches = edges[:, 2 * _KEY : 8 * _KEY].reshape(len(edges), 3, 2 * _KEY)
    beat = np.cos(2 * np.pi * np.arange(2 * _KEY, dtype=np.float32) / _KEY)
    in_step, total = (
        sliding_window_view(rows, _BAND, axis=0).mean(axis=2) for rows in (stretches @ beat, stretches.sum(axis=2))
    )
    rhythm = in_step / np.maximum(total, 2 * _KEY)
    # The lower two rows of letters are set half a key to the side, which turns their beat over.
    first, shifted = (-rhythm).min(axis=1) > _RHYTHM, rhythm.min(axis=1) > _RHYTHM
    for pitch in range(_KEY, 2 * _KEY) if first.any() else ():
        rows = np.flatnonzero(first[: -2 * pitch] & shifted[pitch:-pitch] & shifted[2 * pitch :])
        if rows.size:
            return Box(0, top + round((int(rows[0]) - pitch) * scale), width, height)
    return None
