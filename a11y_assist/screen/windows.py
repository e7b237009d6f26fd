"""Tells the app's windows from the system's bars and the keyboard. Only the agent's dumps give window types."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import reduce
from itertools import islice
from typing import NamedTuple

from a11y_assist.screen.box import Box
from a11y_assist.screen.element import Element, Widget, WindowType

_SYSTEM_PACKAGES = {"com.android.systemui", "com.github.uiautomator"}  # the second is uiautomator2's floating button
_KEYBOARD_PACKAGE = re.compile(r"input_?method|keyboard|honeyboard|swiftkey|\.(ime|input)($|[._])", re.IGNORECASE)
# The home screens of Android and of the large vendors, and the commonest others.
_HOME_PACKAGE = re.compile(
    r"com\.(android\.launcher\d?|google\.android\.(apps\.nexuslauncher|launcher|tvlauncher|apps\.tv\.launcherx)"
    r"|sec\.android\.app\.launcher|miui\.home|mi\.android\.globallauncher|(huawei|hihonor)\.android\.launcher"
    r"|(oppo|oneplus|nothing|asus|teslacoilsw|microsoft)\.launcher|bbk\.launcher2|motorola\.launcher3)|net\.oneplus\.launcher"
    r"|org\.lineageos\.trebuchet|app\.lawnchair"
)
_DIALOG_PACKAGE = re.compile(r"android|com\.(google\.)?android\.(permissioncontroller|packageinstaller|intentresolver)")
# Shares of the display, set by judgement. A window under the first is a bar, and under the second a floating button.
_BAR_SHARE = 0.15
_BUTTON_SHARE = 0.02
_FULL_SHARE = 0.8


class Owner(Enum):
    """Whose window it is."""

    APP = auto()
    HOME_SCREEN = auto()
    SYSTEM_DIALOG = auto()
    """A crash dialog, a permission prompt or the share sheet."""


def owner_of(package: str) -> Owner:
    if _HOME_PACKAGE.fullmatch(package):
        return Owner.HOME_SCREEN
    return Owner.SYSTEM_DIALOG if _DIALOG_PACKAGE.fullmatch(package) else Owner.APP


class Windows(NamedTuple):
    app: tuple[Element, ...]
    """The foreground app's windows, from the back to the front as far as size tells."""
    keyboards: tuple[Element, ...]
    others: tuple[Element, ...]
    """System bars, notifications, the lock screen and other apps."""


def sort_windows(roots: Sequence[Element], keyboard_package: str | None = None, package: str | None = None) -> Windows:
    """Sorts the windows of one display. The app is `package`, if it has a window, or else the one in front.

    Other apps' windows that hide nothing of it, as they are clear or behind it, are left out.
    """
    # Dumps list them by hash.
    ordered = sorted(on_one_display(roots, package), key=lambda root: (-root.box.area, root.box, root.package))
    candidates = [root for root in ordered if root.package not in _SYSTEM_PACKAGES and not _is_taskbar(root)]
    keyboards = _keyboards(candidates, keyboard_package)
    known = set(keyboards)
    candidates = [root for root in candidates if root not in known]
    if not any(root.package == package for root in candidates):
        package = _foreground(candidates, ordered[0].box if ordered else Box(0, 0, 0, 0))
    app = [root for root in candidates if root.package in (package, "")] if package is not None else []
    known.update(app)
    known.update([root for root in candidates if app and root not in known and _hides_nothing(root, app[0])])
    return Windows(tuple(app), tuple(keyboards), tuple(root for root in ordered if root not in known))


def on_one_display(roots: Sequence[Element], package: str | None = None) -> list[Element]:
    """Returns the windows of the display that shows `package`, or else of the first display that shows an app."""

    def rank(root: Element) -> tuple[bool, bool, int]:
        return root.package != package, not _is_apps(root), root.display_id

    chosen = min(roots, key=rank).display_id if roots else 0
    return [root for root in roots if root.display_id == chosen]


def apps_beside(windows: Windows, display: Box) -> list[str]:
    """Returns the packages of the other apps that share the display, as in split screen."""
    others = [root for root in windows.others if _is_apps(root)]
    said = sum(map(_content, windows.app)) if others else 0
    large = (root for root in others if _content(root) > (0 if root.box.area >= _BAR_SHARE * display.area else said))
    return list(dict.fromkeys(root.package for root in large))


def focused_on(windows: Windows, package: str) -> Windows:
    """Sorts the windows again with `package` as the app, if it has one of them."""
    if not any(root.package == package for root in windows.others):
        return windows
    app, keyboards, others = sort_windows((*windows.app, *windows.others), package=package)
    return Windows(app, (*windows.keyboards, *keyboards), others)


def _is_apps(root: Element) -> bool:
    typed = root.window_type in (0, WindowType.APPLICATION)
    return typed and root.package not in _SYSTEM_PACKAGES and owner_of(root.package) is Owner.APP


def _is_taskbar(root: Element) -> bool:
    """Tells the taskbar, which holds the navigation buttons and belongs to the home screen's package."""
    return any(element.id_name in ("taskbar_container", "taskbar_view") for element in islice(root.walk(), 8))


def _foreground(candidates: Sequence[Element], largest: Box) -> str | None:
    """Returns the package of the app in front. `candidates` come largest first."""
    candidates = [root for root in candidates if root.window_type in (0, WindowType.APPLICATION)]
    if len({root.package for root in candidates}) < 2:
        return candidates[0].package if candidates else None
    apps = [root for root in candidates if _is_apps(root) and root.box.area >= _BUTTON_SHARE * largest.area]
    candidates = [root for root in apps if root.package] or candidates
    if active := next((root for root in candidates if root.window_active), None):
        return active.package
    # A screen dimmer is one bare view. A game says nothing either, but it is an activity or has a surface.
    candidates = [root for root in candidates if _content(root) or _draws(root)] or candidates
    full = [root for root in candidates if root.box.area >= _FULL_SHARE * candidates[0].box.area]
    return max(full, key=_content).package


def _content(window: Element) -> int:
    """Counts what can be read or tapped in a window."""
    return sum(bool(it.text or it.description or (it.tappable and it.box != window.box)) for it in window.walk())


def _draws(window: Element) -> bool:
    return any(it.widget in (Widget.SURFACE, Widget.WEB) or it.id_name == "content" for it in window.walk())


def _hides_nothing(other: Element, app: Element) -> bool:
    """Tells a window that is behind the app's, or clear. Android lists no window that another hides wholly."""
    if other.window_layer is not None and app.window_layer is not None and other.window_layer < app.window_layer:
        return not other.box.intersection(app.box).empty
    if other.box.intersection(app.box).area < _FULL_SHARE * app.box.area:
        return False
    behind = app.box.area < _FULL_SHARE * other.box.area or owner_of(other.package) is Owner.HOME_SCREEN
    return behind or not _content(other)


def _keyboards(windows: Sequence[Element], keyboard_package: str | None) -> list[Element]:
    if any(root.window_type for root in windows):
        return [root for root in windows if root.window_type == WindowType.INPUT_METHOD]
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
    """Returns what another window covers. A large one is clear but for the rows that hold something."""
    if window.box.area < (_BAR_SHARE if window.package in _SYSTEM_PACKAGES else _FULL_SHARE) * display.area:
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
