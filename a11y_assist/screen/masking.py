"""Paints over the pixels that could show a password."""

from collections.abc import Sequence

from PIL import Image

from a11y_assist.screen.box import Box
from a11y_assist.screen.element import Element
from a11y_assist.screen.windows import Windows, painted_box

MASK_COLOUR = (128, 128, 128)
_KEYBOARD_SHARE = 0.55


def private_boxes(windows: Windows, display: Box) -> tuple[Box, ...]:
    roots = (*windows.app, *windows.others)
    fields = [node for root in roots for node in root.walk() if node.secret]
    boxes = [_value_box(field) for field in fields]
    boxes += [painted_box(keyboard) for keyboard in windows.keyboards]
    if not windows.keyboards and not windows.others:
        # A one-window dump leaves the keyboard out, though the picture shows it, with its key previews.
        highest = round(display.bottom * (1 - _KEYBOARD_SHARE))
        boxes += [display._replace(top=max(highest, field.box.bottom)) for field in fields if field.focused]
    return tuple(box for box in (box.intersection(display) for box in boxes) if not box.empty)


def _value_box(field: Element) -> Box:
    """The field, less a "Show password" button at its end, which may need a label."""
    box = field.box
    if field.text_withheld and not field.shown_as_dots:  # readable text may run under the button
        return box
    family = field.parent and (field.parent.parent or field.parent)
    ends = [
        node.box.left
        for node in (family or field).walk()
        if node.clickable and node.box.left > box.right - box.width / 3 and not node.box.intersection(box).empty
    ]
    return box._replace(right=min(ends, default=box.right))


def paint_over(image: Image.Image, boxes: Sequence[Box]) -> None:
    for box in boxes:
        image.paste(MASK_COLOUR, box)
