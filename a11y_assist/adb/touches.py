"""Follows the fingers on a device's screen, by parsing what `getevent` prints."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from a11y_assist.adb.base import Lost, Refused
from a11y_assist.adb.client import Adb

_DEVICE = re.compile(r"^add device [0-9]+: (\S+)", re.MULTILINE)
_RANGE = re.compile(r"ABS_MT_POSITION_([XY]) *: value -?[0-9]+, min (-?[0-9]{1,10}), max (-?[0-9]{1,10})")
_EVENT = re.compile(r"(/dev/input/\w+): +EV_\w+ +(\w+) +([0-9a-f]{8}|DOWN|UP)\b")
_NO_FINGER = "ffffffff"


class Axis(NamedTuple):
    low: int
    high: int

    def share(self, value: int) -> float:
        return (min(max(value, self.low), self.high) - self.low + 0.5) / (self.high - self.low + 1)


class Panel(NamedTuple):
    x: Axis
    y: Axis


class Touch(NamedTuple):
    """Shares of the panel's width and height, with the device upright."""

    across: float
    down: float

    def on_screen(self, upright_size: tuple[int, int], rotation: int) -> tuple[int, int]:
        """Returns the touched pixel on a display that is turned by `rotation` quarters."""
        (across, down), (width, height) = self, upright_size
        for _ in range(rotation):
            across, down, width, height = down, 1 - across, height, width
        return int(across * width), int(down * height)


def parse_panels(description: str) -> dict[str, Panel]:
    """Returns the touchscreens in the output of `getevent -lp`, by path."""
    _, *parts = _DEVICE.split(description)
    panels = {}
    for path, block in zip(parts[::2], parts[1::2], strict=True):
        axes = {name: Axis(int(low), int(high)) for name, low, high in _RANGE.findall(block) if int(low) < int(high)}
        if len(axes) == 2 and "INPUT_PROP_POINTER" not in block:  # that is a touchpad
            panels[path] = Panel(axes["X"], axes["Y"])
    return panels


def parse_touches(lines: Iterable[str], panels: Mapping[str, Panel]) -> Iterator[Touch]:
    """Yields where each finger lands, from the lines of `getevent -l`."""
    trackers = {path: _Fingers(panel) for path, panel in panels.items()}
    for line in lines:
        if (event := _EVENT.search(line)) and event[1] in trackers:
            yield from trackers[event[1]].feed(event[2], event[3])


@dataclass
class _Fingers:
    """The kernel repeats no value that has not changed, so each slot's last position is kept between touches."""

    panel: Panel
    slot: str = "00000000"
    positions: dict[tuple[str, str], int] = field(default_factory=dict)
    down: set[str] = field(default_factory=set)
    reported: set[str] = field(default_factory=set)
    pressed: bool = False

    def feed(self, code: str, value: str) -> Iterator[Touch]:
        match code, value:
            case "BTN_TOUCH", "DOWN":
                self.pressed = True
            case "BTN_TOUCH", "UP":
                self.down, self.reported = set(), set()
            case _, "DOWN" | "UP":
                pass
            case "ABS_MT_SLOT", _:
                self.slot = value
            case "ABS_MT_TRACKING_ID", _ if value == _NO_FINGER:
                self.down.discard(self.slot)
                self.reported.discard(self.slot)
            case "ABS_MT_TRACKING_ID", _:
                self.down.add(self.slot)
            case "ABS_MT_POSITION_X" | "ABS_MT_POSITION_Y", _:
                self.positions[self.slot, code[-1]] = int.from_bytes(bytes.fromhex(value), signed=True)
            case "SYN_REPORT", _:
                yield from self._landed()

    def _landed(self) -> Iterator[Touch]:
        if self.pressed and not self.down:  # an old panel, with no tracking ids
            self.down.add(self.slot)
        self.pressed = False
        for slot in sorted(self.down - self.reported):
            x, y = self.positions.get((slot, "X")), self.positions.get((slot, "Y"))
            if x is not None and y is not None:
                self.reported.add(slot)
                yield Touch(self.panel.x.share(x), self.panel.y.share(y))


def follow_touches(adb: Adb) -> Iterator[tuple[int, int]]:
    """Yields each landing point in pixels, until the link drops."""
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
