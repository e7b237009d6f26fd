"""A slide's tree, written as uiautomator2's server and as stock uiautomator write it."""

import re
from functools import lru_cache

from lxml import etree

SYSTEM_UI = "com.android.systemui"
KEYBOARD = "com.google.android.inputmethod.latin"
DECLARATION = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>"
EMPTY = DECLARATION + '<hierarchy rotation="0" />'
SERVER_ONLY = ("visible-to-user", "drawing-order", "hint", "display-id")
ASTRAL = re.compile("[\U00010000-\U0010ffff]")
BOUNDS = re.compile(r"\[(-?\d+),(-?\d+)\]\[(-?\d+),(-?\d+)\]")


@lru_cache(maxsize=64)
def server_dump(xml: bytes, max_depth: int, *, active_only: bool = False, reverse: bool = False) -> str:
    """Returns every window, cut silently below `max_depth`, with a dot for each half of an emoji."""
    root = _active_window_only(_parse(xml)) if active_only else _parse(xml)
    level = list(root)
    for _ in range(max_depth):
        if not (level := [child for node in level for child in node]):
            break
    for node in level:
        del node[:]
    if reverse:
        root[:] = root[::-1]
    return ASTRAL.sub("..", _write(root))


@lru_cache(maxsize=64)
def stock_dump(xml: bytes) -> str:
    root = _active_window_only(_parse(xml))
    etree.strip_attributes(root, *SERVER_ONLY)
    return _write(root)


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


def _write(root: etree._Element) -> str:
    return DECLARATION + etree.tostring(root, encoding="unicode")


def _app_windows(root: etree._Element) -> list[etree._Element]:
    return [window for window in root if window.get("package") not in (SYSTEM_UI, KEYBOARD)]


def _active_window_only(root: etree._Element) -> etree._Element:
    root[:] = (_app_windows(root) or list(root))[-1:]
    return root
