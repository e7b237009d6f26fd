"""Estimates the colours of the text or glyph in a box of the screenshot, and does WCAG's contrast arithmetic.

The background is the commonest grey level. Borders, underlines and a shape's corners are left out. The foreground is
the core of the strokes, as anti-aliasing only ever moves a pixel towards the background.
"""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from a11y_assist.results import SkipReason
from a11y_assist.screen import Box

Colour = tuple[int, int, int]

_LINEAR = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in (level / 255 for level in range(256))]

_SAMPLE = 6000
"""Pixels looked at in each box, so that the cost does not grow with the resolution."""
# Grey levels and shares, set by judgement. docs/accuracy.md has the share of real findings that they give.
_NOISE = 4
_INK = 16
_FAINT_INK = 9
_FEWEST_INK_PIXELS = 6
_BACKGROUND_SHARE = 0.35
_LINE_SHARE = 0.72
_CORE_SHARE = 0.04
_SOLID_SHARE = 0.12
_UNEVEN_SHARE = 0.2
_TINT = 40
# What counts as a fainter line of text beside stronger ink: its strength, and its least shape and strokes.
_FAINTER = 0.75
_LINE_ASPECT = 2.5
_FEWEST_STROKES = 5
_FEWEST_ROWS = 4
_NEARLY_ENOUGH = 3.0
_SHOW_THROUGH, _DARK = 1.5, 0.1  # a ratio and a luminance, from the false alarms on the training screens
_RUN = re.compile(b"\x01+")

Mask = NDArray[np.bool_]


def luminance(colour: Colour) -> float:
    return 0.2126 * _LINEAR[colour[0]] + 0.7152 * _LINEAR[colour[1]] + 0.0722 * _LINEAR[colour[2]]


