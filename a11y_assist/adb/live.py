"""Reads and taps a phone or emulator behind adb, and waits out its failures."""

import contextlib
import math
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from a11y_assist.adb.base import Cancelled, Device, Inspection, Lost, Notify, Refused, Route, TimedOut, Unreadable
from a11y_assist.adb.client import (
    Adb,
    adb_program,
    choose_serial,
    list_devices,
    ready_serial,
    require_ready,
    server_address,
)
from a11y_assist.adb.routes import Connection, choose_route
from a11y_assist.adb.screenshots import Camera
from a11y_assist.adb.settling import ScreenPoller
from a11y_assist.adb.survey import survey
from a11y_assist.adb.touches import follow_touches
from a11y_assist.errors import DeviceError
from a11y_assist.privacy.fields import SecretFields
from a11y_assist.screen import Screen

# Set by judgement. Events wake the agent's poll early, but Compose sends them only while a real service is on.
POLL_SECONDS = {Route.AGENT: 0.25, Route.FAST: 0.08, Route.PLAIN: 0.5}
POLL_SECONDS_WITH_EVENTS = 1.0
_REST_SECONDS = 0.04  # between dumps, however many events a video or a spinner sends
_WAIT_SLICE_SECONDS = 0.05
_TOUCH_RETRY_SECONDS = 0.5
_EXIT_MARK = "X4EXIT:"  # adbutils' way to get an exit status through the old shell protocol

_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 1.0


class AdbDevice(Device):
    def __init__(
        self,
        serial: str | None,
        route: Route,
        dpi: int | None,
        notify: Notify,
        in_sync: Callable[[Screen], bool] | None,
    ) -> None:
        self.serial = ready_serial(serial)
        self._closed = threading.Event()
        self._notify = notify
        self._connection = Connection(self._adb(), route, notify)
        self._new_poller = partial(ScreenPoller, self._connection, Camera(self.serial), SecretFields(), dpi, in_sync)

    @property
    def route(self) -> Route:  # type: ignore[override]
        return self._connection.route

    def capture(self) -> Screen:
        self._connection.following = False
        try:
            return self._first_screen()
        except TimedOut:
            raise
        except Lost:  # the route may have broken at any time since the last capture
            return self._first_screen()

    def screens(self, stop: threading.Event) -> Iterator[Screen]:
        adb, poller, outage = self._adb(stop), self._new_poller(), None
        self._connection.following = True
        with contextlib.suppress(Cancelled):
            while True:
                if time.monotonic() >= self._look_at:
                    self._look_at, poller = math.inf, self._new_poller()
                try:
                    screen = poller.changed_screen(adb)
                except (Lost, Unreadable, Refused) as failure:
                    outage = outage or Outage(self._notify)
                    outage.report(failure)
                    if not isinstance(failure, Unreadable):  # a restart would not mend the screen
                        self.release()
                    adb.pause(outage.next_pause())
                    continue
                if outage:
                    outage = None
                    self._notify(f"Reading {self.serial} again.")
                if screen:
                    yield screen
                else:
                    self._wait_for_change(adb)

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

    def _wait_for_change(self, adb: Adb) -> None:
        has_events = self.route is Route.AGENT and self._connection.device.services.screen_reader
        next_poll = time.monotonic() + (POLL_SECONDS_WITH_EVENTS if has_events else POLL_SECONDS[self.route])
        adb.pause(_REST_SECONDS)
        while (left := min(next_poll, self._look_at) - time.monotonic()) > 0 and not adb.cancelled():
            if self._connection.wait_for_change(min(left, _WAIT_SLICE_SECONDS)):
                return

    def _first_screen(self) -> Screen:
        try:
            screen = self._new_poller().changed_screen(self._adb())
        except Unreadable:
            raise
        except DeviceError:
            self.release()
            raise
        assert screen is not None  # to a new follower, any screen is a change
        return screen


class Outage:
    """Paces the attempts to get a device back, from the first failure until it is read again."""

    def __init__(self, notify: Notify) -> None:
        self._notify = notify
        self._said: set[str] = set()
        self._pause = _FIRST_PAUSE

    def report(self, failure: DeviceError) -> None:
        """Tells the user of the first failure, and after that only of those that need the user."""
        message = str(failure)
        if not self._said or (isinstance(failure, Refused) and message not in self._said):
            self._said.add(message)
            self._notify(f"{message} Waiting to carry on.")

    def next_pause(self) -> float:
        pause, self._pause = self._pause, min(self._pause * 1.5, _LONGEST_PAUSE)
        return pause


def inspect_device(serial: str | None) -> Inspection:
    found = Inspection(serial=serial)
    try:
        found = replace(found, adb=_adb_in_use())
        states = list_devices(Adb())
        serial = choose_serial(serial, states)
        found = replace(found, serial=serial, state=states.get(serial))
        require_ready(serial, states)
        device = survey(Adb(serial))
        conflict = None if device.serving else device.holder
        found = replace(found, screen_reader=device.services.screen_reader, conflict=conflict)
        choice = choose_route(Route.AUTO, device)
        return replace(found, route=choice.route, reason=choice.reason)
    except DeviceError as problem:
        return replace(found, problem=str(problem))


def _adb_in_use() -> str:
    try:
        return adb_program()
    except DeviceError:
        with contextlib.suppress(Lost):
            Adb().states()  # with a server up, the program is never needed
            return "the server at {}:{}".format(*server_address())
        raise
