"""A slide's tree, written as the agent, uiautomator2's server and stock uiautomator write it."""

import re
from functools import lru_cache

from lxml import etree

SYSTEM_UI = "com.android.systemui"
KEYBOARD = "com.google.android.inputmethod.latin"
DECLARATION = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>"
EMPTY = DECLARATION + '<hierarchy rotation="0" />'
SERVER_ONLY = ("visible-to-user", "drawing-order", "hint", "display-id")
AGENT_ONLY = (
    *("source", "a11y-important", "heading", "pane-title", "tooltip-text", "error", "input-type", "showing-hint"),
    *("screen-reader-focusable", "live-region", "state-description", "role-description", "custom-actions"),
    *("node-id", "label-for", "labeled-by", "traversal-before", "traversal-after", "text-length"),
    *("range-type", "range-min", "range-max", "range-current"),
    *("collection-rows", "collection-columns", "item-row", "item-column"),
    *("window-title", "window-type", "window-active", "window-layer"),
)
APPLICATION_WINDOW, KEYBOARD_WINDOW, SYSTEM_WINDOW = 1, 2, 3  # AccessibilityWindowInfo's types
AGENT_DEPTH = 200
ASTRAL = re.compile("[\U00010000-\U0010ffff]")
BOUNDS = re.compile(r"\[(-?\d+),(-?\d+)\]\[(-?\d+),(-?\d+)\]")


@lru_cache(maxsize=64)
def server_dump(xml: bytes, max_depth: int, *, active_only: bool = False, reverse: bool = False) -> str:
    """Returns every window, cut silently below `max_depth`, with a dot for each half of an emoji."""
    root = _active_window_only(_parse(xml)) if active_only else _parse(xml)
    _cut(root, max_depth)
    etree.strip_attributes(root, *AGENT_ONLY)
    if reverse:
        root[:] = root[::-1]
    return ASTRAL.sub("..", _write(root))


@lru_cache(maxsize=64)
def stock_dump(xml: bytes) -> str:
    root = _active_window_only(_parse(xml))
    etree.strip_attributes(root, *SERVER_ONLY, *AGENT_ONLY)
    return _write(root)


@lru_cache(maxsize=64)
def agent_dump(xml: bytes, keyboard: str = KEYBOARD) -> bytes:
    """Returns every window, with what the slide says beyond a dump, and without the text of password fields."""
    root = _parse(xml)
    root.attrib.clear()
    root.set("source", "a11y-assist-agent")
    _cut(root, AGENT_DEPTH)
    types = {SYSTEM_UI: SYSTEM_WINDOW, KEYBOARD: KEYBOARD_WINDOW, keyboard: KEYBOARD_WINDOW}
    apps = [window for window in root if window.get("package") not in types]
    for layer, window in enumerate(root):
        defaults = {
            "window-type": types.get(window.get("package", ""), APPLICATION_WINDOW),
            "window-active": str(window in apps[-1:]).lower(),
            "window-layer": layer,
            "display-id": 0,
        }
        window.attrib.update({name: window.get(name, str(value)) for name, value in defaults.items()})
    for node in root.iter("node"):
        if node.get("password") == "true" and (text := node.get("text")) and text != node.get("hint"):
            node.attrib.update({"text": "", "text-length": str(len(text))})
    root.text = root.text or ""  # so that it has an end tag
    return etree.tostring(root, encoding="unicode").encode()


def foreground_package(xml: bytes) -> str:
    return next((window.get("package", "") for window in _active_window_only(_parse(xml))), "")


def rotation(xml: bytes) -> int:
    return int(_parse(xml).get("rotation", "0"))


def slid(xml: bytes, offset: int) -> bytes:
    """Returns the same screen in the middle of a transition."""
    root = _parse(xml)
    for window in _app_windows(root):
        for node in window.iterdescendants():
            if match := BOUNDS.fullmatch(node.get("bounds", "")):
                left, top, right, bottom = map(int, match.groups())
                node.set("bounds", f"[{left},{top + offset}][{right},{bottom + offset}]")
    return etree.tostring(root)


def with_timer(xml: bytes, seconds: int) -> bytes:
    root = _parse(xml)
    for window in _app_windows(root)[:1]:
        timer = {
            "text": f"{seconds // 60}:{seconds % 60:02}",
            "class": "android.widget.TextView",
            "package": window.get("package", ""),
            "enabled": "true",
            "bounds": "[10,100][110,140]",
        }
        etree.SubElement(window, "node", timer)
    return etree.tostring(root)


def _parse(xml: bytes) -> etree._Element:
    root = etree.fromstring(xml, etree.XMLParser(recover=True, remove_comments=True, resolve_entities=False))
    for node in root.iterdescendants():
        node.tag = "node"  # Appium names the tag after the class
    return root


def _cut(root: etree._Element, max_depth: int) -> None:
    level = list(root)
    for _ in range(max_depth):
        if not (level := [child for node in level for child in node]):
            break
    for node in level:
        del node[:]


def _write(root: etree._Element) -> str:
    return DECLARATION + etree.tostring(root, encoding="unicode")


def _app_windows(root: etree._Element) -> list[etree._Element]:
    return [window for window in root if window.get("package") not in (SYSTEM_UI, KEYBOARD)]


def _active_window_only(root: etree._Element) -> etree._Element:
    root[:] = (_app_windows(root) or list(root))[-1:]
    return root
