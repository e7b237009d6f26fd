"""What is cut by a scroller, or covered by something drawn later.

Windows, drawers and scrims are surely in front. Of other views a dump does not say which are opaque, so wide ones
with content are taken to be, unless the screenshot shows what is behind them.
"""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from a11y_assist.screen.box import Box
from a11y_assist.screen.clipping import Clip
from a11y_assist.screen.element import IMAGES, TOGGLES, Element, Widget
from a11y_assist.screen.screenshot import colour_range, find_keyboard
from a11y_assist.screen.windows import Windows, overlay_box, painted_box

_CELLS = 200
"""Along the display's longer side."""

# All set by judgement; docs/accuracy.md has the share of real findings that they give. Shares of an element's area:
_COVERED = 0.5
_TOUCHED = 0.15
_FILLED = 0.25
# Shares of the window.
_PANEL_WIDTH = 0.5
_BAR_HEIGHT = 0.15
_DRAWER_HEIGHT = 0.9
_SCRIM_AREA = 0.6
_PAGE_AREA = 0.3
# Pixels.
_SLACK = 1
_SLIVER = 2

_ICON_ASPECT = 1.5
_DRAWN_RANGE = 60
_TOOLBAR = re.compile(r"tool_?bar|action_?bar(?!_root)|app_?bar", re.IGNORECASE)


class Cover(NamedTuple):
    box: Box
    order: int
    """Higher is drawn later. Above 0."""
    name: str


