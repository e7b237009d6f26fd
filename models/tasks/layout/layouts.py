"""A layout: the visible leaves of an upright screen, top to bottom, on a grid."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from a11y_assist.screen import Element, Screen, Widget
from a11y_assist.screen.element import RANGES, TOGGLES

COLUMNS, ROWS = 36, 64
MOST_BLOCKS = 32
_BACKDROP_SHARE = 0.5


class Role(IntEnum):
    END = 0
    TEXT = 1
    IMAGE = 2
    ICON = 3
    BUTTON = 4
    FIELD = 5
    TOGGLE = 6
    SLIDER = 7


class Block(NamedTuple):
    """One block of a layout, with its fields in the order in which the network writes them."""

    role: int
    top: int
    left: int
    bottom: int
    right: int


Layout = list[Block]


def layout_of(screen: Screen) -> Layout:
    """Returns a screen's first MOST_BLOCKS blocks. A screen on its side has none."""
    if not 0 < screen.display.width < screen.display.height:
        return []
    blocks = {
        _block(node, role, screen)
        for node in screen.elements
        if not node.children and (role := _role(node, screen)) and not screen.visibility.hidden(node)
        if node.box.area < _BACKDROP_SHARE * screen.display.area
    }
    return sorted(blocks, key=lambda block: (*block[1:], block.role))[:MOST_BLOCKS]


def layouts_of(screens: Iterable[Screen]) -> list[Layout]:
    """Returns the screens' layouts, without repeats or those that hold next to nothing."""
    return [list(layout) for layout in dict.fromkeys(tuple(layout_of(each)) for each in screens) if len(layout) > 2]


def _role(node: Element, screen: Screen) -> Role | None:
    if node.widget in (Widget.IMAGE, Widget.IMAGE_BUTTON) or (node.description and not node.text):
        return Role.ICON if 5 * max(node.box.width, node.box.height) < screen.display.width else Role.IMAGE
    if node.widget in TOGGLES | RANGES:
        return Role.TOGGLE if node.widget in TOGGLES else Role.SLIDER
    return {Widget.BUTTON: Role.BUTTON, Widget.FIELD: Role.FIELD}.get(node.widget, Role.TEXT if node.text else None)


def _block(node: Element, role: Role, screen: Screen) -> Block:
    box, display = node.box.intersection(screen.display), screen.display
    left, right = _cells(box.left, box.right, display.width, COLUMNS)
    top, bottom = _cells(box.top, box.bottom, display.height, ROWS)
    return Block(role.value, top, left, bottom, right)


def _cells(start: int, end: int, pixels: int, cells: int) -> tuple[int, int]:
    first = min(cells - 1, round(start * cells / pixels))
    return first, max(first + 1, round(end * cells / pixels))
