"""Screenshots. Both routes use `screencap`, since the JPEG of uiautomator2's server shifts colours."""

from PIL import Image

from a11y_assist.phone.adb import Adb
from a11y_assist.phone.failures import TimedOut
from a11y_assist.phone.screencap import decode_screencap, display_ids, needs_display
from a11y_assist.screen import Box
from a11y_assist.screen.screenshot import is_blank

_PATIENCE = 2


class Camera:
    def __init__(self, serial: str) -> None:
        # Raw frames spare the device its slow PNG encoder, but 10 MB is too much for adb over Wi-Fi.
        self._png = ":" in serial or "._adb" in serial
        self._displays = [""]

    def take(self, adb: Adb) -> Image.Image | None:
        """None if the screenshot failed. Of several displays, the lit one is taken, and tried first next time."""
        picture = None
        try:
            for display in self._displays:
                output = adb.read(f"exec:screencap{' -p' * self._png}{display and ' -d ' + display}", _PATIENCE)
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
        """The device can encode pixel formats that are not decoded here."""
        self._png = True
        picture = self.take(adb)
        self._png = picture is not None
        return picture
