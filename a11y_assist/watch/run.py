"""Starts a watch, and ends it cleanly however it is stopped."""

import math
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from queue import Queue
from typing import NoReturn, TextIO, cast

from a11y_assist.adb import Route, connect
from a11y_assist.errors import AssistError, BadInput, DeviceError
from a11y_assist.ocr.engine import load_ocr
from a11y_assist.outputs.formats import refuse_to_replace
from a11y_assist.outputs.summary import NO_APP_SCREEN, NOUNS
from a11y_assist.outputs.wording import counted
from a11y_assist.pipeline import Pipeline
from a11y_assist.results import Severity
from a11y_assist.sources.recording import Recorder
from a11y_assist.voice import Speaker, VoiceSettings, open_engine
from a11y_assist.watch.displays import Display, JsonLinesDisplay, PlainDisplay
from a11y_assist.watch.follower import Analyser, DeviceFollower
from a11y_assist.watch.keys import reading_keys
from a11y_assist.watch.narration import Wording
from a11y_assist.watch.outlet import Outlet
from a11y_assist.watch.session import Session, keys_help
from a11y_assist.watch.spool import ReportSpool
from a11y_assist.watch.state import DeviceStatus, Event, Key, Notice, WatchState

_WAITING_EVENTS = 64
"""With this many unshown, as when nobody reads the pipe, the devices wait."""
_CLOSING_SECONDS = 0.45
_DEMO_READING_SECONDS, _DEMO_LISTENING_SECONDS = 2, 10
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


@dataclass(frozen=True)
class Plan:
    pipeline: Pipeline
    serials: Sequence[str | None]
    route: Route
    dpi: int | None
    package: str | None
    on_demand: bool
    duration: float | None
    output_format: str
    as_is: bool
    voice: VoiceSettings | None
    record: Path | None
    reports: list[Path]
    all_apps: bool


def watch(plan: Plan, notify: Callable[[str], None]) -> None:
    """Raises AssistError, after writing the report, if it failed or saw no screen."""
    outlets = Outlet(sys.stdout), Outlet(sys.stderr)
    try:
        with redirect_stdout(cast(TextIO, outlets[0])), redirect_stderr(cast(TextIO, outlets[1])):
            _watch(plan, notify, outlets)
    finally:
        for outlet in outlets:
            outlet.release()


def _watch(plan: Plan, notify: Callable[[str], None], outlets: Sequence[Outlet]) -> None:
    for report in plan.reports:
        refuse_to_replace(report)
        _require_writable(report, folder=False)
    if plan.record:
        _require_writable(plan.record, folder=True)
    spool = ReportSpool(plan.reports, plan.all_apps) if plan.reports else None
    events: Queue[Event] = Queue(_WAITING_EVENTS)

    def post_notice(message: str) -> None:
        events.put(Notice(message))

    with ExitStack() as cleanup:
        speaker = Speaker(open_engine(plan.voice), post_notice) if plan.voice else None
        if speaker:
            cleanup.callback(speaker.close)
        pipeline = plan.pipeline
        pipeline.load()
        if pipeline.reads_canvases:
            load_ocr()
        analyser = Analyser(pipeline, Recorder(plan.record) if plan.record else None, spool, post_notice)
        devices = [
            connect(serial, capture=plan.route, dpi=plan.dpi, notify=post_notice, in_sync=pipeline.in_sync)
            for serial in plan.serials
        ]
        linger = partial(_linger, speaker)
        followers = [
            DeviceFollower(device, analyser, events.put, package=plan.package, on_demand=plan.on_demand, linger=linger)
            for device in devices
        ]
        statuses = {device.serial: DeviceStatus(device.serial) for device in devices}
        state = WatchState(statuses, Wording(plan.as_is), plan.on_demand, speaks=bool(speaker))
        display = _display(plan.output_format, state, notify)
        session = Session(state, display, speaker, followers)
        # In `watch | less`, the keys are meant for less.
        attended = sys.stdout.isatty() or plan.on_demand or bool(speaker)
        keys = reading_keys(lambda name: events.put(Key(name)), from_keyboard=attended, from_pipe=plan.on_demand)
        ignore_signals = cleanup.enter_context(_stop_signals())
        cleanup.callback(_finish, followers, spool, state, notify)
        with suppress(KeyboardInterrupt), keys as state.has_keyboard, display:
            try:
                deadline = time.monotonic() + (math.inf if plan.duration is None else plan.duration)
                for outlet in outlets:
                    outlet.deadline = deadline
                _greet(state, display, notify)
                for follower in followers:
                    follower.start()
                session.run(events, deadline)
            finally:
                for outlet in outlets:
                    outlet.deadline = -math.inf
                ignore_signals()
                if speaker:
                    speaker.interrupt()
    failure: AssistError | None = None
    if spool and spool.failures:
        failure = BadInput(" ".join(spool.failures))
    elif session.lost_a_device:
        failure = DeviceError("Not every device was watched to the end.")
    elif not state.screens:
        failure = BadInput(
            f"{plan.package} never came to the front. Check its name." if plan.package else NO_APP_SCREEN
        )
    with suppress(OSError):
        sys.stdout.flush()  # finds out whether a write that a signal broke off is still stuck
    if analyser.busy or any(outlet.stalled for outlet in outlets):
        _exit_at_once(failure, notify)
    if failure:
        raise failure


