"""Finds where stock `uiautomator dump` cut the screen short.

Its older releases clip bounds to `Display.getSize`, which leaves out the system bars and the cutout, though positions
count from the display's corner. The bottom of the app, or on its side the right, is then missing.
"""

from typing import NamedTuple

import numpy as np
from PIL import Image

from a11y_assist.screen.box import Box
from a11y_assist.screen.element import Element, Widget
from a11y_assist.screen.focus import has_text
from a11y_assist.screen.windows import Windows

# Set by judgement: the most of a display that its bars take, and the step in grey level at which a bar begins.
_BARS_SHARE = 0.15
_STEP = 6
_MARGIN = 3
_NOWHERE = Box(0, 0, 0, 0)


class Clip(NamedTuple):
    """The lines at which nodes may be cut, and how many controls and texts lie wholly past them."""

    right: int | None = None
    bottom: int | None = None
    lost: int = 0

    @property
    def loss(self) -> str:
        if not self.lost:
            return ""
        nodes = "1 control or text past it has" if self.lost == 1 else f"{self.lost} controls or texts past it have"
        return f"The dump ends at {self.bottom or self.right} px, short of the screen; {nodes} no bounds to check."


def find_clip(windows: Windows, display: Box, image: Image.Image | None) -> Clip:
    if not windows.app or windows.app[0].from_agent:
        return Clip()
    roots = [root.box for group in windows for root in group]
    app = windows.app[0].box
    upright = display.height >= display.width
    line = max(root.bottom if upright else root.right for root in roots)
    length = display.bottom if upright else display.right
    spans = app.width >= display.width if upright else app.height >= (1 - _BARS_SHARE) * display.height
    if not spans or (image and not _MARGIN < length - line < _BARS_SHARE * length):
        return Clip()
    lost = _count_lost(windows.app[0], line, upright)
    if not lost and (image is None or _bar_begins(image, line, upright)):
        return Clip()
    return Clip(bottom=line, lost=lost) if upright else Clip(right=line, lost=lost)


def _count_lost(element: Element, line: int, upright: bool) -> int:
    """Counts what was left with empty bounds inside the nodes that reach the line."""
    if element.box == _NOWHERE:
        return sum(inner.visible and (inner.tappable or has_text(inner)) for inner in element.walk())
    scrolls = element.scrollable or element.widget is Widget.WEB  # what it has scrolled away is empty too
    if scrolls or (element.box.bottom if upright else element.box.right) != line:
        return 0
    return sum(_count_lost(child, line, upright) for child in element.children)


def _bar_begins(image: Image.Image, line: int, upright: bool) -> bool:
    """Tells whether the colour changes all along the line, as where the app ends at the navigation bar."""
    start, end = line - _MARGIN, line + _MARGIN
    strip = image.crop((0, start, image.width, end) if upright else (start, 0, end, image.height)).convert("L")
    levels = np.asarray(strip, np.int16) if upright else np.asarray(strip, np.int16).T
    return bool((np.ptp(levels, axis=0) > _STEP).mean() > 0.5)
