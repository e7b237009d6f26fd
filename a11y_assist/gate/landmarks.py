"""Names a screen's elements, and the screen itself, by structure alone: never by text, pixels or file name."""

import re
from collections import Counter
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

from a11y_assist.gate.appearance import look_of
from a11y_assist.identity import Layout, Spot
from a11y_assist.screen import Element, Screen, Widget
from a11y_assist.screen.widgets import COLLECTIONS

UNNAMED = "~"
"""Marks the name of an element that has no id."""

# Every window has these, or has them on some devices only.
_WINDOW_DRESSING = {
    "action_bar_root",
    "content",
    "decor_content_parent",
    "navigationBarBackground",
    "statusBarBackground",
}
_SERIAL = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}|\d+", re.IGNORECASE)
_PAGES = COLLECTIONS | {Widget.PAGER}
_TITLE_LENGTH = 60
_TITLE_BAND = 0.3


class _Place(NamedTuple):
    name: str
    anchor: str
    trail: int
    row: Element | None
    scrolls: bool


class Landmarks:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._places: dict[Element, _Place] = {}
        self._slots: dict[Element, int] = {}
        self._rows: dict[Element | None, int] = {None: 0}
        seen: Counter[tuple[Element | None, str]] = Counter()
        for node in screen.elements:
            place = self._places[node] = self._place(node)
            self._rows.setdefault(place.row, len(self._rows))
            if UNNAMED in place.name:
                self._slots[node] = seen[place.row, place.name]
                seen[place.row, place.name] += 1

    def name(self, node: Element) -> str:
        return self._places[node].name

    def spot(self, node: Element, *, nameless: bool = False) -> Spot:
        place = self._places[node]
        if node not in self._slots:
            return Spot(place.name, 0, self._rows[place.row], place.scrolls)
        within = (place.row or self.screen.windows.app[0]).box
        x, y = node.box.centre
        at = 100 * (x - within.left) // max(1, within.width), 100 * (y - within.top) // max(1, within.height)
        look = look_of(self.screen.crop(node.box)) if nameless else ""
        return Spot(place.name, self._slots[node], self._rows[place.row], place.scrolls, at, look)

    @cached_property
    def names(self) -> Counter[str]:
        return Counter(place.name for place in self._places.values())

    @cached_property
    def layout(self) -> Layout:
        frame: set[str] = set()
        content: set[str] = set()
        for node, place in self._places.items():
            if UNNAMED not in place.name or _is_feature(node):
                (content if place.scrolls else frame).add(place.name)
        heading, window = self._heading, self.screen.windows.app[0].box if self._places else self.screen.display
        if heading and heading.box.top > window.top + _TITLE_BAND * max(window.height, window.width):
            heading = None  # such as the first tab of a bottom bar
        return Layout(frozenset(frame), frozenset(content), heading.text.strip()[:_TITLE_LENGTH] if heading else "")

    @cached_property
    def outline(self) -> tuple[str, ...]:
        """The part of the layout that adding or hiding a control leaves alone, and so can be hashed."""
        fixed = ((node, place.name) for node, place in self._places.items() if not place.scrolls)
        names = {
            name
            for node, name in fixed
            if node is self._heading or _is_scroller(node) or (node.children and UNNAMED not in name)
        }
        return tuple(sorted(names))

    @cached_property
    def _heading(self) -> Element | None:
        texts = (node for node in self._places if node.text and node.widget is Widget.TEXT and not node.clickable)
        return next((node for node in texts if not self._places[node].scrolls), None)

    def _place(self, node: Element) -> _Place:
        parent = node.parent
        above = self._places[parent] if parent else _Place("", "", 0, None, False)
        row, scrolls = above.row, above.scrolls
        if parent and _is_pager(parent) and not scrolls:
            pass  # each page is a screen of its own
        elif parent and _is_scroller(parent) and not _is_wrapper(node):
            scrolls = True
            if parent.widget is not Widget.SCROLL or node.children:
                row = node
        elif parent and _is_wrapper(parent):
            scrolls, row = True, node if node.children else row
        if own := _stable_id(node):
            return _Place(own, own, 0, row, scrolls)
        # The dressing above an app's own views differs from device to device, so the trail starts below it.
        trail = 0 if node.id_name in _WINDOW_DRESSING else crc32(node.widget.encode(), above.trail)
        return _Place(f"{above.anchor}{UNNAMED}{trail:08x}", above.anchor, trail, row, scrolls)


def _stable_id(node: Element) -> str:
    """A Compose test tag or a web id can be made at run time, from a row's number or key."""
    name = node.id_name
    if not name or name in _WINDOW_DRESSING or "obfuscated" in name or "name removed" in name:
        return ""
    return name if ":id/" in node.resource_id else _SERIAL.sub("#", name).replace(UNNAMED, "-").replace(" ", "_")


def _is_scroller(node: Element) -> bool:
    """By class where the class tells, since `scrollable` is false whenever the content happens to fit."""
    return node.widget in _PAGES or node.widget in (Widget.SCROLL, Widget.WEB) or node.scrollable


def _is_pager(node: Element) -> bool:
    """A ViewPager2 keeps its pages in a RecyclerView."""
    parent = node.parent
    inner = node.widget is Widget.RECYCLER and parent and parent.widget is Widget.PAGER and not node.resource_id
    return node.widget is Widget.PAGER or bool(inner)


def _is_wrapper(node: Element) -> bool:
    """The one child of a ScrollView, which holds what scrolls and is itself always there."""
    parent = node.parent
    return bool(
        parent and parent.widget is Widget.SCROLL and len(parent.children) == 1 and node.widget is Widget.LAYOUT
    )


def _is_feature(node: Element) -> bool:
    """An id-less element says something of its screen if people can read, use or scroll it."""
    return bool(node.text or node.description or node.tappable or _is_scroller(node))
