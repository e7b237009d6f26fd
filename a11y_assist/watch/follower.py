"""Follows one device, on threads of its own, so that a slow or lost device holds up nothing else."""

import math
import threading
import time
from collections.abc import Callable, Iterator

from a11y_assist.errors import DeviceError
from a11y_assist.phone import DEMO_SERIAL, Phone
from a11y_assist.screen import Screen
from a11y_assist.screen.app_only import app_only
from a11y_assist.watch.analysis import Analysis, content_key, faults_of
from a11y_assist.watch.events import Away, Ended, Event, Notice, Touch, Update
from a11y_assist.watch.narration import Narration, Narrator

_TOUCH_SECONDS = 2
"""A change this soon after a touch is put down to it."""
_REST_SECONDS = 1
"""A blind region is read again once the fingers have rested this long, so never in the thick of a game."""


class Follower:
    def __init__(
        self,
        phone: Phone,
        analysis: Analysis,
        post: Callable[[Event], None],
        *,
        package: str | None,
        on_demand: bool,
        linger: Callable[[threading.Event], None],
    ) -> None:
        """`linger` holds a screen of the demo, which would otherwise move on too soon for a person."""
        self.phone = phone
        self._linger = linger
        self._analysis, self._post, self._package, self._on_demand = analysis, post, package, on_demand
        self._narrator = Narrator()
        self._last_key = ""
        self._last_faults: list[tuple[str, str]] = []
        self._away = ""
        self._touched_at = self._read_at = -math.inf
        self._drawn = analysis.drawn_text()
        self._blind = False

        self._orders = threading.Condition()
        self._halt = threading.Event()
        """Ends one spell of watching. Each spell gets its own."""
        self._paused = self._stopped = self._finishing = False
        self._requests = 0
        self._taking = threading.Lock()
        self._thread = threading.Thread(target=self._run, name=f"screens of {phone.serial}", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def pause(self, paused: bool) -> None:
        with self._orders:
            self._paused = paused
            if paused:
                self._halt.set()
            self._orders.notify()

    def request_capture(self) -> None:
        with self._orders:
            self._requests += 1
            self._orders.notify()

    def finish(self) -> None:
        """Ends once the captures that were asked for are done."""
        with self._orders:
            self._finishing = True
            self._orders.notify()

    def stop(self) -> None:
        with self._orders:
            self._stopped = True
            self._halt.set()
            self._orders.notify()

    def finish_saving(self, deadline: float) -> None:
        """Waits for the screen in hand, which may have been shown already and so belongs in the report."""
        if self._taking.acquire(timeout=max(0, deadline - time.monotonic())):
            self._taking.release()

    def join(self, deadline: float) -> None:
        if self._thread.is_alive():
            self._thread.join(deadline - time.monotonic())

    def _run(self) -> None:
        try:
            for screen in self._requested_screens() if self._on_demand else self._changing_screens():
                with self._taking:
                    self._take(app_only(screen))
        except Exception as error:
            self._post(Ended(error))
        else:
            self._post(Ended())

    def _changing_screens(self) -> Iterator[Screen]:
        while True:
            with self._orders:
                self._orders.wait_for(lambda: self._stopped or not self._paused)
                if self._stopped:
                    return
                halt = self._halt = threading.Event()
            self._start_afresh()
            threading.Thread(target=self._report_touches, args=(halt,), name="touches", daemon=True).start()
            for screen in self.phone.screens(halt):
                if not halt.is_set():
                    yield screen
                if self.phone.serial == DEMO_SERIAL:
                    self._linger(halt)
            if not halt.is_set():  # a recording has run out
                return
            self.phone.release()

    def _requested_screens(self) -> Iterator[Screen]:
        while True:
            with self._orders:
                self._orders.wait_for(lambda: self._stopped or self._finishing or self._requests)
                if self._stopped or not self._requests:
                    return
                self._requests -= 1
            try:
                try:
                    screen = self.phone.capture()
                finally:
                    self.phone.release()
            except DeviceError as error:
                self._post(Notice(str(error)))
            else:
                self._start_afresh()
                yield screen

    def _report_touches(self, halt: threading.Event) -> None:
        for x, y in self.phone.touches(halt):
            self._touched_at = time.monotonic()
            if self._blind:  # its tree will not tell of a change
                self.phone.look_again(self._touched_at + _REST_SECONDS)
            self._post(Touch(self.phone.serial, x, y))

    def _start_afresh(self) -> None:
        self._narrator.forget()
        self._away = ""

    def _take(self, screen: Screen) -> None:
        if away := self._why_away(screen):
            if away != self._away:
                self._post(Away(self.phone.serial, away))
            self._narrator.forget()
            self._away = away
            return
        now = time.monotonic()
        narration = self._narrator.tell(screen, now, touched=now - self._touched_at < _TOUCH_SECONDS)
        if narration.new_screen or self._read_at < self._touched_at <= now - _REST_SECONDS:
            self._drawn.expire()
            self._read_at = now
        result = self._analysis.run(screen, self._drawn)
        narration = self._narrator.with_drawn(narration, result.elements)
        self._blind = bool(result.blind) or not result.inspectable
        if result.error:
            narration = Narration(new_screen=True)
            self._narrator.forget()
        key, faults = content_key(screen, result), faults_of(result)
        self._post(Update(self.phone.serial, result, narration, changed=bool(narration) or key != self._last_key))
        if narration or faults != self._last_faults:  # else a ticker would fill the disk
            self._analysis.keep(screen, result, key)
        self._away, self._last_key, self._last_faults = "", key, faults

    def _why_away(self, screen: Screen) -> str:
        if self._package and screen.package != self._package:
            return f"Waiting for {self._package} to come to the front."
        return "" if screen.windows.app else "No app is showing: the device is locked, or its notifications are open."
