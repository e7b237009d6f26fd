"""Works out the order in which TalkBack visits a window's stops, after its `OrderedTraversalController`."""

from collections.abc import Iterator, Set
from functools import reduce
from itertools import islice

from a11y_assist.screen.box import Box
from a11y_assist.screen.element import Element, Widget

# Without these bounds, the time could grow with the square of the number of nodes.
_FARTHEST_MOVE = 50
"""In siblings. Real wrappers pass a few."""
_MOST_LINKS = 1_000
"""Compose links each stop to the next, and a screen has a few hundred at most."""

Children = dict[Element, list[Element]]


def reading_order(window: Element, stops: Set[Element], *, rtl: bool) -> list[Element]:
    """Orders stops depth first in dump order, but for wrappers, which sort by their content, and traversal links."""
    children: Children = {}
    _arrange(window, stops, rtl, children, in_web=False)
    nodes = list(_depth_first(window, children))
    if linked := [node for node in nodes if node.traversal_before or node.traversal_after]:
        tree = _LinkedTree(window, children)
        for node in islice(linked, _MOST_LINKS):
            tree.follow_link(node)
        nodes = list(_depth_first(tree.root, children))
    return [node for node in nodes if node in stops]


def _depth_first(root: Element, children: Children) -> Iterator[Element]:
    pending = [root]
    while pending:
        yield (node := pending.pop())
        if node in children:
            pending += reversed(children[node])


def _arrange(element: Element, stops: Set[Element], rtl: bool, arranged: Children, in_web: bool) -> Box:
    """Notes the order of the children in a subtree, and returns the box by which the element itself sorts."""
    children = [child for child in element.children if child.visible]
    if not children:
        return element.box
    in_web = in_web or element.widget is Widget.WEB
    siblings = [(child, _arrange(child, stops, rtl, arranged, in_web)) for child in children]
    if not in_web:
        _move_wrappers(siblings, rtl)
    arranged[element] = [child for child, _ in siblings]
    if element in stops:
        return element.box
    return reduce(Box.union, (effective for _, effective in siblings)).intersection(element.box)


def _move_wrappers(siblings: list[tuple[Element, Box]], rtl: bool) -> None:
    for start in range(len(siblings) - 2, -1, -1):
        wrapper, effective = siblings[start]
        if wrapper.box == effective:
            continue
        for index in range(start, min(start + _FARTHEST_MOVE, len(siblings) - 1)):
            following, next_effective = siblings[index + 1]
            if not (_before(next_effective, effective, rtl) and _before(wrapper.box, following.box, rtl)):
                break
            siblings[index], siblings[index + 1] = siblings[index + 1], siblings[index]


def _before(one: Box, other: Box, rtl: bool) -> bool:
    if one.bottom <= other.top or other.bottom <= one.top:
        return one.top < other.top
    if rtl:
        one, other = one.mirrored(), other.mirrored()
    return (one.left, one.top, -one.height, -one.width) < (other.left, other.top, -other.height, -other.width)


def traversal_link(element: Element, target: Element | None) -> Element | None:
    """Returns a link's target if a screen reader is told of it, which needs both ends to be important."""
    return target if target and element.important is not False and target.important is not False else None


class _LinkedTree:
    """Moves subtrees as their links ask. A move that would make a loop is left out."""

    def __init__(self, root: Element, children: Children) -> None:
        self.root, self._children = root, children
        self._parents = {child: parent for parent, below in children.items() for child in below}

    def follow_link(self, node: Element) -> None:
        before = traversal_link(node, node.traversal_before)
        target = before or traversal_link(node, node.traversal_after)
        if not target or (target not in self._parents and target is not self.root):
            return
        moved = node  # takes along those that were put before it
        while (parent := self._parents.get(moved)) and parent.traversal_before is moved:
            moved = parent
        if self._holds(moved, target):
            return
        self._children[self._parents.pop(moved)].remove(moved)
        if not before:
            self._append(target, moved)
            return
        if parent := self._parents.get(target):
            siblings = self._children[parent]
            siblings[siblings.index(target)], self._parents[moved] = moved, parent
        else:
            self.root = moved
        self._append(node, target)

    def _append(self, parent: Element, child: Element) -> None:
        self._children.setdefault(parent, []).append(child)
        self._parents[child] = parent

    def _holds(self, subtree: Element, node: Element | None) -> bool:
        while node and node is not subtree:
            node = self._parents.get(node)
        return node is subtree
