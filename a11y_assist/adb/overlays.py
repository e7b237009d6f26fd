"""Finds what other apps draw over the screen, on the plain route, whose dump holds only the active window."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from a11y_assist.adb.client import Adb
from a11y_assist.screen import Box, Screen

_TITLE = re.compile(r"\d+ Window\{\S+ \S+ (.*)\}:")
_PACKAGE = re.compile(r" package=([\w.]+)")
_FRAME = re.compile(r"(?:mFrame| frame)=\[(-?\d+),(-?\d+)\]\[(-?\d+),(-?\d+)\]")
_SHOWN = re.compile(r"isVisible=true|isReadyForDisplay\(\)=true")  # older releases print only the second
_FURNITURE = re.compile(r"StatusBar|NavigationBar|Taskbar|ScreenDecor|RoundedCorner|InputMethod|Gesture|Divider")
_CLEAR_SHARE = 0.5  # set by judgement: a window over this share of the display is a clear sheet, as a night filter is

# A banner is a card of one colour, nearly as wide as the display's shorter side, that hangs from its top.
# Lengths are shares of that side. They follow Android's heads-up layout, but for the two slacks, which were chosen
# on training screens with banners drawn on them.
_CARD_WIDTH, _LEAST_CARD_HEIGHT = 0.76, 0.11
_STATUS_BAR, _LOWEST_TOP, _LOWEST_BOTTOM = 0.08, 0.2, 0.9
_BAR_SLACK, _CARD_SLACK = 0.008, 0.03
_SAME_COLOUR, _INK = 3, 30  # differences in one channel
_EDGE_ROWS, _EDGE_SHARE, _CARD_COLOUR_SHARE, _STRAY_INK_SHARE = 3, 0.75, 0.2, 0.002


class Window(NamedTuple):
    title: str
    package: str
    frame: Box | None


def read_windows(adb: Adb) -> list[Window]:
    """Returns the windows that the window manager shows, from the front to the back."""
    windows = []
    for report in adb.text("dumpsys window windows").split("Window #")[1:]:
        if (title := _TITLE.match(report)) and _SHOWN.search(report) and "isVisible=false" not in report:
            package, frame = _PACKAGE.search(report), _FRAME.search(report)
            box = Box(*map(int, frame.groups())) if frame else None
            windows.append(Window(title[1], package[1] if package else "", box))
    return windows


def shows_notification(windows: list[Window]) -> bool:
    """Tells whether a banner is up. Before Android 11 the status bar's own window grows to draw it."""
    return any(
        title == "NotificationShade" or (title == "StatusBar" and frame and frame.height > frame.width / 4)
        for title, _, frame in windows
    )


def foreign_boxes(screen: Screen, windows: list[Window]) -> list[Box]:
    """Returns where the picture may show another app: floating windows, and a banner that nothing reports."""
    boxes = [*_floating(screen, windows), *_unreported_banner(screen)]
    return [shown for box in boxes if not (shown := box.intersection(screen.display)).empty]


def _floating(screen: Screen, windows: list[Window]) -> Iterator[Box]:
    app = {root.package for root in screen.windows.app}
    hindmost = max((place for place, window in enumerate(windows) if window.package in app), default=0)
    for title, package, frame in windows[:hindmost]:
        is_foreign = package not in app and not _FURNITURE.search(title)
        if is_foreign and frame and frame.area < _CLEAR_SHARE * screen.display.area:
            yield frame


def _unreported_banner(screen: Screen) -> Iterator[Box]:
    """Yields the top of the display, down to the end of each card there that the tree does not account for."""
    if screen.image is None:
        return
    width, side = screen.image.width, min(screen.image.size)
    pixels = np.asarray(screen.image.crop((0, 0, width, round(_LOWEST_BOTTOM * side))), np.int16)
    left = round(width - _CARD_WIDTH * side) // 2
    for top, bottom in _cards(pixels[:, left : width - left : 4], side):
        card = Box(left, top, width - left, bottom)
        in_app = any(root.box.top < bottom - 2 * _EDGE_ROWS for root in screen.windows.app)  # not behind a dialog
        if in_app and not _is_the_apps(card, pixels, screen):
            yield Box(0, 0, width, bottom + _EDGE_ROWS)


def _cards(pixels: NDArray[np.int16], side: int) -> Iterator[tuple[int, int]]:
    """Yields each card's top and bottom. Its last row is of one colour, which gives way below and runs on above."""
    flat = np.ptp(pixels, axis=1).max(axis=1) <= _SAME_COLOUR
    changes = np.abs(pixels[:-_EDGE_ROWS] - pixels[_EDGE_ROWS:]).max(axis=2) > _SAME_COLOUR
    edges = flat[:-_EDGE_ROWS] & (changes.mean(axis=1) >= _EDGE_SHARE)
    for last in np.flatnonzero(edges[1:] & ~edges[:-1]) + 1:
        shares = (np.abs(pixels[:last] - pixels[last, 0]).max(axis=2) <= _SAME_COLOUR).mean(axis=1)
        top = int(np.flatnonzero(shares < _CARD_COLOUR_SHARE).max(initial=-1)) + 1
        if top <= _LOWEST_TOP * side and last - top >= _LEAST_CARD_HEIGHT * side:
            yield top, int(last) + 1


def _is_the_apps(card: Box, pixels: NDArray[np.int16], screen: Screen) -> bool:
    """Tells whether a card has nothing on it, or else lines up with a view and has ink only where views are."""
    side, last_row = min(screen.display.width, screen.display.height), pixels[card.bottom - 1]
    colour = last_row[card.left]
    ink = np.zeros(pixels.shape[:2], bool)
    within = np.s_[max(card.top, round(_STATUS_BAR * side)) : card.bottom, card.left : card.right]
    ink[within] = np.abs(pixels[within] - colour).max(axis=2) > _INK
    if not ink.any():
        return True
    for box in (it.box.intersection(card) for it in screen.elements if it.text or not it.children):
        if not box.empty:
            ink[box.top : box.bottom, box.left : box.right] = False
    wide = [element.box for element in screen.elements if element.box.width >= card.width]
    if np.abs(last_row[[0, -1]] - colour).max() <= _SAME_COLOUR:  # it reaches both sides, as an app bar does
        gaps, slack = [abs(row - card.bottom) for box in wide for row in (box.top, box.bottom)], _BAR_SLACK
    else:
        gaps, slack = [max(abs(box.top - card.top), abs(box.bottom - card.bottom)) for box in wide], _CARD_SLACK
    return any(gap <= slack * side + _EDGE_ROWS for gap in gaps) and ink.sum() <= _STRAY_INK_SHARE * card.area
