"""Tells the app's windows from the system's bars and the keyboard. A dump gives no window types."""

import re
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from a11y_assist.screen.box import Box
from a11y_assist.screen.element import Element, Widget

_SYSTEM_PACKAGES = {"com.android.systemui", "com.github.uiautomator"}  # the second is uiautomator2's floating button
_KEYBOARD_PACKAGE = re.compile(r"input_?method|keyboard|honeyboard|swiftkey|\.(ime|input)($|[._])", re.IGNORECASE)
# Set by judgement: a system window under this share of the display is a bar.
_BAR_SHARE = 0.15


class Windows(NamedTuple):
    app: tuple[Element, ...]
    """The foreground app's windows, from the back to the front as far as size tells."""
    keyboards: tuple[Element, ...]
    others: tuple[Element, ...]
    """System bars, notifications, the lock screen and other apps."""


def sort_windows(roots: Sequence[Element], keyboard_package: str | None = None) -> Windows:
    ordered = sorted(roots, key=lambda root: (-root.box.area, root.box, root.package))  # dumps list them by hash
    candidates = [root for root in ordered if root.package not in _SYSTEM_PACKAGES]
    keyboards = _keyboards(candidates, keyboard_package)
    known = set(keyboards)
    candidates = [root for root in candidates if root not in known]
    app = [root for root in candidates if root.package in (candidates[0].package, "")]
    known.update(app)
    return Windows(tuple(app), tuple(keyboards), tuple(root for root in ordered if root not in known))


def _keyboards(windows: Sequence[Element], keyboard_package: str | None) -> list[Element]:
    if len(windows) < 2:
        return []
    named = {root for root in windows if root.package == keyboard_package or _KEYBOARD_PACKAGE.search(root.package)}
    main, other = windows[0], next((root for root in windows if root not in named), None)
    # A keyboard's root can be the largest, but a keyboard app's own settings screen is an app like any other.
    if main in named and other and (main.box.top > 0 or _takes_typing(other)):
        main = other
    typing, box = _takes_typing(main), main.box

    def is_keyboard(root: Element) -> bool:
        docked = typing and root.box.width >= box.width and box.height / 3 < root.box.top
        docked = docked and root.box.height > box.height / 6
        return (root in named and docked) if root.package == main.package else (root in named or docked)

    return [root for root in windows if root is not main and is_keyboard(root)]


def _takes_typing(window: Element) -> bool:
    return any(element.focused and element.widget is Widget.FIELD for element in window.walk())


def painted_box(window: Element) -> Box:
    """Returns where a window draws. A keyboard's or notification's root is often far larger than what it shows."""
    leaves = [
        element.box
        for element in window.walk()
        if not element.children and not element.box.empty and element.box != window.box
    ]
    if not leaves:
        return window.box
    content = reduce(Box.union, leaves)
    return window.box._replace(top=max(window.box.top, content.top))


def overlay_box(window: Element, display: Box) -> Box:
    """Returns what a system window covers. A large one is clear but for the rows that hold something."""
    if window.package not in _SYSTEM_PACKAGES or window.box.area < _BAR_SHARE * display.area:
        return window.box
    elements = (element for element in window.walk() if element is not window and not element.box.empty)
    parts = [
        element.box
        for element in elements
        if element.text or element.description or (element.tappable and element.box != window.box)
    ]
    if not parts:
        return Box(0, 0, 0, 0)
    content = reduce(Box.union, parts)
    return window.box._replace(top=content.top, bottom=content.bottom)
