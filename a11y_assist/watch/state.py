"""The state of a watch, and the events that change it."""

from collections import Counter, deque
from dataclasses import dataclass, field

from a11y_assist.results import Finding, ScreenResult, Severity
from a11y_assist.watch.narration import Narration, Wording, problem_of, told_findings

_RECENT_PROBLEMS = 200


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


@dataclass
class DeviceStatus:
    serial: str
    result: ScreenResult | None = None
    waiting: str = "Reading the screen..."
    """Why there is no result."""
    cursor: int | None = None
    """The stop that the user has stepped to or touched."""


@dataclass
class WatchState:
    devices: dict[str, DeviceStatus]
    wording: Wording
    on_demand: bool
    speaks: bool
    current: DeviceStatus = field(init=False)
    has_keyboard: bool = False
    muted: bool = False
    paused: bool = False
    screens: int = 0
    unreadable: int = 0
    severities: Counter[Severity] = field(default_factory=Counter)
    recent: deque[tuple[str, Finding]] = field(default_factory=lambda: deque(maxlen=_RECENT_PROBLEMS))
    """Problems, newest first, each with the title of its screen."""
    _known: set[tuple[str, str]] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.current = next(iter(self.devices.values()))

    def note_problems(self, result: ScreenResult) -> list[Finding]:
        """Counts the screen's problems that have not been shown before, and returns them."""
        fresh = []
        for finding in told_findings(result):
            if (problem := (result.package, problem_of(finding))) not in self._known:
                self._known.add(problem)
                self.severities[finding.severity] += 1
                fresh.append(finding)
        fresh.sort(key=lambda finding: list(Severity).index(finding.severity))
        self.recent.extendleft((self.wording.title(result), finding) for finding in reversed(fresh))
        return fresh

    def key_legend(self) -> list[tuple[str, str]]:
        """Returns the keys that do something in this watch, and what."""
        return [
            *([("Enter", "capture")] if self.on_demand else []),
            ("n", "next"),
            ("b", "back"),
            ("r", "repeat"),
            ("a", "all"),
            *([("s", "stop"), ("m", "unmute" if self.muted else "mute")] if self.speaks else []),
            *([] if self.on_demand else [("p", "resume" if self.paused else "pause")]),
            *([("d", "device")] if len(self.devices) > 1 else []),
            ("q", "quit"),
        ]
