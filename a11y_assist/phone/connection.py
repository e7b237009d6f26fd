"""Holds a route to one device open, and chooses it afresh whenever it is reopened or stops being safe."""

from __future__ import annotations

import threading
import time

from a11y_assist.phone.adb import Adb
from a11y_assist.phone.attached import require_ready
from a11y_assist.phone.base import Notify, Route
from a11y_assist.phone.choice import choose_route
from a11y_assist.phone.fast import FastReader
from a11y_assist.phone.plain import PlainReader
from a11y_assist.phone.survey import read_networks, read_screen_reader, survey

REVIEW_SECONDS = 2.0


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
        """A screen reader may be turned on, or a network joined or left, at any time."""
        if self.route is Route.PLAIN and read_screen_reader(adb) != self.device.screen_reader:
            return True
        if self.device.emulator or self._asked is Route.PLAIN or time.monotonic() - self._reviewed < REVIEW_SECONDS:
            return False
        self._reviewed = time.monotonic()
        return bool(read_networks(adb)) != bool(self.device.networks)