def _exit_at_once(failure: AssistError | None, notify: Callable[[str], None]) -> NoReturn:
    """Ends the process. Python's usual exit aborts on a thread inside a model call, and waits for a stalled write."""
    with suppress(OSError):
        if failure:
            notify(str(failure))
        sys.stdout.flush()
    os._exit(2 if failure else 0)


def _require_writable(path: Path, *, folder: bool) -> None:
    """Checks a path at the start, since finding out at the end would lose the day's work."""
    existing = next(parent for parent in (path.resolve(), *path.resolve().parents) if parent.exists())
    wants_folder = folder or existing != path.resolve()
    if existing.is_dir() != wants_folder:
        raise BadInput(f"Cannot write {path}: {existing} is {'not ' * wants_folder}a folder. Choose another place.")
    if not all(os.access(parent, os.W_OK) for parent in (existing, existing if wants_folder else existing.parent)):
        raise BadInput(f"Cannot write {path}: permission denied. Choose another place.")


def _linger(speaker: Speaker | None, halt: threading.Event) -> None:
    start = time.monotonic()
    while not halt.wait(0.1):
        waited = time.monotonic() - start
        reading = sys.stdout.isatty() and waited < _DEMO_READING_SECONDS
        if not (reading or (speaker and speaker.busy and waited < _DEMO_LISTENING_SECONDS)):
            return


def _display(output_format: str, state: WatchState, notify: Callable[[str], None]) -> Display:
    if output_format == "jsonl":
        return JsonLinesDisplay(state, notify)
    plain_wanted = os.environ.get("NO_COLOR") or os.environ.get("TERM") in ("dumb", "unknown")
    if output_format == "plain" or plain_wanted or not sys.stdout.isatty():
        return PlainDisplay(state, notify)
    from a11y_assist.watch.live_view import LiveDisplay

    return LiveDisplay(state, notify)


def _greet(state: WatchState, display: Display, notify: Callable[[str], None]) -> None:
    if state.on_demand:
        for device in state.devices.values():
            device.waiting = "Press Enter to capture the screen."
    if not display.shows_keys:
        notify(f"Watching {', '.join(state.devices)}. {keys_help(state) if state.has_keyboard else ''}".rstrip())


@contextmanager
def _stop_signals() -> Iterator[Callable[[], None]]:
    """Makes each signal act as Ctrl-C, once. Gives a function after which none does, for writing the report."""
    heeded = True

    def ignore() -> None:
        nonlocal heeded
        heeded = False

    def interrupt(*_: object) -> None:
        if heeded:
            ignore()
            raise KeyboardInterrupt

    # `nohup` ignores SIGHUP, and means it.
    wanted = [each for each in _STOP_SIGNALS if each.name != "SIGHUP" or signal.getsignal(each) is not signal.SIG_IGN]
    before = {each: signal.signal(each, interrupt) for each in wanted}
    try:
        yield ignore
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)


def _finish(
    followers: Sequence[DeviceFollower], spool: ReportSpool | None, state: WatchState, notify: Callable[[str], None]
) -> None:
    written = _close(followers, spool)
    with suppress(OSError):  # the terminal may be gone
        for line in filter(None, (_summary(state), written)):
            notify(line)


def _close(followers: Sequence[DeviceFollower], spool: ReportSpool | None) -> str | None:
    """Lets go of the devices while the report is written. One that does not answer is not waited for."""
    deadline = time.monotonic() + _CLOSING_SECONDS
    closers = [threading.Thread(target=follower.device.close, daemon=True) for follower in followers]
    for follower, closer in zip(followers, closers, strict=True):
        follower.stop()
        closer.start()
    try:
        for follower in followers:
            follower.finish_saving(deadline)
        return spool.write() if spool else None
    finally:
        for follower, closer in zip(followers, closers, strict=True):
            closer.join(deadline - time.monotonic())
            follower.join(deadline)


def _summary(state: WatchState) -> str | None:
    counts = [counted(state.severities[level], NOUNS[level]) for level in Severity if state.severities[level]]
    checked = f"{', '.join(counts) or 'No findings'} on {counted(state.screens, 'screen')}." if state.screens else ""
    failed = f"{counted(state.unreadable, 'screen')} could not be checked." if state.unreadable else ""
    return f"{checked} {failed}".strip() or None
