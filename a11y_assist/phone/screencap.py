"""Decodes what `screencap` writes."""

import re
import struct

from PIL import Image

from a11y_assist.errors import BadInput
from a11y_assist.limits import MAX_PIXELS
from a11y_assist.screen.screenshot import decode_screenshot

_HEADER = struct.Struct("<3I")  # width, height, pixel format
_HEADER_SIZES = (12, 16)  # from Android 9, a colour space follows
_PNG = b"\x89PNG"
_DISPLAY_WARNING = re.compile(rb"\[Warning\] Multiple displays")

# android.graphics.PixelFormat: bytes a pixel, and Pillow's name for the layout.
_FORMATS = {1: (4, "RGBX"), 2: (4, "RGBX"), 3: (3, "RGB"), 4: (2, "BGR;16"), 5: (4, "BGRX")}


def needs_display(output: bytes) -> bool:
    """Whether the device has several displays, and guessed which was meant."""
    return _DISPLAY_WARNING.match(output) is not None


def display_ids(report: str) -> list[str]:
    """From `dumpsys SurfaceFlinger --display-id`."""
    return re.findall(r"^Display ([0-9]+)", report, re.MULTILINE)


def decode_screencap(output: bytes) -> Image.Image | None:
    """Raw or PNG output as a picture; None if it is an error, cut off, or in an unknown pixel format."""
    if output.startswith(_PNG):
        try:
            return decode_screenshot(output)
        except BadInput:
            return None
    if len(output) < _HEADER.size:
        return None
    width, height, pixel_format = _HEADER.unpack_from(output)
    if pixel_format not in _FORMATS or not 0 < width * height <= MAX_PIXELS:
        return None
    depth, layout = _FORMATS[pixel_format]
    start = len(output) - width * height * depth
    if start not in _HEADER_SIZES:
        return None
    return Image.frombytes("RGB", (width, height), memoryview(output)[start:], "raw", layout)
