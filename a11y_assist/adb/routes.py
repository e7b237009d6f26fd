"""Chooses the route by which a device is read, and holds it open for as long as it is safe."""

import threading
import time
from typing import NamedTuple

from a11y_assist.adb.base import Notify, Refused, Route, held_by
from a11y_assist.adb.client import Adb, require_ready
from a11y_assist.adb.fast import FastReader
from a11y_assist.adb.plain import PlainReader
from a11y_assist.adb.survey import Survey, read_networks, read_screen_reader, survey

_FIRST_API_WITH_DONT_SUPPRESS = 24
_EXPOSURE = "anyone on its network can read and tap its screen through port 9008"

REVIEW_SECONDS = 2.0


class Choice(NamedTuple):
    route: Route
    reason: str
    notices: tuple[str, ...] = ()


def choose_route(asked: Route, device: Survey) -> Choice:
    """Raises Refused rather than disturb another tool, or a screen reader unasked."""
    if device.holder and (asked is Route.PLAIN or not device.serving):
        raise held_by(device.holder, device.serial)
    choice = _safest(device) if asked is Route.AUTO else _as_asked(asked, device)
    if device.serving:
        shared = f"Another tool's uiautomator2 server holds {device.serial}. It is shared, and will be left running."
        choice = choice._replace(notices=(shared,))
    if not device.screen_reader:
        return choice
    return choice._replace(notices=(*choice.notices, _screen_reader_notice(asked, choice.route, device)))


def _safest(device: Survey) -> Choice:
    if device.serving:
        return Choice(Route.FAST, "a uiautomator2 server is already running")
    if device.emulator:
        return Choice(Route.FAST, "an emulator's ports cannot be reached from the network")
    if not device.networks:
        return Choice(Route.FAST, "the phone has no network up")
    networks = ", ".join(device.networks)
    notice = (
        f"{device.serial} has a network up ({networks}), so it is read by the plain route, seconds a screen. "
        f"--capture fast keeps up with the screen, but while it runs {_EXPOSURE}."
    )
    return Choice(
        Route.PLAIN, f"the phone has a network up ({networks}), where the fast route is open to all", (notice,)
    )


def _as_asked(asked: Route, device: Survey) -> Choice:
    exposed = asked is Route.FAST and device.networks
    notices = (f"While the fast route runs on {device.serial}, {_EXPOSURE}.",) if exposed else ()
    return Choice(asked, f"--capture {asked} was given", notices)


def _screen_reader_notice(asked: Route, route: Route, device: Survey) -> str:
    reader = f"A screen reader or access service ({device.screen_reader}) is on"
    too_old = device.api_level is not None and device.api_level < _FIRST_API_WITH_DONT_SUPPRESS
    if route is Route.FAST and not too_old:
        return f"{reader}. It is asked to stay on, but may fall silent for a moment each time capture starts."
    if asked is not Route.AUTO:
        return f"{reader}, and capture will silence it while it runs. `watch --on-demand` captures only on a key press."
    if too_old:
        raise Refused(f"{reader}, and before Android 7 any capture silences it. To allow that, pass --capture plain.")
    raise Refused(
        f"{reader}, and the plain route would silence it. Turn on flight mode (Wi-Fi off too) to get the fast route, "
        f"which keeps it on; or pass --capture fast, where {_EXPOSURE}; "
        "or pass --capture plain (with `watch --on-demand`) to silence it only during each capture."
    )


class Connection:
    def __init__(self, adb: Adb, asked: Route, notify: Notify) -> None:
        self._asked = asked
        self._notify = notify
        self._said: set[str] = set()
        self._reader: FastReader | PlainReader | None = None
        self._lock = threading.RLock()
        self._choose(adb)

    def dump(self, adb: Adb) -> bytes:
        with self._lock:
            if self._reader and self._is_outdated(adb):
                self.release()
            try:
                self._reader = self._reader or self._open(adb)
            except BaseException:
                self.release()
                raise
            return self._reader.dump(adb)

    def release(self) -> None:
        with self._lock:
            reader, self._reader, self._reviewed = self._reader, None, float("-inf")
            if reader:
                reader.close()

    def _choose(self, adb: Adb) -> None:
        self.device = survey(adb)
        self.route, _, notices = choose_route(self._asked, self.device)
        self._reviewed = time.monotonic()
        for notice in notices:
            if notice not in self._said:
                self._said.add(notice)
                self._notify(notice)

    def _open(self, adb: Adb) -> FastReader | PlainReader:
        if time.monotonic() - self._reviewed > REVIEW_SECONDS:
            adb.start_server()
            require_ready(adb.serial, adb.states())
            self._choose(adb)
        if self.route is Route.PLAIN:
            return PlainReader()
        return FastReader(adb, shared=self.device.serving, screen_reader=self.device.screen_reader is not None)

    def _is_outdated(self, adb: Adb) -> bool:
        """Tells whether a screen reader or a network has come or gone since the route was chosen."""
        if self.route is Route.PLAIN and read_screen_reader(adb) != self.device.screen_reader:
            return True
        if self.device.emulator or self._asked is Route.PLAIN or time.monotonic() - self._reviewed < REVIEW_SECONDS:
            return False
        self._reviewed = time.monotonic()
        return bool(read_networks(adb)) != bool(self.device.networks)
