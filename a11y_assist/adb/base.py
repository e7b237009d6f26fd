"""What a real device and the built-in recording have in common."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Self

from a11y_assist.errors import DeviceError

if TYPE_CHECKING:
    import threading

    from a11y_assist.screen import Screen


DEMO_SERIAL = "demo"

Notify = Callable[[str], None]


UNKNOWN_HOLDER = "another automation tool (such as Appium, Maestro or an instrumented test)"


class Route(StrEnum):
    """How the tree is read."""

    AUTO = "auto"  # the agent, or plain where that does not work; a uiautomator2 server that is up is shared
    AGENT = "agent"  # our own program on the device
    FAST = "fast"  # uiautomator2's server
    PLAIN = "plain"  # `uiautomator dump`


@dataclass(frozen=True)
class Inspection:
    """The state of adb and one device. Fields past the first problem keep their defaults."""

    adb: str | None = None  # the program's path, or the address of a server that is up without one
    serial: str | None = None
    state: str | None = None  # adb's word: "device" when usable, else "unauthorized", "offline"...
    route: Route | None = None  # what `--capture auto` would try; None when it would refuse
    reason: str = ""  # why that route
    screen_reader: str | None = None  # the class of the one that is on
    conflict: str | None = None  # the other automation tool that holds the device
    problem: str | None = None  # the line that `connect` would fail with: cause and next step


class Device(ABC):
    """A source of live screens. `close` and `release` may be called from any thread."""

    serial: str
    route: Route  # never AUTO; may change while watching, as when the agent fails
    _look_at = math.inf

    @abstractmethod
    def capture(self) -> Screen:
        """Returns one settled screen."""

    @abstractmethod
    def screens(self, stop: threading.Event) -> Iterator[Screen]:
        """Yields the current screen and each change, once settled, until `stop` is set. It waits out failures."""

    def look_again(self, when: float) -> None:
        """Has `screens` give the screen at this `time.monotonic()`, changed or not. It replaces an earlier request."""
        self._look_at = when

    @abstractmethod
    def touches(self, stop: threading.Event) -> Iterator[tuple[int, int]]:
        """Yields the pixel where each finger lands, until `stop` is set. Run it on a thread of its own."""

    @abstractmethod
    def tap(self, x: int, y: int) -> None:
        """Taps once. A tap that fails is never sent again."""

    @abstractmethod
    def release(self) -> None:
        """Lets go of the device, so that other tools and screen readers have it until the next capture."""

    def close(self) -> None:
        """Leaves nothing running on the device."""
        self.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Lost(DeviceError):
    """A call failed. Reconnecting may mend it."""


class TimedOut(Lost):
    """A call passed its deadline."""


class Unreadable(DeviceError):
    """The device answered, but with no usable tree."""


class Refused(DeviceError):
    """A failure that only the user can mend: by allowing debugging, ending another tool or choosing a route."""


class Cancelled(DeviceError):
    """The caller stopped waiting."""

    def __init__(self) -> None:
        super().__init__("The device was closed while it was being read. Connect again.")


def held_by(holder: str, serial: str) -> Refused:
    return Refused(
        f"{serial} is held by {holder}, and Android allows one automation client. It was left running: "
        "end it, or audit the captures that it saves."
    )


def no_tree(serial: str) -> Unreadable:
    return Unreadable(f"Could not read the screen of {serial}: its tree is empty or cut off. Wake and unlock it.")