def contrast(first: Colour, second: Colour) -> float:
    darker, lighter = sorted((luminance(first), luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def as_hex(colour: Colour) -> str:
    return "#{:02X}{:02X}{:02X}".format(*colour)


@lru_cache(maxsize=256)
def passing_colour(colour: Colour, against: Colour, ratio: float) -> Colour | None:
    """Returns the nearest shade or tint of `colour` that has this ratio with `against`, on the same side of it."""
    end = 0 if luminance(colour) <= luminance(against) else 255

    def shifted(step: int) -> Colour:
        red, green, blue = (round(level + (end - level) * step / 255) for level in colour)
        return red, green, blue

    step = bisect_left(range(256), ratio, key=lambda step: contrast(shifted(step), against))
    return shifted(step) if step < 256 else None


def mend(foreground: Colour, background: Colour, ratio: float) -> tuple[str, Colour]:
    """Says which colour to change, and to what. White on a pale button is mended by darkening the button."""
    if colour := passing_colour(foreground, background, ratio):
        return "foreground", colour
    if colour := passing_colour(background, foreground, ratio):
        return "background", colour
    return "foreground", max((0, 0, 0), (255, 255, 255), key=lambda colour: contrast(colour, background))


class Ink(NamedTuple):
    foreground: Colour
    background: Colour
    ratio: float
    solid: bool
    """Many pixels have the foreground colour. If not, thin strokes or compression may have weakened it."""
    line_height: float
    """Of the tallest run of inked rows, in pixels."""
    one_colour: bool
    length: float
    """Of all its lines end to end, in line heights. Text has about one for every two characters."""

    def evidence(self, needed: float) -> dict[str, str | int | float | bool]:
        side, colour = mend(self.foreground, self.background, needed)
        return {
            "ratio": self.shown_ratio,
            "needed_ratio": needed,
            "foreground": as_hex(self.foreground),
            "background": as_hex(self.background),
            f"passing_{side}": as_hex(colour),
        }

    def advice(self, needed: float) -> str:
        side, colour = mend(self.foreground, self.background, needed)
        return (
            f"{as_hex(self.foreground)} on {as_hex(self.background)} has a contrast of {self.shown_ratio}:1 "
            f"and needs {needed:g}:1; a {side} of {as_hex(colour)} would pass."
        )

    @property
    def shown_ratio(self) -> float:
        """The ratio rounded down, so that a failing 4.499 is not shown as 4.5."""
        return math.floor(self.ratio * 100) / 100


class _Stretch(NamedTuple):
    """A part of a line of text that is fainter than the strongest ink of its box."""

    box: Box
    background: Colour
    """That of the whole box."""


def measure(image: Image.Image, box: Box, *, is_text: bool, enough: float) -> Ink | SkipReason | None:
    """Measures the ink in a box of the image. Returns None if the contrast is `enough`, or why it cannot tell.

    Text is judged by its faintest stretch, so that a dark icon, label or first word does not pass the rest.
    """
    fainter: list[_Stretch] = []
    verdict = _measure_box(image, box, is_text, enough, fainter if is_text else None)
    for stretch in fainter:
        ink = _measure_box(image, stretch.box.intersection(box), is_text, enough, None)
        if isinstance(ink, Ink) and _is_own_text(ink, stretch):
            verdict = ink if not isinstance(verdict, Ink) or ink.ratio < verdict.ratio else verdict
    return verdict


def _is_own_text(ink: Ink, stretch: _Stretch) -> bool:
    """Tells text from a picture with a background of its own, and from what shows through a dark scrim."""
    apart = max(abs(one - other) for one, other in zip(ink.background, stretch.background, strict=True))
    shows_through = ink.ratio < _SHOW_THROUGH and luminance(ink.background) < _DARK
    return ink.one_colour and apart <= _INK and not shows_through


def _measure_box(
    image: Image.Image, box: Box, is_text: bool, enough: float, fainter: list[_Stretch] | None
) -> Ink | SkipReason | None:
    """Measures the strongest ink, and adds any fainter text to `fainter`, which starts empty."""
    step = max(1.0, math.sqrt(box.area / _SAMPLE))
    size = max(1, int(box.width / step)), max(1, int(box.height / step))
    sample = image.resize(size, Image.Resampling.NEAREST, box)
    verdict = _measure_plane(sample, sample.convert("L"), _INK, is_text, enough, step, fainter)
    if verdict is SkipReason.BLANK:  # look closer: text can be barely there, and red on green can be all one grey
        widest = max(sample.split(), key=lambda band: float(np.ptp(np.asarray(band))))
        verdict = _measure_plane(sample, widest, _FAINT_INK if is_text else _INK, is_text, enough, step, None)
    if fainter:
        origin, scale = box[:2] * 2, (box.width / size[0], box.height / size[1]) * 2
        fainter[:] = [
            it._replace(box=Box(*np.rint(np.multiply(it.box, scale) + origin).astype(int).tolist())) for it in fainter
        ]
    return verdict


def _measure_plane(
    sample: Image.Image,
    plane: Image.Image,
    faintest: int,
    is_text: bool,
    enough: float,
    step: float,
    fainter: list[_Stretch] | None,
) -> Ink | SkipReason | None:
    levels = np.frombuffer(plane.tobytes(), np.uint8)
    counts = np.bincount(levels, minlength=256)
    level = int(counts.argmax())
    if counts[max(0, level - _NOISE) : level + _NOISE + 1].sum() < _BACKGROUND_SHARE * levels.size:
        return SkipReason.BUSY_BACKGROUND
    distance = np.abs(levels.astype(np.int16) - level).reshape(plane.height, plane.width)
    ink = _without_borders(distance > faintest, is_text)
    indices = np.flatnonzero(ink)
    if indices.size < _FEWEST_INK_PIXELS:
        return SkipReason.BLANK if _is_even(distance <= _NOISE) else SkipReason.BUSY_BACKGROUND
    strengths = distance.ravel()[indices]
    core = indices.size - 1 - int(_CORE_SHARE * indices.size)
    chosen = strengths.argpartition(core)[core]
    foreground = _colour_at(sample, indices[chosen])
    background = _colour_at(sample, _middle(np.flatnonzero(levels == level)))
    ratio = contrast(foreground, background)
    if fainter is not None and ratio >= _NEARLY_ENOUGH:
        fainter += (
            _Stretch(box, background) for box in _fainter_lines(ink, distance, int(_FAINTER * strengths[chosen]))
        )
    if ratio >= enough and counts[level] > levels.size / 2:
        return None
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    around = np.s_[max(0, rows[0] - 2) : rows[-1] + 3, max(0, columns[0] - 2) : columns[-1] + 3]
    if not _is_even(distance[around] <= 2 * _NOISE):
        return SkipReason.BUSY_BACKGROUND
    if ratio >= enough:
        return None
    pixels = np.asarray(sample).reshape(-1, 3)[indices]
    solid = (pixels == foreground).all(axis=1).mean() >= _SOLID_SHARE
    lines = _runs(ink.any(axis=1))
    height = max(bottom - top for top, bottom in lines)
    length = sum(np.ptp(np.flatnonzero(ink[top:bottom].any(axis=0))) + 1 for top, bottom in lines) / height
    one_colour = _is_one_colour(pixels, foreground, background)
    return Ink(foreground, background, ratio, bool(solid), height * step, one_colour, float(length))


def _runs(marks: Mask | np.bool_) -> list[tuple[int, int]]:
    """Returns the start and end of each run of true values."""
    return [run.span() for run in _RUN.finditer(marks.tobytes())]


def _fainter_lines(ink: Mask, distance: NDArray[np.int16], strong: int) -> Iterator[Box]:
    """Yields the stretches of each line that are shaped like text and have no strong ink."""
    strong_ink = ink & (distance >= strong)
    for top, bottom in _runs(ink.any(axis=1)):
        if bottom - top < _FEWEST_ROWS:
            continue
        # Searching bytes spares a call into numpy for each gap between letters.
        gaps = re.finditer(b"\0{%d,}" % (_LINE_ASPECT * (bottom - top)), strong_ink[top:bottom].any(axis=0).tobytes())
        for gap in gaps:
            start, end = gap.start() + (gap.start() > 0), gap.end() - (gap.end() < ink.shape[1])  # past its soft edge
            if not (marks := ink[top:bottom, start:end]).any():
                continue
            inked, rows = np.flatnonzero(marks.any(axis=0)), np.flatnonzero(marks.any(axis=1))
            if len(rows) < _FEWEST_ROWS or inked[-1] - inked[0] < _LINE_ASPECT * len(rows):
                continue
            if max(len(_runs(row)) for row in marks) >= _FEWEST_STROKES:
                left, right = max(start, start + inked[0] - 2), min(end, start + inked[-1] + 3)
                yield Box(left, top + rows[0] - 1, right, top + rows[-1] + 2)


def _without_borders(marks: Mask, is_text: bool) -> Mask:
    """Removes what runs in from the sides (a frame, or the page around a shape) and, for text, lines and outlines."""
    height, width = marks.shape
    # A glyph may be made of straight lines, and so may one or two letters.
    longest = _LINE_SHARE * width if is_text and width > height else width
    lines = np.flatnonzero(marks.sum(axis=1) > longest)
    outlined = len(lines) > 1 and lines[-1] - lines[0] > height / 2
    ink = marks.copy()
    if outlined or marks[:, 0].any() or marks[:, -1].any():
        for source, target in ((marks, ink), (marks[:, ::-1], ink[:, ::-1])):
            # An outline may be set in from the box, so there the gap before it counts as outside too.
            gap = ~np.logical_or.accumulate(source, axis=1) if outlined else False
            target &= ~np.logical_and.accumulate(source | gap, axis=1)
    if outlined:
        ink[: lines[0]] = ink[lines[-1] :] = False
    ink[lines] = False
    return ink


def _is_even(background: Mask) -> bool:
    """Tells whether the background shows in nearly every row and column, as that of a photo does not."""
    return all(background.any(axis=axis).mean() >= 1 - _UNEVEN_SHARE for axis in (0, 1))


def _is_one_colour(pixels: NDArray[np.uint8], foreground: Colour, background: Colour) -> bool:
    """Tells whether the pixels are blends of the two colours."""
    offsets = pixels[:: 1 + len(pixels) // 200] - np.array(background, np.float32)
    axis = np.array(foreground, np.float32) - background
    blends = np.outer((offsets @ axis / (axis @ axis)).clip(0, 1), axis)
    return bool((np.abs(offsets - blends).max(axis=1) > _TINT).mean() < _UNEVEN_SHARE)


def _middle(indices: NDArray[np.intp]) -> Any:
    return indices[indices.size // 2]


def _colour_at(sample: Image.Image, index: Any) -> Colour:
    row, column = divmod(int(index), sample.width)
    colour: Any = sample.getpixel((column, row))
    return colour[0], colour[1], colour[2]
