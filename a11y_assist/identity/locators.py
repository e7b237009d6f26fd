"""Names a screen's elements by structure alone, never by text or file name, so that a later run knows them."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

from a11y_assist.identity.icon_hash import hash_icon
from a11y_assist.screen import Element, Screen, Widget
from a11y_assist.screen.element import COLLECTIONS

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
_LONGEST_TEXT = 60
_PAGES = COLLECTIONS | {Widget.PAGER}


@dataclass(frozen=True, slots=True)
class Locator:
    """Where an element is, in terms that outlast scrolling, another screen size and changing text."""

    element: str
    """Its id or, for want of one, the nearest id above it and a hash of the classes in between."""
    slot: int = 0
    """Its number among the id-less elements of that name in its row, or else on its screen."""
    row: int = 0
    """Tells this capture's rows apart. 0 outside a row."""
    scrolls: bool = False
    at: tuple[int, int] | None = None
    """An id-less element's centre, in hundredths of its row or window."""
    icon_hash: str = ""
    """The appearance of an id-less element that has no name either."""


@dataclass(frozen=True, slots=True)
class Selector:
    """What a team's label knows its control by. Each mark that is given has to match."""

    id: str = ""
    path: str = ""
    """For want of an id, its index in the tree."""
    icon_hash: str = ""
    beside: str = ""
    """The nearest text."""

    @property
    def element(self) -> str:
        return self.id or self.path.partition(" ")[0]


class _Position(NamedTuple):
    name: str
    anchor: str
    path_hash: int
    row: Element | None
    scrolls: bool


