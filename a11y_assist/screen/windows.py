"""Tells the app's windows from the system's bars and the keyboard. A dump gives no window types."""

import re
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from a11y_assist.screen.box import Box
from a11y_assist.screen.element import Element
from a11y_assist.screen.widgets import Widget

_SYSTEM_PACKAGES = {"com.android.systemui", "com.github.uiautomator"}  # the second is uiautomator2's floating button
_KEYBOARD_PACKAGE = re.compile(r"input_?method|keyboard|honeyboard|swiftkey|\.(ime|input)($|[._])", re.IGNORECASE)


class Windows(NamedTuple):
    app: tuple[Element, ...]
    """The foreground app's windows, from the back to the front as far as size tells."""
    keyboards: tuple[Element, ...]
    others: tuple[Element, ...]
    """System bars, notifications, the lock screen and other apps."""


def sort_windows(roots: Sequence[Element], keyboard_package: str | None = None) -> Windows:
    ordered = sorted(roots, key=lambda root: (-root.box.area, root.box, root.package))  # dumps list them by hash
    candidates = [root for root in ordered if root.package not in _SYSTEM_PACKAGES]
    keyboards = [root for root in candidates if _is_keyboard(root, candidates, keyboard_package)]
    candidates = [root for root in candidates if root not in keyboards]
    app = [root for root in candidates if root.package in (candidates[0].package, "")]
    known = {*app, *keyboards}
    return Windows(tuple(app), tuple(keyboards), tuple(root for root in ordered if root not in known))


def _is_keyboard(root: Element, windows: Sequence[Element], keyboard_package: str | None) -> bool:
    named = root.package == keyboard_package or bool(_KEYBOARD_PACKAGE.search(root.package))
    largest = windows[0]
    if root is largest:  # a keyboard app's own settings screen is an app like any other
        return named and root.box.top > 0 and windows[-1].package != root.package
    if root.package == largest.package:
        return False
    docked = root.box.width >= largest.box.width and root.box.top > largest.box.height / 3
    tall = root.box.height > largest.box.height / 6
    return named or (docked and tall and any(node.focused and node.widget is Widget.FIELD for node in largest.walk()))


def painted_box(window: Element) -> Box:
    """Where a window draws. A keyboard's or notification's root is often far larger than what it shows."""
    leaves = [node.box for node in window.walk() if not node.children and not node.box.empty and node.box != window.box]
    if not leaves:
        return window.box
    content = reduce(Box.union, leaves)
    return window.box._replace(top=max(window.box.top, content.top))
