"""Paces the attempts to get a device back, and tells the user of each fault once."""

import time

from a11y_assist.errors import DeviceError
from a11y_assist.phone.base import Notify
from a11y_assist.phone.failures import Refused, Unreadable

_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 1.0
_RESTART_SECONDS = 60


class Outage:
    """From the first failure until the device is read again."""

    def __init__(self, notify: Notify) -> None:
        self._notify = notify
        self._said: set[str] = set()
        self._pause = _FIRST_PAUSE
        self._next_restart = 0.0

    def report(self, failure: DeviceError) -> None:
        """One fault fails in several ways as it unfolds, so after the first only what needs the user is told."""
        message = str(failure)
        if not self._said or (isinstance(failure, Refused) and message not in self._said):
            self._said.add(message)
            self._notify(f"{message} Waiting to carry on.")

    def calls_for_restart(self, failure: DeviceError) -> bool:
        """A sleeping device has an empty tree for hours, and each restart interrupts its screen reader."""
        if isinstance(failure, Unreadable):
            if time.monotonic() < self._next_restart:
                return False
            self._next_restart = time.monotonic() + _RESTART_SECONDS
        return True

    def next_pause(self) -> float:
        pause, self._pause = self._pause, min(self._pause * 1.5, _LONGEST_PAUSE)
        return pause
