"""Real trees with their links cut: all of a window's views, or only the lines of text that OCR finds."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from a11y_assist.inference.encoder import Encoder
from a11y_assist.inference.inputs import ID_WORDS, WIDGET_NUMBERS, Node, relative_box
from a11y_assist.inference.ranker import Arrays
from a11y_assist.inference.tree import line_nodes, node_tokens, tree_facts
from a11y_assist.language.words import id_words
from a11y_assist.ocr.engine import TextLine
from a11y_assist.ocr.reader import in_reading_order
from a11y_assist.screen import Box, Element, Screen, Widget
from a11y_assist.screen.element import IMAGES, RANGES, TEXT_VIEWS

CHILDLESS = IMAGES | RANGES | TEXT_VIEWS | {Widget.SURFACE}
_PAGE_SHARE = 0.3


class Example(NamedTuple):
    nodes: list[Node]
    arrays: Arrays
    """The head's inputs, but for the tokens."""
    fused: NDArray[np.float32]
    unfused: NDArray[np.float32]
    right: NDArray[np.bool_]
    """For each box and each other, whether that is a right parent. No parent is right where the answer is unknown."""


def of_views(screen: Screen, encoder: Encoder) -> Example | None:
    if not screen.windows.app or screen.display.empty:
        return None
    root = screen.windows.app[0]
    parent_of = dict(_links(root, root))
    views = Random(0).sample(list(parent_of), len(parent_of))  # the dump's order would settle ties
    views = [root, *sorted(views, key=lambda inputs: (-inputs.box.area, inputs.box, inputs.widget in CHILDLESS))]
    right = np.array([[parent_of.get(inputs) is other for other in views] for inputs in views])
    nodes = [
        Node(
            relative_box(inputs.box, screen.display),
            widget=WIDGET_NUMBERS[inputs.widget],
            text=inputs.text[:200],
            id_words=id_words(inputs.resource_id)[-ID_WORDS:],
        )
        for inputs in views
    ]
    return _example(nodes, right, screen.display, encoder)


def of_lines(screen: Screen, lines: Sequence[TextLine], encoder: Encoder) -> Example | None:
    lines = [lines[index] for index in in_reading_order([line.box for line in lines])]
    stops = [None, *(_stop_of(line, screen) for line in lines)]
    right = np.tril([[stop is not None and stop is other for other in stops] for stop in stops], -1)
    right[:, 0] = ~right.any(1) & np.array([stop is not None for stop in stops])
    return _example(line_nodes(lines, screen.display), right, screen.display, encoder)


def _example(nodes: list[Node], right: NDArray[np.bool_], display: Box, encoder: Encoder) -> Example | None:
    if not right.any():
        return None
    encoding = encoder.encode(nodes, [])
    fused, unfused = (node_tokens(nodes, tokens) for tokens in (encoding.fused, encoding.unfused))
    return Example(nodes, tree_facts(nodes, display), fused, unfused, right)


def _links(inputs: Element, parent: Element) -> Iterator[tuple[Element, Element]]:
    """Links each view to its parent.

    A wrapper of one child, or of its parent's very box, could not be told from what it wraps, so is passed over.
    """
    children = [child for child in inputs.children if child.visible and not child.box.empty]
    if inputs is not parent and (not children or (len(children) > 1 and inputs.box != parent.box)):
        yield inputs, parent
        parent = inputs
    for child in children:
        yield from _links(child, parent)


def _stop_of(line: TextLine, screen: Screen) -> Element | None:
    """Returns the stop that holds a line.

    None where the tree does not tell: in a picture, or in a page that is one stop only because it takes taps.
    """
    x, y = line.box.centre
    there = [stop.element for stop in screen.stops if stop.label and stop.box.contains(Box(x, y, x, y))]
    stop = min(
        (inputs for inputs in there if not screen.visibility.hidden(inputs)), key=lambda v: v.box.area, default=None
    )
    return stop if stop and (stop.text or stop.box.area < _PAGE_SHARE * screen.display.area) else None
