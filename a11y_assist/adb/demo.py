"""The built-in recording, played as if it were a phone."""

import threading
from collections.abc import Iterator
from dataclasses import replace

from a11y_assist.adb.base import DEMO_SERIAL, Device, Route
from a11y_assist.screen import Screen
from a11y_assist.sources import DEMO_FOLDER, find_captures

SECONDS_A_SCREEN = 1.0


class DemoDevice(Device):
    """Plays the recording. Each capture takes the next screen, and starts again after the last."""

    serial = DEMO_SERIAL
    route = Route.AGENT

    def __init__(self, dpi: int | None) -> None:
        self._captures = find_captures(DEMO_FOLDER)
        self._dpi = dpi
        self._taken = 0

    def capture(self) -> Screen:
        self._taken += 1
        return self._load(self._taken - 1)

    def screens(self, stop: threading.Event) -> Iterator[Screen]:
        for number in range(len(self._captures)):
            if stop.wait(SECONDS_A_SCREEN if number else 0):
                return
            yield self._load(number)

    def touches(self, stop: threading.Event) -> Iterator[tuple[int, int]]:
        return iter(())

    def tap(self, x: int, y: int) -> None:
        """Does nothing, as a recording does not answer taps."""

    def release(self) -> None:
        """Does nothing, as nothing is held."""

    def _load(self, number: int) -> Screen:
        return replace(self._captures[number % len(self._captures)].load(self._dpi), source=DEMO_SERIAL)
