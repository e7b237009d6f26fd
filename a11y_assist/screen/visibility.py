"""What is cut by a scroller, or covered by something drawn later.

Windows, drawers and scrims are surely in front. Of other views a dump does not say which are opaque, so wide ones
with content are taken to be, unless the screenshot shows what is behind them.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from PIL import Image

from a11y_assist.screen.box import Box
from a11y_assist.screen.element import Element
from a11y_assist.screen.keyboard import find_keyboard
from a11y_assist.screen.layers import Cover, Layer
from a11y_assist.screen.screenshot import colour_range
from a11y_assist.screen.widgets import IMAGES, TOGGLES, Widget
from a11y_assist.screen.windows import Windows, overlay_box, painted_box

# Shares of a node's area.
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


class Cut(NamedTuple):
    """Which of a node's sides may be shorter in the dump than in the app."""

    width: bool
    height: bool


class Visibility:
    def __init__(self, windows: Windows, display: Box, image: Image.Image | None, masked: Sequence[Box]) -> None:
        self._display, self._image = display, image
        self._last_drawn: dict[Element, int] = {}
        self._edges: dict[Element, Cut] = {}
        self._shares: dict[Element, tuple[float, str]] = {}
        self._drawn = 0
        self._opaque, self._panels, self._content, self._masks = (Layer(display) for _ in range(4))
        for window in windows.app:
            if window is not windows.app[0]:
                self._add_window(display if _is_dialog(window, display) else window.box, "a dialog")
            self._survey(window, window.box, None, None)
        for window in windows.others:
            self._add_window(overlay_box(window, display), "a system bar or another app")
        for box in self._keyboards(windows):
            self._add_window(box, "the keyboard")
        for box in masked:
            self._masks.add(Cover(box, 1, "a mask"))

    def hidden(self, node: Element) -> str | None:
        """Why a user cannot see most of this node, such as "covered by the keyboard"; None if they can."""
        shown = node.box.intersection(self._display)
        if node not in self._last_drawn or min(shown.width, shown.height) <= _SLIVER:
            return "off the screen, or too thin to see"
        share, name = self._covered_share(node)
        return f"covered by {name}" if share >= _COVERED else None

    def cut(self, node: Element) -> Cut:
        """At a scroller's edge a node counts as cut, unless its shape or a twin clear of the edge shows it whole."""
        edges, box = self._edges.get(node), node.box
        if not edges:
            return Cut(False, False)
        if node.widget in IMAGES | TOGGLES and edges.width != edges.height:
            cut_side, other_side = (box.width, box.height) if edges.width else (box.height, box.width)
            if other_side - _SLACK <= cut_side <= _ICON_ASPECT * other_side:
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
        if self._masks.over(node.box, 0)[0] >= _TOUCHED:
            return "masked, as it could show a password"
        return "cut by a scroller" if any(self.cut(node)) else None

    def shows(self, node: Element, part: Box) -> bool:
        """Whether nothing may lie over this part of a node that is not hidden."""
        order = self._last_drawn[node]
        share, panel = self._panels.over(part, order)
        return not self._opaque.over(part, order)[0] and not (share and panel and not self._shows_through(node, panel))

    def in_front_of(self, node: Element) -> list[Element]:
        """What is in a node that is not hidden, and what is drawn after it."""
        order, ancestors = self._last_drawn[node], set(node.ancestors())
        later = [other for other, drawn in self._last_drawn.items() if drawn > order and other not in ancestors]
        return [*(inner for inner in node.walk() if inner is not node and inner.visible), *later]

    def is_app_showing(self, box: Box) -> bool:
        """Whether most of a box shows the app: no system window, keyboard or mask."""
        above_app = max(self._last_drawn.values(), default=0)
        return self._opaque.over(box, above_app)[0] + self._masks.over(box, 0)[0] < _COVERED

    def _survey(self, node: Element, window: Box, across: Box | None, down: Box | None) -> int:
        """Numbers nodes in drawing order, and notes covers and edges. Returns the area that surely shows content."""
        if not node.visible:
            return 0
        box = node.box
        self._drawn += 1
        order = self._drawn
        if down and node.children and _TOOLBAR.search(node.resource_id):  # pinned, though its layout scrolls
            down = None
        at_side = across is not None and (box.left <= across.left + _SLACK or box.right >= across.right - _SLACK)
        at_end = down is not None and (box.top <= down.top + _SLACK or box.bottom >= down.bottom - _SLACK)
        if at_side or at_end:
            self._edges[node] = Cut(at_side, at_end)
        content = 0
        if node.children:
            if node.scrollable or node.widget is Widget.WEB:
                across, down = (box, down) if _scrolls_across(node) else (across, box)
            content = self._survey_children(node, window, across, down)
            if node.parent and len(node.parent.children) > 1 and (name := _panel(node, window, content)):
                self._panels.add(Cover(box, order, name))
        elif _is_content(node, window):
            content = box.area
            self._content.add(Cover(box, order, ""))
        self._last_drawn[node] = self._drawn
        return min(content, box.area)

    def _survey_children(self, node: Element, window: Box, across: Box | None, down: Box | None) -> int:
        children, drawer = node.children, None
        if len(children) > 1:
            if all(child.drawing_order for child in children):
                children = sorted(children, key=lambda child: child.drawing_order)
            if drawer := _open_drawer(node, window):
                children = sorted(children, key=lambda child: child is drawer)
        content, scrim = 0, None
        for child in children:
            order = self._drawn + 1
            shows = self._survey(child, window, across, down)
            if child is drawer and shows:  # it dims all that it does not cover
                self._opaque.add(Cover(node.box, order, "a drawer"))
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
        typing = any(node.widget is Widget.FIELD for node in self._last_drawn)
        found = find_keyboard(self._image) if typing and self._image else None
        return [found] if found else []

    def _add_window(self, box: Box, name: str) -> None:
        self._drawn += 1
        self._opaque.add(Cover(box, self._drawn, name))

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
            share, cover = self._opaque.over(node.box, self._last_drawn[node])
            if share < _COVERED:
                panel_share, panel = self._panels.over(node.box, self._last_drawn[node])
                if panel and panel_share >= max(share, _TOUCHED) and not self._shows_through(node, panel):
                    share, cover = panel_share, panel
            self._shares[node] = share, cover.name if cover else ""
        return self._shares[node]

    def _shows_through(self, node: Element, panel: Cover) -> bool:
        box = node.box.intersection(self._display)
        if node.tappable and node.box.contains(panel.box) and box.area < _PAGE_AREA * self._display.area:
            return True  # a click target is often laid under the content that it stands for
        if self._image is None or self._content.over(box, self._last_drawn[node])[0] >= _TOUCHED:
            return False
        # Nothing in front draws here, so what is drawn here is the node's own.
        under = box.intersection(panel.box)
        across, down = under.width // 4, under.height // 4
        middle = Box(under.left + across, under.top + down, under.right - across, under.bottom - down)
        return not middle.empty and colour_range(self._image, middle) > _DRAWN_RANGE


