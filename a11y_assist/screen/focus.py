"""Works out where a screen reader stops, and in what order, after TalkBack and the Accessibility Test Framework."""

from collections.abc import Set
from functools import reduce

from a11y_assist.screen.box import Box
from a11y_assist.screen.element import RANGES, SCROLLERS, TEXT_VIEWS, Element, Widget

_ALWAYS_IMPORTANT = TEXT_VIEWS | RANGES | {Widget.LIST, Widget.GRID, Widget.SPINNER, Widget.WEB}

_FARTHEST_MOVE = 50
"""In siblings. Real wrappers pass a few; without a bound, the time could grow with the square of their number."""


def has_text(element: Element) -> bool:
    return bool(element.text or element.description or element.hint or element.text_withheld)


def is_important(element: Element) -> bool:
    """Tells whether an element is important for accessibility: as reported, or as Android infers for `auto`."""
    if element.important is not None:
        return element.important
    return (
        element.actionable
        or has_text(element)
        or element.checkable
        or element.scrollable
        or element.widget in _ALWAYS_IMPORTANT
        or element.parent is None
    )


class Focus:
    """The stops of one window, and its candidates: the nodes that speak for themselves, not through a parent."""

    def __init__(self, window: Element) -> None:
        self.candidates: set[Element] = set()
        self.stops: set[Element] = set()
        self._window = window
        self._scan(window, in_scroller=False)
        self._add_loose_text(window)

    def _scan(self, element: Element, in_scroller: bool) -> tuple[bool, bool, bool]:
        """Tells whether the subtree speaks for its parent, holds an important node, and holds a candidate."""
        if not element.visible:
            return False, False, False
        important = is_important(element)
        scrolls = (element.scrollable or element.widget in SCROLLERS) and element.widget is not Widget.SPINNER
        speaking = important and (has_text(element) or element.checkable)
        important_below = candidate_below = False
        for child in element.children:
            speaks, holds_important, holds_candidate = self._scan(child, scrolls if important else in_scroller)
            speaking |= speaks
            important_below |= holds_important
            candidate_below |= holds_candidate
        candidate = important and (element.actionable or (speaking and in_scroller))
        if candidate:
            self.candidates.add(element)
            # The last case is how Compose builds an icon button: a click around silent children.
            if speaking or not important_below or (element.clickable and not candidate_below):
                self._add(element)
        return speaking and not candidate, important or important_below, candidate or candidate_below

    def _add_loose_text(self, element: Element) -> None:
        if not element.visible or element in self.candidates:
            return
        if (has_text(element) or element.checkable or element.range_value) and is_important(element):
            self._add(element)
        for child in element.children:
            self._add_loose_text(child)

    def _add(self, element: Element) -> None:
        backdrop = bool(element.children) and not element.actionable and element.box == self._window.box
        if not element.box.empty and not (backdrop and element not in self.candidates):
            self.stops.add(element)


def reading_order(window: Element, stops: Set[Element], *, rtl: bool) -> list[Element]:
    """Orders stops depth first in dump order, except that a wrapper sorts by where its content is."""
    ordered, _ = _visit(window, stops, rtl, in_web=False)
    return ordered


def _visit(element: Element, stops: Set[Element], rtl: bool, in_web: bool) -> tuple[list[Element], Box]:
    ordered = [element] if element in stops else []
    children = [child for child in element.children if child.visible]
    if not children:
        return ordered, element.box
    in_web = in_web or element.widget is Widget.WEB
    siblings = [(child.box, *_visit(child, stops, rtl, in_web)) for child in children]
    if not in_web:
        _move_wrappers(siblings, rtl)
    for _, below, _ in siblings:
        ordered += below
    if element in stops:
        return ordered, element.box
    return ordered, reduce(Box.union, (effective for _, _, effective in siblings)).intersection(element.box)


def _move_wrappers(siblings: list[tuple[Box, list[Element], Box]], rtl: bool) -> None:
    for start in range(len(siblings) - 2, -1, -1):
        real, _, effective = siblings[start]
        if real == effective:
            continue
        for index in range(start, min(start + _FARTHEST_MOVE, len(siblings) - 1)):
            next_real, _, next_effective = siblings[index + 1]
            if not (_before(next_effective, effective, rtl) and _before(real, next_real, rtl)):
                break
            siblings[index], siblings[index + 1] = siblings[index + 1], siblings[index]


def _before(one: Box, other: Box, rtl: bool) -> bool:
    if one.bottom <= other.top or other.bottom <= one.top:
        return one.top < other.top
    if rtl:
        one, other = one.mirrored(), other.mirrored()
    return (one.left, one.top, -one.height, -one.width) < (other.left, other.top, -other.height, -other.width)
