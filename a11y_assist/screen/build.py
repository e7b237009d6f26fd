"""Makes a Screen from a dump and its screenshot. Every source goes through here."""

from collections.abc import Sequence

from PIL import Image

from a11y_assist.errors import BadInput
from a11y_assist.screen.box import Box
from a11y_assist.screen.dump import parse_dump
from a11y_assist.screen.element import Element
from a11y_assist.screen.masking import paint_over, private_boxes
from a11y_assist.screen.screen import Screen
from a11y_assist.screen.screenshot import decode_screenshot, fit_screenshot, is_blank
from a11y_assist.screen.secrets import SecretFields
from a11y_assist.screen.windows import Windows, sort_windows

Screenshot = bytes | Image.Image | BadInput | None
"""The picture, or why it could not be read."""


def build_screen(
    source: str,
    dump: bytes | Sequence[Element],
    screenshot: Screenshot,
    *,
    dpi: int | None = None,
    secrets: SecretFields | None = None,
    keyboard_package: str | None = None,
) -> Screen:
    """`dump` is the XML, or what `parse_dump` made of it. An image passed in is painted on, so pass a copy."""
    roots = parse_dump(dump, secrets) if isinstance(dump, bytes) else dump
    if not roots:
        raise BadInput("The dump has no nodes, so the screen could not be read. Capture it again.")
    windows = sort_windows(roots, keyboard_package)
    try:
        image, margin = _usable_image(screenshot, roots, windows)
    except BadInput as problem:
        display = Box(0, 0, max(root.box.right for root in roots), max(root.box.bottom for root in roots))
        note = f"{str(problem).rstrip('.')}; working from the tree alone."
        return Screen(source, windows, display, dpi=dpi, notes=(note,))
    display = Box(0, 0, *image.size)
    masked = private_boxes(windows, display, margin)
    paint_over(image, masked)
    return Screen(source, windows, display, image, dpi, masked)


def _usable_image(screenshot: Screenshot, roots: Sequence[Element], windows: Windows) -> tuple[Image.Image, int]:
    if screenshot is None or isinstance(screenshot, BadInput):
        raise screenshot or BadInput("There is no screenshot")
    image = decode_screenshot(screenshot) if isinstance(screenshot, bytes) else screenshot
    image, margin = fit_screenshot(image, [root.box for root in roots])
    if windows.app and is_blank(image, windows.app[0].box):
        raise BadInput("The screenshot is black, as that of a secure window is")
    return image, margin
