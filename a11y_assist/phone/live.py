"""A phone or emulator behind adb."""

from __future__ import annotations

import contextlib
import math
import threading
import time
from collections.abc import Callable, Iterator
from functools import partial

from a11y_assist.errors import DeviceError
from a11y_assist.phone.adb import Adb
from a11y_assist.phone.attached import choose_serial, list_devices, require_ready
from a11y_assist.phone.base import Notify, Phone, Route
from a11y_assist.phone.camera import Camera
from a11y_assist.phone.connection import Connection
from a11y_assist.phone.failures import Cancelled, Lost, Refused, TimedOut, Unreadable
from a11y_assist.phone.follower import Follower
from a11y_assist.phone.outage import Outage
from a11y_assist.phone.touches import follow_touches
from a11y_assist.screen import Screen
from a11y_assist.screen.secrets import SecretFields

_POLL_SECONDS = {Route.FAST: 0.08, Route.PLAIN: 0.5}
_TOUCH_RETRY_SECONDS = 0.5
_EXIT_MARK = "X4EXIT:"  # adbutils' way to get an exit status through the old shell protocol


class LivePhone(Phone):
    def __init__(
        self,
        serial: str | None,
        route: Route,
        dpi: int | None,
        notify: Notify,
        in_sync: Callable[[Screen], bool] | None,
    ) -> None:
        states = list_devices(Adb())
        self.serial = choose_serial(serial, states)
        require_ready(self.serial, states)
        self._closed = threading.Event()
        self._notify = notify
        self._connection = Connection(self._adb(), route, notify)
        self._new_follower = partial(Follower, self._connection, Camera(self.serial), SecretFields(), dpi, in_sync)

    @property
    def route(self) -> Route:  # type: ignore[override]
        return self._connection.route

    def capture(self) -> Screen:
        try:
            return self._first_screen()
        except TimedOut:
            raise
        except Lost:  # the route may have broken at any time since the last capture
            return self._first_screen()

    def screens(self, stop: threading.Event) -> Iterator[Screen]:
        adb, follower, outage = self._adb(stop), self._new_follower(), None
        with contextlib.suppress(Cancelled):
            while True:
                if time.monotonic() >= self._look_at:
                    self._look_at, follower = math.inf, self._new_follower()
                try:
                    screen = follower.changed_screen(adb)
                except (Lost, Unreadable, Refused) as failure:
                    outage = outage or Outage(self._notify)
                    outage.report(failure)
                    if outage.calls_for_restart(failure):
                        self.release()
                    adb.pause(outage.next_pause())
                    continue
                if outage:
                    outage = None
                    self._notify(f"Reading {self.serial} again.")
                if screen:
                    yield screen
                else:
                    adb.pause(_POLL_SECONDS[self.route])

    def touches(self, stop: threading.Event) -> Iterator[tuple[int, int]]:
        adb = self._adb(stop)
        try:
            while True:
                with contextlib.suppress(Lost):  # `screens` announces outages
                    yield from follow_touches(adb)
                adb.pause(_TOUCH_RETRY_SECONDS)
        except Refused as refusal:
            self._notify(str(refusal))
        except Cancelled:
            pass

    def tap(self, x: int, y: int) -> None:
        output = ""
        with contextlib.suppress(Lost):
            output = self._adb().text(f"input tap {x:d} {y:d}; echo {_EXIT_MARK}$?")
        if "Exception" in output:
            raise DeviceError(f"{self.serial} refuses taps from adb. Allow simulated input in its developer options.")
        if not output.endswith(f"{_EXIT_MARK}0"):
            raise DeviceError(f"{self.serial} did not confirm the tap, which was not sent again. Look at its screen.")

    def release(self) -> None:
        self._connection.release()

    def close(self) -> None:
        self._closed.set()  # first, so that a call stuck on another thread lets go
        self.release()

    def _adb(self, stop: threading.Event | None = None) -> Adb:
        return Adb(self.serial, lambda: self._closed.is_set() or (stop is not None and stop.is_set()))

    def _first_screen(self) -> Screen:
        try:
            screen = self._new_follower().changed_screen(self._adb())
        except DeviceError:
            self.release()
            raise
        assert screen is not None  # to a new follower, any screen is a change
        return screen
