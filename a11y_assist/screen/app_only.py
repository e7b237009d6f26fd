"""Cuts all that is not the app out of a screen, before it is saved or shown to others."""

from collections.abc import Iterator
from dataclasses import replace

from PIL import Image

from a11y_assist.screen.box import Box
from a11y_assist.screen.element import Element
from a11y_assist.screen.masking import MASK_COLOUR, paint_over, private_boxes
from a11y_assist.screen.screen import Screen
from a11y_assist.screen.widgets import Widget
from a11y_assist.screen.windows import Windows, overlay_box, painted_box

# Names that `sort_windows` sorts the same way again, and that tell nothing of the tester's other apps.
_KEYBOARD_PACKAGE = "inputmethod"
_OTHER_PACKAGE = "com.android.systemui"
_STATUS_BAR_SHARE = 0.07


def app_only(screen: Screen) -> Screen:
    """The app's own windows, with every other pixel painted over.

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
    """A one-window dump leaves out the status bar and the keyboard, though the picture shows them."""
    display, boxes = screen.display, [stop.box for stop in screen.stops]
    content = [box for box in boxes if box.height < display.height / 2] or boxes
    bar_bottom = round(_STATUS_BAR_SHARE * max(display.height, display.width))
    yield display._replace(bottom=min([bar_bottom, *(box.top for box in content if box.top > 0)]))
    if content and any(node.focused and node.widget is Widget.FIELD for node in screen.elements):
        yield display._replace(top=max(box.bottom for box in content))
