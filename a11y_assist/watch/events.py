"""What the threads that follow devices and read keys tell the session."""

from dataclasses import dataclass

from a11y_assist.results import ScreenResult
from a11y_assist.watch.narration import Narration


@dataclass(frozen=True)
class Update:
    serial: str
    result: ScreenResult
    narration: Narration
    changed: bool
    """False when nothing differs but a clock, or where things are."""


@dataclass(frozen=True)
class Away:
    """The screen shows no app that is being watched."""

    serial: str
    message: str


@dataclass(frozen=True)
class Touch:
    serial: str
    x: int
    y: int


@dataclass(frozen=True)
class Notice:
    message: str


@dataclass(frozen=True)
class Key:
    name: str


@dataclass(frozen=True)
class Ended:
    """A device has no more screens to give."""

    error: Exception | None = None


Event = Update | Away | Touch | Notice | Key | Ended