class Locators:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._positions: dict[Element, _Position] = {}
        self._slots: dict[Element, int] = {}
        self._rows: dict[Element | None, int] = {None: 0}
        seen: Counter[tuple[Element | None, str]] = Counter()
        for element in screen.elements:
            position = self._positions[element] = self._position(element)
            self._rows.setdefault(position.row, len(self._rows))
            if UNNAMED in position.name:
                self._slots[element] = seen[position.row, position.name]
                seen[position.row, position.name] += 1

    def name(self, element: Element) -> str:
        return self._positions[element].name

    def row(self, element: Element) -> Element | None:
        return self._positions[element].row

    def locator(self, element: Element, *, nameless: bool = False) -> Locator:
        position = self._positions[element]
        if element not in self._slots:
            return Locator(position.name, 0, self._rows[position.row], position.scrolls)
        within = (position.row or self.screen.windows.app[0]).box
        x, y = element.box.centre
        at = 100 * (x - within.left) // max(1, within.width), 100 * (y - within.top) // max(1, within.height)
        icon_hash = hash_icon(self.screen.crop(element.box)) if nameless else ""
        return Locator(position.name, self._slots[element], self._rows[position.row], position.scrolls, at, icon_hash)

    @cached_property
    def names(self) -> Counter[str]:
        return Counter(position.name for position in self._positions.values())

    def features(self, *, scrolling: bool) -> frozenset[str]:
        """Returns the names of the elements that say something of the screen, among those that scroll or do not."""
        return frozenset(
            position.name
            for element, position in self._positions.items()
            if position.scrolls == scrolling and (UNNAMED not in position.name or _is_feature(element))
        )

    @cached_property
    def outline(self) -> tuple[str, ...]:
        """The part of the layout that adding or hiding a control leaves alone, and so can be hashed."""
        fixed = ((element, position.name) for element, position in self._positions.items() if not position.scrolls)
        names = {
            name
            for element, name in fixed
            if element is self._heading or _is_scroller(element) or (element.children and UNNAMED not in name)
        }
        return tuple(sorted(names))

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The texts of a screen that has hardly any ids, as in Compose or on the web. Empty for any other screen.

        Such screens are all built alike, so only their words tell them apart. Those of a navigation bar do not.
        """
        if self._heading and UNNAMED not in self.name(self._heading):
            return ()
        in_bar: set[Element | None] = set()
        worded = []
        for element, position in self._positions.items():
            if not position.scrolls and (element.parent in in_bar or self._is_button(element)):
                in_bar.add(element)
            elif (element.text or element.description) and element.widget is not Widget.FIELD:
                worded.append(element)
        buttons = [element for element in in_bar if element and element.tappable]
        if not worded or self._mostly_have_ids(worded) or self._mostly_have_ids(buttons):
            return ()
        return tuple(without_numbers(element.text or element.description) for element in worded)

    @cached_property
    def heading(self) -> str:
        """The first of `words` that does not scroll, and so names the screen."""
        return without_numbers(self._heading.text) if self.words and self._heading else ""

    def _mostly_have_ids(self, elements: list[Element]) -> bool:
        return 2 * sum(UNNAMED not in self.name(element) for element in elements) >= max(1, len(elements))

    def _is_button(self, element: Element) -> bool:
        return element.tappable and not self.screen.is_page(element)

    @cached_property
    def _heading(self) -> Element | None:
        texts = (
            element
            for element in self._positions
            if element.text and element.widget is Widget.TEXT and not element.clickable
        )
        return next((element for element in texts if not self._positions[element].scrolls), None)

    def _position(self, element: Element) -> _Position:
        parent = element.parent
        above = self._positions[parent] if parent else _Position("", "", 0, None, False)
        row, scrolls = above.row, above.scrolls
        if parent and _is_pager(parent) and not scrolls:
            pass  # each page is a screen of its own
        elif parent and _is_scroller(parent) and not _is_wrapper(element):
            scrolls = True
            if parent.widget is not Widget.SCROLL or element.children:
                row = element
        elif parent and _is_wrapper(parent):
            scrolls, row = True, element if element.children else row
        if own := _stable_id(element):
            return _Position(own, own, 0, row, scrolls)
        # The dressing above an app's own views differs from device to device, so the trail starts below it.
        path_hash = 0 if element.id_name in _WINDOW_DRESSING else crc32(element.widget.encode(), above.path_hash)
        return _Position(f"{above.anchor}{UNNAMED}{path_hash:08x}", above.anchor, path_hash, row, scrolls)


def without_numbers(text: str) -> str:
    """Returns the start of a text with "#" for each number, so that "Inbox (3)" stays the same screen's name."""
    return _SERIAL.sub("#", text[:_LONGEST_TEXT]).strip()


def _stable_id(element: Element) -> str:
    """Returns an id without the row numbers and keys that a Compose test tag or a web id can get at run time."""
    name = element.id_name
    if not name or name in _WINDOW_DRESSING or "obfuscated" in name or "name removed" in name:
        return ""
    return name if ":id/" in element.resource_id else _SERIAL.sub("#", name).replace(UNNAMED, "-").replace(" ", "_")


def _is_scroller(element: Element) -> bool:
    """Tells a scroller by its class where it can, since `scrollable` is false whenever the content fits."""
    return element.widget in _PAGES or element.widget in (Widget.SCROLL, Widget.WEB) or element.scrollable


def _is_pager(element: Element) -> bool:
    """Tells a pager, or the RecyclerView in which a ViewPager2 keeps its pages."""
    parent = element.parent
    inner = element.widget is Widget.RECYCLER and parent and parent.widget is Widget.PAGER and not element.resource_id
    return element.widget is Widget.PAGER or bool(inner)


def _is_wrapper(element: Element) -> bool:
    """Tells the one child of a ScrollView, which holds what scrolls and is itself always there."""
    parent = element.parent
    return bool(
        parent and parent.widget is Widget.SCROLL and len(parent.children) == 1 and element.widget is Widget.LAYOUT
    )


def _is_feature(element: Element) -> bool:
    """Tells whether people can read, use or scroll an element, so that it says something of its screen."""
    return bool(element.text or element.description or element.tappable or _is_scroller(element))
