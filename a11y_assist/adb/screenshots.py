"""Takes screenshots with `screencap`, on every route: the JPEG of uiautomator2's server shifts colours."""

import re
import struct
from functools import cache

from PIL import Image

from a11y_assist.adb.base import TimedOut
from a11y_assist.adb.client import Adb
from a11y_assist.errors import BadInput
from a11y_assist.screen import Box
from a11y_assist.screen.screenshot import decode_screenshot, is_blank
from a11y_assist.storage import MAX_PIXELS

_HEADER = struct.Struct("<3I")  # width, height, pixel format
_HEADER_SIZES = (12, 16)  # from Android 9, a colour space follows
_DISPLAY_P3 = 2  # screencap.cpp's COLORSPACE_DISPLAY_P3
_ICC_TAG_TABLE = 128
_P3_PRIMARIES = {  # in XYZ, adapted to D50 as ICC profiles have them
    b"rXYZ": (0.51512, 0.24120, -0.00105),
    b"gXYZ": (0.29198, 0.69225, 0.04189),
    b"bXYZ": (0.15710, 0.06657, 0.78407),
}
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
    image = Image.frombytes("RGB", (width, height), memoryview(output)[start:], "raw", layout)
    if int.from_bytes(output[_HEADER.size : start], "little") == _DISPLAY_P3:
        image.info["icc_profile"] = display_p3_profile()  # as in a PNG, so that the same code converts both
    return image


@cache
def display_p3_profile() -> bytes:
    """Returns an ICC profile of Display P3, which is sRGB with other primaries."""
    from PIL import ImageCms

    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, primary in _P3_PRIMARIES.items():
        (offset,) = struct.unpack_from(">I", profile, profile.index(tag, _ICC_TAG_TABLE) + len(tag))
        struct.pack_into(">3i", profile, offset + 8, *(round(part * 2**16) for part in primary))
    return bytes(profile)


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