class Layer:
    """A coarse grid of covers, which spares comparing every pair of elements. Add all before the first question."""

    def __init__(self, display: Box) -> None:
        self._display = display
        self._cell = max(1, math.ceil(max(display.width, display.height) / _CELLS))
        self._covers: list[Cover] = []

    def add(self, cover: Cover) -> None:
        self._covers.append(cover)

    def over(self, box: Box, order: int) -> tuple[float, Cover | None]:
        """Returns the share of `box` that is behind covers drawn after `order`, and the foremost of them."""
        if not self._covers:
            return 0, None
        cells = self._foremost[self._cells(box)]
        count = np.count_nonzero(cells > order)
        return (int(count) / cells.size, self._by_order[int(cells.max())]) if count else (0, None)

    @cached_property
    def _by_order(self) -> dict[int, Cover]:
        return {cover.order: cover for cover in self._covers}

    @cached_property
    def _foremost(self) -> NDArray[np.int32]:
        grid = np.zeros((self._display.height // self._cell + 1, self._display.width // self._cell + 1), np.int32)
        for cover in sorted(self._covers, key=lambda cover: cover.order):
            grid[self._cells(cover.box)] = cover.order
        return grid

    def _cells(self, box: Box) -> tuple[slice, slice]:
        left, top, right, bottom = (max(0, (edge + self._cell // 2) // self._cell) for edge in box)
        return slice(top, bottom), slice(left, right)


class Cut(NamedTuple):
    """Which of a node's sides may be shorter in the dump than in the app."""

    width: bool
    height: bool


_WHOLE = Cut(False, False)


class Visibility:
    def __init__(
        self, windows: Windows, display: Box, image: Image.Image | None, masked: Sequence[Box], clip: Clip
    ) -> None:
        self._display, self._image, self._clip = display, image, clip
        self._last_drawn: dict[Element, int] = {}
        self._edges: dict[Element, Cut] = {}
        self._shares: dict[Element, tuple[float, str]] = {}
        self._drawn = 0
        self._opaque, self._panels, self._content, self._masks = (Layer(display) for _ in range(4))
        for window in windows.app:
            if window is not windows.app[0]:
                self._add_window(display if is_dialog(window, display) else window.box, "a dialog")
            self._scan(window, window.box, None, None)
        for window in windows.others:
            self._add_window(overlay_box(window, display), "a system bar or another app")
        for box in self._keyboards(windows):
            self._add_window(box, "the keyboard")
        for box in masked:
            self._masks.add(Cover(box, 1, "a mask"))

    def hidden(self, element: Element) -> str | None:
        """Returns why a user cannot see most of this node, such as "covered by the keyboard"; None if they can."""
        shown = element.box.intersection(self._display)
        if element not in self._last_drawn or min(shown.width, shown.height) <= _SLIVER:
            return "off the screen, or too thin to see"
        share, name = self._covered_share(element)
        return f"covered by {name}" if share >= _COVERED else None

    def cut(self, element: Element) -> Cut:
        """Tells which sides are cut, by a scroller or by the end of a clipped dump."""
        at_side, at_end = self._edges.get(element, (False, False))
        at_side, at_end = (
            at_side or element.box.right == self._clip.right,
            at_end or element.box.bottom == self._clip.bottom,
        )
        return self._cut(element, Cut(at_side, at_end)) if at_side or at_end else _WHOLE

    def cut_by_scroller(self, element: Element) -> bool:
        """Tells whether some of its children may be missing. A clipped dump keeps them, with empty bounds."""
        return element in self._edges and any(self._cut(element, self._edges[element]))

    def _cut(self, element: Element, edges: Cut) -> Cut:
        """An icon's shape, or a like element clear of the edge, shows that an element at an edge is whole."""
        box = element.box
        if element.widget in IMAGES | TOGGLES and edges.width != edges.height:
            cut_side, other_side = (box.width, box.height) if edges.width else (box.height, box.width)
            if other_side - _SLACK <= cut_side <= _ICON_ASPECT * other_side:
                return _WHOLE
        widths, heights = self._whole_sizes[element.class_name, element.resource_id, element.depth]
        return Cut(edges.width and box.width not in widths, edges.height and box.height not in heights)

    def obscured(self, element: Element) -> str | None:
        """Returns why the pixels in an element's box may not be its own, or all of it; None if they can be trusted."""
        if reason := self.hidden(element):
            return reason
        share, name = self._covered_share(element)
        if share >= _TOUCHED:
            return f"partly covered by {name}"
        if self._masks.over(element.box, 0)[0] >= _TOUCHED:
            return "masked, as it could show a password"
        if not any(self.cut(element)):
            return None
        return "cut by a scroller" if self.cut_by_scroller(element) else "cut where the dump ends"

    def shows(self, element: Element, part: Box) -> bool:
        """Tells whether nothing may lie over this part of a node that is not hidden."""
        order = self._last_drawn[element]
        share, panel = self._panels.over(part, order)
        return not self._opaque.over(part, order)[0] and not (
            share and panel and not self._shows_through(element, panel)
        )

    def in_front_of(self, element: Element) -> list[Element]:
        """Returns what is in a node that is not hidden, and what is drawn after it."""
        order, ancestors = self._last_drawn[element], set(element.ancestors())
        later = [other for other, drawn in self._last_drawn.items() if drawn > order and other not in ancestors]
        return [*(inner for inner in element.walk() if inner is not element and inner.visible), *later]

    def is_app_showing(self, box: Box) -> bool:
        """Tells whether most of a box shows the app: no system window, keyboard or mask."""
        above_app = max(self._last_drawn.values(), default=0)
        return self._opaque.over(box, above_app)[0] + self._masks.over(box, 0)[0] < _COVERED

    def _scan(self, element: Element, window: Box, across: Box | None, down: Box | None) -> int:
        """Numbers nodes in drawing order, and notes covers and edges. Returns the area that surely shows content."""
        if not element.visible:
            return 0
        box = element.box
        self._drawn += 1
        order = self._drawn
        if down and element.children and _TOOLBAR.search(element.resource_id):  # pinned, though its layout scrolls
            down = None
        at_side = across is not None and (box.left <= across.left + _SLACK or box.right >= across.right - _SLACK)
        at_end = down is not None and (box.top <= down.top + _SLACK or box.bottom >= down.bottom - _SLACK)
        if at_side or at_end:
            self._edges[element] = Cut(at_side, at_end)
        content = 0
        if element.children:
            if element.scrollable or element.widget is Widget.WEB:
                across, down = (box, down) if _scrolls_across(element) else (across, box)
            content = self._scan_children(element, window, across, down)
            if element.parent and len(element.parent.children) > 1 and (name := _panel(element, window, content)):
                self._panels.add(Cover(box, order, name))
        elif _is_content(element, window):
            content = box.area
            self._content.add(Cover(box, order, ""))
        self._last_drawn[element] = self._drawn
        return min(content, box.area)

    def _scan_children(self, element: Element, window: Box, across: Box | None, down: Box | None) -> int:
        children, drawer = element.children, None
        if len(children) > 1:
            if all(child.drawing_order for child in children):
                children = sorted(children, key=lambda child: child.drawing_order)
            if drawer := _open_drawer(element, window):
                children = sorted(children, key=lambda child: child is drawer)
        content, scrim = 0, None
        for child in children:
            order = self._drawn + 1
            shows = self._scan(child, window, across, down)
            if child is drawer and shows:  # it dims all that it does not cover
                self._opaque.add(Cover(element.box, order, "a drawer"))
            elif scrim and shows and _is_sheet(child.box, scrim.box):
                self._opaque.add(scrim)
                scrim = None
            if not shows and child.clickable and child.box.area >= _SCRIM_AREA * window.area:
                scrim = Cover(child.box, order, "a dialog")
            content += shows
        return content

    def _keyboards(self, windows: Windows) -> list[Box]:
        if windows.keyboards or windows.others:
            return [painted_box(window) for window in windows.keyboards]
        typing = any(element.widget is Widget.FIELD for element in self._last_drawn)
        found = find_keyboard(self._image) if typing and self._image else None
        return [found] if found else []

    def _add_window(self, box: Box, name: str) -> None:
        self._drawn += 1
        self._opaque.add(Cover(box, self._drawn, name))

    @cached_property
    def _whole_sizes(self) -> dict[tuple[str, str, int], tuple[set[int], set[int]]]:
        sizes: dict[tuple[str, str, int], tuple[set[int], set[int]]] = defaultdict(lambda: (set(), set()))
        for element in self._last_drawn:
            widths, heights = sizes[element.class_name, element.resource_id, element.depth]
            at_side, at_end = self._edges.get(element, (False, False))
            if not at_side and element.box.right != self._clip.right:
                widths.add(element.box.width)
            if not at_end and element.box.bottom != self._clip.bottom:
                heights.add(element.box.height)
        return sizes

    def _covered_share(self, element: Element) -> tuple[float, str]:
        if element not in self._shares:
            share, cover = self._opaque.over(element.box, self._last_drawn[element])
            if share < _COVERED:
                panel_share, panel = self._panels.over(element.box, self._last_drawn[element])
                if panel and panel_share >= max(share, _TOUCHED) and not self._shows_through(element, panel):
                    share, cover = panel_share, panel
            self._shares[element] = share, cover.name if cover else ""
        return self._shares[element]

    def _shows_through(self, element: Element, panel: Cover) -> bool:
        box = element.box.intersection(self._display)
        if element.tappable and element.box.contains(panel.box) and box.area < _PAGE_AREA * self._display.area:
            return True  # a click target is often laid under the content that it stands for
        if self._image is None or self._content.over(box, self._last_drawn[element])[0] >= _TOUCHED:
            return False
        # Nothing in front draws here, so what is drawn here is the node's own.
        under = box.intersection(panel.box)
        across, down = under.width // 4, under.height // 4
        middle = Box(under.left + across, under.top + down, under.right - across, under.bottom - down)
        return not middle.empty and colour_range(self._image, middle) > _DRAWN_RANGE


def _is_content(leaf: Element, window: Box) -> bool:
    """Tells content from a backdrop or a scrim, which a dump may list after what is drawn on it."""
    if leaf.widget in IMAGES:
        return leaf.tappable or bool(leaf.description) or leaf.box.width < window.width
    if leaf.text or leaf.widget is Widget.FIELD:
        return True
    return bool(leaf.description) and leaf.box.area < _SCRIM_AREA * window.area


def _panel(element: Element, window: Box, content: int) -> str | None:
    """Names a wide container that hides what lies behind it. One that is mostly empty is taken to be clear."""
    box = element.box
    if not content or box.width < _PANEL_WIDTH * window.width:
        return None
    if box.height <= _BAR_HEIGHT * max(window.width, window.height):
        return "a bar" if box.width >= window.width - 2 * _SLACK or content >= _FILLED * box.area else None
    return "another panel" if element.clickable or content >= _FILLED * box.area else None


def _open_drawer(layout: Element, window: Box) -> Element | None:
    """Finds a child as tall as its layout, at one side, over the rest. Many drawer layouts report a plain class."""
    box = layout.box
    if box.area < _SCRIM_AREA * window.area:
        return None
    named = "drawer" in f"{layout.class_name} {layout.id_name}".lower()
    over_page = len(layout.children) == 2 and any(child.box == box and child.children for child in layout.children)
    if not (named or over_page):
        return None
    narrowest = box.width / 4 if named and over_page else box.width / 2
    for child in reversed(layout.children):
        at_one_side = (child.box.left <= box.left) != (child.box.right >= box.right)
        tall = child.box.height >= _DRAWER_HEIGHT * box.height
        if child.visible and child.children and at_one_side and tall and child.box.width > narrowest:
            return child
    return None


def _is_sheet(box: Box, scrim: Box) -> bool:
    """Tells a dialog or a bottom sheet from a page or a toolbar that follows a clickable backdrop."""
    return box.width >= _PANEL_WIDTH * scrim.width and box.top > scrim.top and box.height > _BAR_HEIGHT * scrim.height


def is_dialog(window: Element, display: Box) -> bool:
    """Tells a dialog, which dims the whole screen, from a menu or a tooltip, which covers only its own box."""
    centred = abs(window.box.left - (display.right - window.box.right)) <= display.width / 50
    large = window.box.width >= display.width / 2 and window.box.height >= display.height / 8
    return centred and large and any(element.tappable for element in window.walk())


def _scrolls_across(scroller: Element) -> bool:
    if scroller.widget is Widget.PAGER or scroller.class_name.endswith(("HorizontalScrollView", "Gallery")):
        return True
    if scroller.widget in (Widget.SCROLL, Widget.LIST, Widget.WEB):
        return False
    boxes = [child.box for child in scroller.children if not child.box.empty]
    return len(boxes) > 1 and max(box.top for box in boxes) < min(box.bottom for box in boxes) and _in_a_row(boxes)


def _in_a_row(boxes: Sequence[Box]) -> bool:
    return max(box.left for box in boxes) >= min(box.right for box in boxes) - _SLACK
