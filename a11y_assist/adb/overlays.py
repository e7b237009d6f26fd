"""Finds what other apps draw over the screen, on the plain route, whose dump holds only the active window."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from a11y_assist.adb.client import Adb
from a11y_assist.ocr.banners import banner_cards, foreign_words
from a11y_assist.screen import Box, Screen

_TITLE = re.compile(r"\d+ Window\{\S+ \S+ (.*)\}:")
_PACKAGE = re.compile(r" package=([\w.]+)")
_FRAME = re.compile(r"(?:mFrame| frame)=\[(-?\d+),(-?\d+)\]\[(-?\d+),(-?\d+)\]")
_SHOWN = re.compile(r"isVisible=true|isReadyForDisplay\(\)=true")  # older releases print only the second
_FURNITURE = re.compile(r"StatusBar|NavigationBar|Taskbar|ScreenDecor|RoundedCorner|InputMethod|Gesture|Divider")
_CLEAR_SHARE = 0.5  # set by judgement: a window over this share of the display is a clear sheet, as a night filter is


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
    boxes = [*_floating(screen, windows), *banner_cards(screen), *foreign_words(screen)]
    return [shown for box in boxes if not (shown := box.intersection(screen.display)).empty]


def _floating(screen: Screen, windows: list[Window]) -> Iterator[Box]:
    app = {root.package for root in screen.windows.app}
    hindmost = max((place for place, window in enumerate(windows) if window.package in app), default=0)
    for title, package, frame in windows[:hindmost]:
        is_foreign = package not in app and not _FURNITURE.search(title)
        if is_foreign and frame and frame.area < _CLEAR_SHARE * screen.display.area:
            yield frame
