"""A screen as the model sees it: one Node for each view that matters."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntFlag, auto
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from a11y_assist.inference.crops import cut_crop
from a11y_assist.language.words import id_words, spoken
from a11y_assist.screen import Box, Element, Screen, Widget
from a11y_assist.screen.element import IMAGES, TOGGLES
from a11y_assist.screen.speech import own_text

# The model was trained with these values, which were set by judgement.
ID_WORDS = 6
NO_CROP = -1
NOT_IN_TREE = -1
WIDGET_NUMBERS = {widget: number for number, widget in enumerate(Widget)}
_LONGEST_TEXT = 200
_NEAREST = 6
_LARGEST_ICON = 0.35


class Trait(IntFlag):
    TAPPABLE = auto()
    CHECKABLE = auto()
    CHECKED = auto()
    SELECTED = auto()
    SECRET = auto()
    STOP = auto()
    INSIDE_STOP = auto()
    SUBJECT = auto()
    """The model is asked to name it."""
    ANSWER = auto()
    """Its description names a subject, so the model does not get to read it."""


class Node(NamedTuple):
    """Gives a VH token if it is in the tree, an IMG token if it has a crop, and an OCR token if it has `ocr`."""

    box: tuple[float, float, float, float]
    """As shares of the display."""
    path: tuple[int, ...] = ()
    """The branch taken at each fork, from the root down."""
    widget: int = NOT_IN_TREE
    traits: int = 0
    text: str = ""
    description: str = ""
    id_words: tuple[str, ...] = ()
    ocr: str = ""
    crop: int = NO_CROP
    """An index into whichever store of pictures goes with the nodes."""
    inner_id_words: tuple[str, ...] = ()
    """For a subject, the id of the first view inside it that has one of its own."""
    outer_id_words: tuple[str, ...] = ()
    """For a subject, the id of the nearest container."""


def relative_box(box: Box, display: Box) -> tuple[float, float, float, float]:
    width, height = max(1, display.width), max(1, display.height)
    left, top, right, bottom = (
        min(1.0, max(0.0, edge)) for edge in (box[0] / width, box[1] / height, box[2] / width, box[3] / height)
    )
    return left, top, max(left, right), max(top, bottom)


def screen_nodes(screen: Screen, inner_pictures: bool = False) -> dict[Element, Node]:
    """Leaves, stops and views with text, in dump order and without crops.

    Subjects are the nameless stops, and the pictures and textless controls whatever their label. Pictures inside a
    stop cost time and need no name, so they are subjects only with `inner_pictures`.
    """
    builder = _NodeBuilder(screen, inner_pictures)
    return {
        element: node
        for index, root in enumerate(screen.windows.app)
        for element, node in builder.visit(root, (index,))
    }


class _NodeBuilder:
    def __init__(self, screen: Screen, inner_pictures: bool) -> None:
        self._display = screen.display
        self._labels = {stop.element: stop.label for stop in screen.stops}
        self._inner_pictures = inner_pictures
        self._wordy: set[Element] = set()
        for element in reversed(screen.elements):
            if element in self._wordy or element.hint or own_text(element):
                self._wordy.update((element, element.parent or element))

    def visit(
        self, element: Element, path: tuple[int, ...], in_stop: bool = False, in_subject: bool = False
    ) -> Iterator[tuple[Element, Node]]:
        if not element.visible:
            return
        is_stop = element in self._labels
        in_subject = in_subject and not is_stop
        subject = not in_subject and not element.box.empty and self._is_subject(element, is_stop, in_stop)
        if not element.box.empty and (is_stop or not element.children or element.text or element.description):
            roles = [is_stop, in_stop and not is_stop, subject, subject or in_subject]
            node = self._node(element, path, roles)
            yield element, _with_ids_around(node, element) if subject else node
        forks = len(element.children) > 1  # wrappers say nothing of the layout
        for child in element.children:
            child_path = (*path, child.branch) if forks else path
            yield from self.visit(child, child_path, in_stop or is_stop, in_subject or subject)

    def _is_subject(self, element: Element, is_stop: bool, in_stop: bool) -> bool:
        if is_stop and not self._labels[element]:
            return True
        if element in self._wordy or element.widget is Widget.FIELD:
            return False
        pictorial = element.widget in IMAGES or element.widget in TOGGLES
        if not is_stop:
            return pictorial and (self._inner_pictures or not in_stop)
        small = max(element.box.width, element.box.height) < _LARGEST_ICON * min(self._display[2:])
        return pictorial or (small and element.actionable)

    def _node(self, element: Element, path: tuple[int, ...], roles: list[bool]) -> Node:
        states = [element.tappable, element.checkable, element.checked, element.selected, element.secret, *roles]
        # What a user typed names nothing.
        text = element.hint if element.widget is Widget.FIELD else own_text(element) and element.text
        resource_id = element.resource_id or (element.children[0].resource_id if len(element.children) == 1 else "")
        return Node(
            box=relative_box(element.box, self._display),
            path=path,
            widget=WIDGET_NUMBERS[element.widget],
            traits=sum(state << bit for bit, state in enumerate(states)),
            text=_first_line(text),
            description=_first_line(element.description),
            id_words=id_words(resource_id)[-ID_WORDS:],
        )


def _with_ids_around(node: Node, element: Element) -> Node:
    inner = (id_words(it.resource_id)[-ID_WORDS:] for it in islice(element.walk(), _NEAREST))
    outer = (id_words(it.resource_id)[-ID_WORDS:] for it in islice(element.ancestors(), _NEAREST // 2))
    return node._replace(
        inner_id_words=next((words for words in inner if words and words != node.id_words), ()),
        outer_id_words=next(filter(None, outer), ()),
    )


def _first_line(text: str) -> str:
    return text and spoken(text.lstrip()[:_LONGEST_TEXT].partition("\n")[0])


@dataclass(frozen=True)
class ModelInput:
    elements: list[Element]
    nodes: list[Node]
    """In step with `elements`."""
    crops: list[NDArray[np.uint8]]
    rtl: bool
    blank: set[int]
    """The indices of nodes whose crop shows nothing."""

    @property
    def ltr_nodes(self) -> list[Node]:
        """The nodes as a left-to-right layout would have them, which is all that the model was trained on."""
        return [node._replace(box=mirrored(node.box)) for node in self.nodes] if self.rtl else self.nodes


def mirrored(box: tuple[float, float, float, float]) -> tuple[float, float, float, float]:
    left, top, right, bottom = box
    return 1 - right, top, 1 - left, bottom


def model_input_of(screen: Screen, crop_side: int, inner_pictures: bool = False) -> ModelInput:
    found = screen_nodes(screen, inner_pictures)
    inputs = ModelInput(list(found), list(found.values()), [], screen.rtl, set())
    indices: dict[bytes, int] = {}  # the same icon on twenty rows is encoded once
    for index, (element, node) in enumerate(found.items()):
        if screen.image is None or not node.traits & Trait.SUBJECT:
            continue
        shown = element.box.intersection(screen.display)
        if shown.empty:
            continue
        crop = cut_crop(screen.image, shown, crop_side)
        number = indices.setdefault(crop.pixels.tobytes(), len(indices))
        if number == len(inputs.crops):
            inputs.crops.append(crop.pixels)
        inputs.nodes[index] = node._replace(crop=number)
        if crop.blank:
            inputs.blank.add(index)
    return inputs
