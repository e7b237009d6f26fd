"""Paints over the pixels that could show a password."""

from collections.abc import Iterator, Sequence
from itertools import islice

from PIL import Image

from a11y_assist.screen.box import Box
from a11y_assist.screen.element import Element
from a11y_assist.screen.windows import Windows, painted_box

MASK_COLOUR = (128, 128, 128)
_KEYBOARD_SHARE = 0.55
_NEAR = 8
"""How many nodes around a field are searched for its button."""


def private_boxes(windows: Windows, display: Box, margin: int = 0) -> tuple[Box, ...]:
    """`margin` is how far the picture may be out of line with the bounds."""
    roots = (*windows.app, *windows.others)
    private = [node for root in roots for node in root.walk() if node.secret or node.shows_secret]
    boxes = [node.box if node.shows_secret else _without_button(node) for node in private]
    boxes += [painted_box(keyboard) for keyboard in windows.keyboards]
    if not windows.keyboards and not windows.others:
        boxes += [_unlisted_keyboard(node, display) for node in private if node.secret and node.focused]
    shown = (box.grown(margin).intersection(display) for box in boxes if not box.empty)
    return tuple(dict.fromkeys(box for box in shown if not box.empty))


def _unlisted_keyboard(field: Element, display: Box) -> Box:
    """A one-window dump leaves the keyboard out, though the picture shows it, with its key previews."""
    if display.width > display.height:  # it may fill the display, with its own copy of the field at the top
        return display if field.text_withheld else display._replace(top=field.box.bottom)
    return display._replace(top=max(round(display.bottom * (1 - _KEYBOARD_SHARE)), field.box.bottom))


def _without_button(field: Element) -> Box:
    """The field, less a "Show password" button at its end, which may need a label."""
    box = field.box
    ends = [
        node.box.left
        for node in _neighbours(field)
        if node.clickable and node.box.left > box.right - box.width / 3 and not node.box.intersection(box).empty
    ]
    return box._replace(right=min(ends, default=box.right))


def _neighbours(field: Element) -> Iterator[Element]:
    for node in (field, field.parent):
        if node and node.parent:
            for sibling in node.parent.children[max(0, node.branch - 1) : node.branch + _NEAR]:
                yield from islice(sibling.walk(), _NEAR)


def paint_over(image: Image.Image, boxes: Sequence[Box]) -> None:
    for box in boxes:
        image.paste(MASK_COLOUR, box)
