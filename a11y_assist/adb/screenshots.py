"""Takes screenshots with `screencap`, on every route: the JPEG of uiautomator2's server shifts colours."""

import re
import struct

from PIL import Image

from a11y_assist.adb.base import TimedOut
from a11y_assist.adb.client import Adb
from a11y_assist.errors import BadInput
from a11y_assist.screen import Box
from a11y_assist.screen.screenshot import decode_screenshot, is_blank
from a11y_assist.storage import MAX_PIXELS

_HEADER = struct.Struct("<3I")  # width, height, pixel format
_HEADER_SIZES = (12, 16)  # from Android 9, a colour space follows
_PNG = b"\x89PNG"
_DISPLAY_WARNING = re.compile(rb"\[Warning\] Multiple displays")

# android.graphics.PixelFormat: bytes a pixel, and Pillow's name for the layout.
_FORMATS = {1: (4, "RGBX"), 2: (4, "RGBX"), 3: (3, "RGB"), 4: (2, "BGR;16"), 5: (4, "BGRX")}

_SCREENCAP_TIMEOUT_FACTOR = 2


def needs_display(output: bytes) -> bool:
    """Tells whether the device has several displays, and guessed which was meant."""
    return _DISPLAY_WARNING.match(output) is not None


def display_ids(report: str) -> list[str]:
    """Parses the output of `dumpsys SurfaceFlinger --display-id`."""
    return re.findall(r"^Display ([0-9]+)", report, re.MULTILINE)


def decode_screencap(output: bytes) -> Image.Image | None:
    """Decodes raw or PNG output. Returns None if it is an error, cut off, or in an unknown pixel format."""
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


class Camera:
    def __init__(self, serial: str) -> None:
        # Raw frames spare the device its slow PNG encoder, but 10 MB is too much for adb over Wi-Fi.
        self._png = ":" in serial or "._adb" in serial
        self._displays = [""]

    def take(self, adb: Adb) -> Image.Image | None:
        """Takes a screenshot, or returns None. Of several displays it takes the lit one, and tries that first next."""
        picture = None
        try:
            for display in self._displays:
                output = adb.read(
                    f"exec:screencap{' -p' * self._png}{display and ' -d ' + display}", _SCREENCAP_TIMEOUT_FACTOR
                )
                if not display and needs_display(output):
                    self._displays = display_ids(adb.text("dumpsys SurfaceFlinger --display-id")) or ["0"]
                    return self.take(adb)
                picture = decode_screencap(output)
                if picture is None and output and not self._png:
                    return self._take_as_png(adb)
                if picture and not is_blank(picture.convert("RGB") if self._png else picture, Box(0, 0, *picture.size)):
                    self._displays = sorted(self._displays, key=display.__ne__)
                    break
        except TimedOut:
            return None  # if more than screencap hangs, the next dump will tell
        return picture

    def _take_as_png(self, adb: Adb) -> Image.Image | None:
        """Has the device encode the screenshot, as it knows pixel formats that are not decoded here."""
        self._png = True
        picture = self.take(adb)
        self._png = picture is not None
        return picture
