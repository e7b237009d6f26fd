"""Follows the fingers on a device's screen."""

import math
import re
from collections.abc import Iterator

from a11y_assist.phone.adb import Adb
from a11y_assist.phone.failures import Lost, Refused
from a11y_assist.phone.getevent import parse_panels, parse_touches


def follow_touches(adb: Adb) -> Iterator[tuple[int, int]]:
    """Each landing point in pixels, until the link drops."""
    description = adb.text("getevent -lp")
    if not description:
        raise Lost(f"{adb.serial} did not list its input devices. Check its cable.")
    if not (panels := parse_panels(description)):
        raise Refused(f"{adb.serial} shows adb no touchscreen, so touched controls are not named. Step with the keys.")
    with adb.open("shell:getevent -lt", math.inf) as link, link.makefile(errors="replace") as lines:
        for touch in parse_touches(lines, panels):
            # Asked each time, as the device may have been turned or unfolded since the last touch.
            sizes = re.findall(r"size: (\d+)x(\d+)", adb.text("wm size"))
            rotation = re.search(r"\borientation=([0-3])", adb.text("dumpsys display"))
            if sizes and rotation:
                width, height = map(int, sizes[-1])  # an override comes last, and wins
                yield touch.on_screen((width, height), int(rotation[1]))
