"""What is cut by a scroller, or covered by something drawn later.

A dump does not say what is opaque, so this goes by how layouts are built: see `_panel`.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from a11y_assist.screen.box import Box
from a11y_assist.screen.element import Element
from a11y_assist.screen.widgets import IMAGES, Widget
from a11y_assist.screen.windows import Windows, painted_box

_GRID = 160
"""Cells along the display's longer side. Covers are painted on a grid, so that no pair of nodes is compared."""
_COVERED = 0.5
_TOUCHED = 0.15
_SLACK = 1
_SLIVER = 2
_PANEL_WIDTH = 0.5
_BAR_HEIGHT = 0.15
_FILLED = 0.25
_SCRIM_AREA = 0.6


class Cut(NamedTuple):
    """Which of a node's sides may be shorter in the dump than in the app."""

    width: bool
    height: bool


class _Cover(NamedTuple):
    box: Box
    order: int
    name: str


class Visibility:
    def __init__(self, windows: Windows, display: Box, masked: Sequence[Box] = ()) -> None:
        self._windows, self._display, self._masked = windows, display, masked
        self._cell = max(1, math.ceil(max(display.width, display.height) / _GRID))
        self._last_drawn: dict[Element, int] = {}
        self._edges: dict[Element, Cut] = {}
        self._covers: list[_Cover] = []
        self._shares: dict[Element, tuple[float, str]] = {}
        self._drawn = 0
        for window in windows.app:
            if window is not windows.app[0]:
                self._add_cover(display if _is_dialog(window, display) else window.box, "a dialog")
            self._survey(window, window.box, None, None)
        for window in windows.others:
            self._add_cover(_overlay_box(window, display), "a system bar or another app")
        for window in windows.keyboards:
            self._add_cover(painted_box(window), "the keyboard")

    def hidden(self, node: Element) -> str | None:
        """Why a user cannot see most of this node, such as "covered by the keyboard"; None if they can."""
        shown = node.box.intersection(self._display)
        if node not in self._last_drawn or min(shown.width, shown.height) <= _SLIVER:
            return "off the screen, or too thin to see"
        share, name = self._covered_share(node)
        return f"covered by {name}" if share >= _COVERED else None

    def cut(self, node: Element) -> Cut:
        """At a scroller's edge a node counts as cut, unless it is square or as large as a twin that is clear of it."""
        edges, box = self._edges.get(node), node.box
        if not edges or (abs(box.width - box.height) <= _SLACK and not (edges.width and edges.height)):
            return Cut(False, False)
        widths, heights = self._whole_sizes[node.class_name, node.resource_id, node.depth]
        return Cut(edges.width and box.width not in widths, edges.height and box.height not in heights)

    def obscured(self, node: Element) -> str | None:
        """Why the pixels in this node's box may not be its own, or not all of it; None if they can be trusted."""
        if reason := self.hidden(node):
            return reason
        share, name = self._covered_share(node)
        if share >= _TOUCHED:
            return f"partly covered by {name}"
        if any(mask.intersection(node.box).area > _TOUCHED * node.box.area for mask in self._masked[:_GRID]):
            return "masked, as it could show a password"
        return "cut by a scroller" if any(self.cut(node)) else None

    def _survey(self, node: Element, window: Box, across: Box | None, down: Box | None) -> int:
        """Numbers nodes in drawing order, and notes covers and edges. Returns the area that surely shows content."""
        if not node.visible:
            return 0
        box = node.box
        self._drawn += 1
        order = self._drawn
        at_side = across is not None and (box.left <= across.left + _SLACK or box.right >= across.right - _SLACK)
        at_end = down is not None and (box.top <= down.top + _SLACK or box.bottom >= down.bottom - _SLACK)
        if at_side or at_end:
            self._edges[node] = Cut(at_side, at_end)
        content = 0
        if node.children:
            if node.scrollable or node.widget is Widget.WEB:
                if _scrolls_across(node):
                    across = box
                else:
                    down = box
            content = self._survey_children(node, window, across, down)
        elif node.text or node.description or node.widget in IMAGES or node.widget is Widget.FIELD:
            content = box.area
        self._last_drawn[node] = self._drawn
        if node.parent and len(node.parent.children) > 1 and (name := _panel(node, window, content)):
            self._covers.append(_Cover(box, order, name))
        return min(content, box.area)

    def _survey_children(self, node: Element, window: Box, across: Box | None, down: Box | None) -> int:
        children = node.children
        if len(children) > 1 and all(child.drawing_order for child in children):
            children = sorted(children, key=lambda child: child.drawing_order)
        content, scrim = 0, None
        for child in children:
            order = self._drawn + 1
            shows = self._survey(child, window, across, down)
            if _is_drawer(child, shows):
                self._covers.append(_Cover(node.box, order, "a drawer"))
            elif scrim and shows >= _FILLED * child.box.area > 0 and child.box.width >= _PANEL_WIDTH * window.width:
                self._covers.append(scrim)
                scrim = None
            if not shows and child.clickable and child.box.area >= _SCRIM_AREA * window.area:
                scrim = _Cover(child.box, order, "a dialog")
            content += shows
        return content

    def _add_cover(self, box: Box, name: str) -> None:
        self._drawn += 1
        self._covers.append(_Cover(box, self._drawn, name))

    @cached_property
    def _front(self) -> "np.ndarray[tuple[int, int], np.dtype[np.int32]]":
        """For each cell, the drawing order of the foremost cover."""
        front = np.zeros((self._display.bottom // self._cell + 1, self._display.right // self._cell + 1), np.int32)
        for cover in sorted(self._covers, key=lambda cover: cover.order):
            front[self._cells(cover.box)] = cover.order
        return front

    @cached_property
    def _cover_at(self) -> dict[int, _Cover]:
        return {cover.order: cover for cover in self._covers}

    @cached_property
    def _whole_sizes(self) -> dict[tuple[str, str, int], tuple[set[int], set[int]]]:
        sizes: dict[tuple[str, str, int], tuple[set[int], set[int]]] = defaultdict(lambda: (set(), set()))
        for node in self._last_drawn:
            widths, heights = sizes[node.class_name, node.resource_id, node.depth]
            at_side, at_end = self._edges.get(node, (False, False))
            if not at_side:
                widths.add(node.box.width)
            if not at_end:
                heights.add(node.box.height)
        return sizes

    def _covered_share(self, node: Element) -> tuple[float, str]:
        if node not in self._shares:
            self._shares[node] = 0, ""
            cells = self._front[self._cells(node.box)]
            if count := np.count_nonzero(cells > self._last_drawn[node]):
                cover = self._cover_at[int(cells.max())]
                # A bare click target is often laid under the content that it stands for.
                if not (node.tappable and not node.children and node.box.contains(cover.box)):
                    self._shares[node] = count / cells.size, cover.name
        return self._shares[node]

    def _cells(self, box: Box) -> tuple[slice, slice]:
        left, top, right, bottom = (max(0, (edge + self._cell // 2) // self._cell) for edge in box)
        return slice(top, bottom), slice(left, right)


def _panel(node: Element, window: Box, content: int) -> str | None:
    """What to call a wide container that hides what lies behind it. One that is mostly empty is taken to be clear."""
    box = node.box
    if not content or not node.children or box.width < _PANEL_WIDTH * window.width:
        return None
    if box.height <= _BAR_HEIGHT * max(window.width, window.height):
        return "a bar" if box.width >= window.width - 2 * _SLACK or content >= _FILLED * box.area else None
    return "another panel" if node.clickable or content >= _FILLED * box.area else None


def _is_drawer(node: Element, content: int) -> bool:
    layout = node.parent
    if not (content and layout and layout.class_name.endswith("DrawerLayout")):
        return False
    return node.branch > 0 and layout.box.width / 3 < node.box.width < layout.box.width


def _is_dialog(window: Element, display: Box) -> bool:
    """A dialog dims the whole screen, where a menu or a tooltip covers only its own box."""
    centred = abs(window.box.left - (display.right - window.box.right)) <= display.width / 50
    large = window.box.width >= display.width / 2 and window.box.height >= display.height / 8
    return centred and large and any(node.tappable for node in window.walk())


def _overlay_box(window: Element, display: Box) -> Box:
    """A system window that spans the display is clear but for what it shows."""
    if window.box.area < display.area / 4:
        return window.box
    shown = [node.box for node in window.walk() if (node.text or node.description) and not node.box.empty]
    return reduce(Box.union, shown) if shown else Box(0, 0, 0, 0)


def _scrolls_across(scroller: Element) -> bool:
    if scroller.widget is Widget.PAGER or scroller.class_name.endswith(("HorizontalScrollView", "Gallery")):
        return True
    if scroller.widget in (Widget.SCROLL, Widget.LIST, Widget.WEB):
        return False
    boxes = [child.box for child in scroller.children if not child.box.empty]
    return len(boxes) > 1 and max(box.top for box in boxes) < min(box.bottom for box in boxes) and _in_a_row(boxes)


def _in_a_row(boxes: Sequence[Box]) -> bool:
    return max(box.left for box in boxes) >= min(box.right for box in boxes) - _SLACK
