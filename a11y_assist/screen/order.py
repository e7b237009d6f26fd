"""The order in which TalkBack visits a window's stops."""

from collections.abc import Set
from functools import reduce

from a11y_assist.screen.box import Box
from a11y_assist.screen.element import Element
from a11y_assist.screen.widgets import Widget

_FARTHEST_MOVE = 50
"""In siblings. Real wrappers pass a few; without a bound, the time could grow with the square of their number."""


def reading_order(window: Element, stops: Set[Element]) -> list[Element]:
    """Depth first in dump order, except that a wrapper sorts by where its content is."""
    ordered, _ = _visit(window, stops, in_web=False)
    return ordered


def _visit(node: Element, stops: Set[Element], in_web: bool) -> tuple[list[Element], Box]:
    ordered = [node] if node in stops else []
    children = [child for child in node.children if child.visible]
    if not children:
        return ordered, node.box
    in_web = in_web or node.widget is Widget.WEB
    siblings = [(child.box, *_visit(child, stops, in_web)) for child in children]
    if not in_web:
        _move_wrappers(siblings)
    for _, below, _ in siblings:
        ordered += below
    if node in stops:
        return ordered, node.box
    return ordered, reduce(Box.union, (effective for _, _, effective in siblings)).intersection(node.box)


def _move_wrappers(siblings: list[tuple[Box, list[Element], Box]]) -> None:
    for start in range(len(siblings) - 2, -1, -1):
        real, _, effective = siblings[start]
        if real == effective:
            continue
        for place in range(start, min(start + _FARTHEST_MOVE, len(siblings) - 1)):
            next_real, _, next_effective = siblings[place + 1]
            if not (_before(next_effective, effective) and _before(real, next_real)):
                break
            siblings[place], siblings[place + 1] = siblings[place + 1], siblings[place]


def _before(one: Box, other: Box) -> bool:
    if one.bottom <= other.top or other.bottom <= one.top:
        return one.top < other.top
    return (one.left, one.top, -one.height, -one.width) < (other.left, other.top, -other.height, -other.width)