def _is_content(leaf: Element, window: Box) -> bool:
    """Not a backdrop or a scrim, which a dump without drawing order may list after what is drawn on it."""
    if leaf.widget in IMAGES:
        return leaf.tappable or bool(leaf.description) or leaf.box.width < window.width
    if leaf.text or leaf.widget is Widget.FIELD:
        return True
    return bool(leaf.description) and leaf.box.area < _SCRIM_AREA * window.area


def _panel(node: Element, window: Box, content: int) -> str | None:
    """What to call a wide container that hides what lies behind it. One that is mostly empty is taken to be clear."""
    box = node.box
    if not content or box.width < _PANEL_WIDTH * window.width:
        return None
    if box.height <= _BAR_HEIGHT * max(window.width, window.height):
        return "a bar" if box.width >= window.width - 2 * _SLACK or content >= _FILLED * box.area else None
    return "another panel" if node.clickable or content >= _FILLED * box.area else None


def _open_drawer(layout: Element, window: Box) -> Element | None:
    """A child as tall as its layout, at one side of it, over the rest. Many drawer layouts report a plain class."""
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
    """A dialog or a bottom sheet, as against a page or a toolbar that follows a clickable backdrop."""
    return box.width >= _PANEL_WIDTH * scrim.width and box.top > scrim.top and box.height > _BAR_HEIGHT * scrim.height


def _is_dialog(window: Element, display: Box) -> bool:
    """A dialog dims the whole screen, where a menu or a tooltip covers only its own box."""
    centred = abs(window.box.left - (display.right - window.box.right)) <= display.width / 50
    large = window.box.width >= display.width / 2 and window.box.height >= display.height / 8
    return centred and large and any(node.tappable for node in window.walk())


def _scrolls_across(scroller: Element) -> bool:
    if scroller.widget is Widget.PAGER or scroller.class_name.endswith(("HorizontalScrollView", "Gallery")):
        return True
    if scroller.widget in (Widget.SCROLL, Widget.LIST, Widget.WEB):
        return False
    boxes = [child.box for child in scroller.children if not child.box.empty]
    return len(boxes) > 1 and max(box.top for box in boxes) < min(box.bottom for box in boxes) and _in_a_row(boxes)


def _in_a_row(boxes: Sequence[Box]) -> bool:
    return max(box.left for box in boxes) >= min(box.right for box in boxes) - _SLACK
