"""Follows one device, on threads of its own, so that a slow or lost device holds up nothing else."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from a11y_assist.adb import DEMO_SERIAL, Device
from a11y_assist.errors import AssistError, BadInput, DeviceError, describe_bug
from a11y_assist.identity.screens import state_key
from a11y_assist.ocr.reader import OcrText
from a11y_assist.pipeline import Pipeline
from a11y_assist.privacy.masks import app_only, with_masks
from a11y_assist.privacy.ocr_text import takes_typing
from a11y_assist.results import ScreenResult
from a11y_assist.screen import Box, Screen
from a11y_assist.screen.windows import focused_on
from a11y_assist.sources.recording import Recorder
from a11y_assist.watch.narration import Narration, Narrator
from a11y_assist.watch.spool import ReportSpool
from a11y_assist.watch.state import Away, Ended, Event, Notice, Touch, Update

_TOUCH_SECONDS = 2
"""A change this soon after a touch is put down to it."""
_REST_SECONDS = 1
"""A canvas is read again once the fingers have rested this long, so never in the thick of a game."""


class CanvasFollower:
    """Follows one device. The last reading stands until `expire`, or until a keyboard comes or goes."""

    def __init__(self, read: Callable[[Screen, Box], OcrText]) -> None:
        self._read = read
        self._last = OcrText()
        self._expired = True
        self._keyboard = False
        self._before_typing: set[str] = set()
        self._typed: set[str] = set()
        self.fresh = False
        """Whether the last call read the picture that it was given."""

    def expire(self) -> None:
        self._expired = True

    def __call__(self, screen: Screen, region: Box) -> OcrText:
        keyboard = takes_typing(screen)
        self.fresh = self._expired or keyboard != self._keyboard
        if self.fresh:
            self._last = self._without_typed(self._read(screen, region))
        self._expired, self._keyboard = False, keyboard
        return self._last

    def _without_typed(self, text: OcrText) -> OcrText:
        """Words that came while a keyboard was up may be a password with no caption, for as long as they show."""
        if text.typing:
            return text
        words = {word for line in text.lines for word in line.text.split()}
        self._typed = words - self._before_typing if self._last.typing else words & self._typed
        self._before_typing = words - self._typed
        typed = [line for line in text.lines if not self._typed.isdisjoint(line.text.split())]
        lines = tuple(line for line in text.lines if line not in typed)
        return OcrText(lines, (*text.withheld, *(line.box for line in typed)))


class Analyser:
    """Runs the pipeline on watched screens and keeps the distinct ones. The threads of all devices share it."""

    def __init__(
        self, pipeline: Pipeline, recorder: Recorder | None, spool: ReportSpool | None, notify: Callable[[str], None]
    ) -> None:
        self._pipeline, self._recorder, self._spool, self._notify = pipeline, recorder, spool, notify
        self._running, self._writing = threading.Lock(), threading.Lock()
        self._warned: set[str] = set()

    @property
    def busy(self) -> bool:
        return self._running.locked()

    def canvas_follower(self) -> CanvasFollower:
        """Makes the canvas follower for one device."""
        return CanvasFollower(self._pipeline.read_canvas)

    def run(self, screen: Screen, canvas: CanvasFollower) -> ScreenResult:
        with self._running:
            try:
                return self._pipeline.run(screen, canvas)
            except AssistError:
                raise
            except Exception as error:  # one odd screen must not end the day's watch
                return ScreenResult(screen.source, screen.package, screen.announced_title, error=describe_bug(error))

    def keep(self, screen: Screen, result: ScreenResult, key: str, canvas: CanvasFollower) -> None:
        if self._recorder or (self._spool and self._spool.has_pictures):
            already_read = result.blind if canvas.fresh and self._pipeline.reads_canvases else None
            with self._running:
                screen = self._pipeline.shareable(with_masks(screen, result.withheld), already_read)
        if spool := self._spool:
            self._attempt("The report is missing screens.", lambda: spool.add(screen, result, key))
        if recorder := self._recorder:
            self._attempt("Screens are not being recorded.", lambda: recorder.save(screen, key))

    def _attempt(self, warning: str, write: Callable[[], None]) -> None:
        """Runs a write. A full disk is announced once, and does not end the narration."""
        with self._writing:
            try:
                write()
                self._warned.discard(warning)
            except BadInput as error:
                if warning not in self._warned:
                    self._warned.add(warning)
                    self._notify(f"{warning} {error}")


def findings_of(result: ScreenResult) -> list[tuple[str, str]]:
    return sorted((finding.rule, finding.fingerprint) for finding in (*result.findings, *result.hidden))


class DeviceFollower:
    def __init__(
        self,
        device: Device,
        analyser: Analyser,
        post: Callable[[Event], None],
        *,
        package: str | None,
        on_demand: bool,
        linger: Callable[[threading.Event], None],
    ) -> None:
        """Sets up the thread. `linger` holds a screen of the demo, which would move on too soon for a person."""
        self.device = device
        self._linger = linger
        self._analyser, self._post, self._package, self._on_demand = analyser, post, package, on_demand
        self._narrator = Narrator()
        self._last_key = ""
        self._last_findings: list[tuple[str, str]] = []
        self._away = ""
        self._touched_at = self._read_at = -math.inf
        self._canvas = analyser.canvas_follower()
        self._on_canvas = False

        self._orders = threading.Condition()
        self._halt = threading.Event()
        """Ends one spell of watching. Each spell gets its own."""
        self._paused = self._stopped = self._finishing = False
        self._requests = 0
        self._taking = threading.Lock()
        self._thread = threading.Thread(target=self._run, name=f"screens of {device.serial}", daemon=True)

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
                if self._package and screen.package != self._package:  # it may be the other half of a split screen
                    screen = replace(screen, windows=focused_on(screen.windows, self._package))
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
            for screen in self.device.screens(halt):
                if not halt.is_set():
                    yield screen
                if self.device.serial == DEMO_SERIAL:
                    self._linger(halt)
            if not halt.is_set():  # a recording has run out
                return
            self.device.release()

    def _requested_screens(self) -> Iterator[Screen]:
        while True:
            with self._orders:
                self._orders.wait_for(lambda: self._stopped or self._finishing or self._requests)
                if self._stopped or not self._requests:
                    return
                self._requests -= 1
            try:
                try:
                    screen = self.device.capture()
                finally:
                    self.device.release()
            except DeviceError as error:
                self._post(Notice(str(error)))
            else:
                self._start_afresh()
                yield screen

    def _report_touches(self, halt: threading.Event) -> None:
        for x, y in self.device.touches(halt):
            self._touched_at = time.monotonic()
            if self._on_canvas:  # its tree will not tell of a change
                self.device.look_again(self._touched_at + _REST_SECONDS)
            self._post(Touch(self.device.serial, x, y))

    def _start_afresh(self) -> None:
        self._narrator.forget()
        self._away = ""

    def _take(self, screen: Screen) -> None:
        if away := self._why_away(screen):
            if away != self._away:
                self._post(Away(self.device.serial, away))
            self._narrator.forget()
            self._away = away
            return
        now = time.monotonic()
        narration = self._narrator.tell(screen, now, touched=now - self._touched_at < _TOUCH_SECONDS)
        if narration.new_screen or self._read_at < self._touched_at <= now - _REST_SECONDS:
            self._canvas.expire()
            self._read_at = now
        result = self._analyser.run(screen, self._canvas)
        narration = self._narrator.with_ocr_text(narration, result.elements)
        self._on_canvas = bool(result.blind) or not result.inspectable
        if result.error:
            narration = Narration(new_screen=True)
            self._narrator.forget()
        findings = findings_of(result)
        key = state_key(screen, findings, [control.speech for control in result.elements if control.from_pixels])
        self._post(Update(self.device.serial, result, narration, changed=bool(narration) or key != self._last_key))
        if narration or findings != self._last_findings:  # else a ticker would fill the disk
            self._analyser.keep(screen, result, key, self._canvas)
        self._away, self._last_key, self._last_findings = "", key, findings

    def _why_away(self, screen: Screen) -> str:
        if self._package and screen.package != self._package:
            return f"Waiting for {self._package} to come to the front."
        return "" if screen.windows.app else "No app is showing: the device is locked, or its notifications are open."
