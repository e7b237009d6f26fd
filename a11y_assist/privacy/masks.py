"""Paints over the pixels that could show a password, and cuts out all that is not the app."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from PIL import Image

from a11y_assist.screen import Box, Element, Screen, Widget
from a11y_assist.screen.windows import Windows, overlay_box, painted_box

MASK_COLOUR = (128, 128, 128)
# Shares of the display, set by judgement to err on the large side.
_KEYBOARD_SHARE = 0.55
_NEAR = 8
"""How many nodes around a field are searched for its button."""

# Names that `sort_windows` sorts the same way again, and that tell nothing of the tester's other apps.
_KEYBOARD_PACKAGE = "inputmethod"
_OTHER_PACKAGE = "com.android.systemui"
_STATUS_BAR_SHARE = 0.07


def private_boxes(windows: Windows, display: Box, margin: int = 0) -> tuple[Box, ...]:
    """Returns the boxes to mask. `margin` is how far the picture may be out of line with the bounds."""
    roots = (*windows.app, *windows.others)
    private = [element for root in roots for element in root.walk() if element.secret or element.shows_secret]
    boxes = [element.box if element.shows_secret else _without_button(element) for element in private]
    boxes += [painted_box(keyboard) for keyboard in windows.keyboards]
    if not windows.keyboards and not windows.others:
        boxes += [_unlisted_keyboard(element, display) for element in private if element.secret and element.focused]
    shown = (box.grown(margin).intersection(display) for box in boxes if not box.empty)
    return tuple(dict.fromkeys(box for box in shown if not box.empty))


def _unlisted_keyboard(field: Element, display: Box) -> Box:
    """Returns where the keyboard may be. A one-window dump leaves it out, but the picture shows its key previews."""
    if display.width > display.height:  # it may fill the display, with its own copy of the field at the top
        return display if field.text_withheld else display._replace(top=field.box.bottom)
    return display._replace(top=max(round(display.bottom * (1 - _KEYBOARD_SHARE)), field.box.bottom))


def _without_button(field: Element) -> Box:
    """Returns the field, less a "Show password" button at its end, which may need a label."""
    box = field.box
    ends = [
        element.box.left
        for element in _neighbours(field)
        if element.clickable
        and element.box.left > box.right - box.width / 3
        and not element.box.intersection(box).empty
    ]
    return box._replace(right=min(ends, default=box.right))


def _neighbours(field: Element) -> Iterator[Element]:
    for element in (field, field.parent):
        if element and element.parent:
            for sibling in element.parent.children[max(0, element.branch - 1) : element.branch + _NEAR]:
                yield from islice(sibling.walk(), _NEAR)


def paint_over(image: Image.Image, boxes: Sequence[Box]) -> None:
    for box in boxes:
        image.paste(MASK_COLOUR, box)


def app_only(screen: Screen) -> Screen:
    """Returns the app's own windows, with every other pixel painted over.

    The keyboard, notifications and other windows stay as empty outlines, since the rules must know what they cover.
    """
    windows = Windows(
        screen.windows.app,
        tuple(_outline(root, painted_box(root), _KEYBOARD_PACKAGE) for root in screen.windows.keyboards),
        tuple(_outline(root, overlay_box(root, screen.display), _OTHER_PACKAGE) for root in screen.windows.others),
    )
    if screen.image is None:
        return replace(screen, windows=windows)
    image = Image.new("RGB", screen.image.size, MASK_COLOUR)
    for window in windows.app:
        if (shown := screen.crop(window.box)) is not None:
            image.paste(shown, window.box.intersection(screen.display))
    foreign = [root.children[0].box for root in (*windows.keyboards, *windows.others)] or _unlisted_windows(screen)
    paint_over(image, [box for box in foreign if not box.empty])
    return replace(screen, windows=windows, image=image, masked=private_boxes(windows, screen.display))


def _outline(window: Element, drawn: Box, package: str) -> Element:
    outline = Element(window.box, package=package, visible=window.visible)
    outline.adopt(Element(drawn, package=package, description="" if drawn.empty else "(removed)"))
    return outline


def _unlisted_windows(screen: Screen) -> Iterator[Box]:
    """Yields where the status bar and the keyboard may be, which a one-window dump leaves out."""
    display, boxes = screen.display, [stop.box for stop in screen.stops]
    content = [box for box in boxes if box.height < display.height / 2] or boxes
    bar_bottom = round(_STATUS_BAR_SHARE * max(display.height, display.width))
    yield display._replace(bottom=min([bar_bottom, *(box.top for box in content if box.top > 0)]))
    if content and any(element.focused and element.widget is Widget.FIELD for element in screen.elements):
        yield display._replace(top=max(box.bottom for box in content))


def with_masks(screen: Screen, boxes: Sequence[Box]) -> Screen:
    if not (boxes and screen.image):
        return screen
    image = screen.image.copy()
    paint_over(image, boxes)
    return replace(screen, image=image, masked=(*screen.masked, *boxes))
