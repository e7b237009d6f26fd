"""What `explore` did and left undone, as plain data, and the sentences in which reports tell it."""

from collections import defaultdict
from dataclasses import asdict, dataclass
from enum import Enum
from typing import Any

from a11y_assist.outputs.wording import counted, with_detail
from a11y_assist.screen import Box

_MOST_NAMED = 12


class Reason(Enum):
    """Why a control was not tried. The value ends the sentence "Not tried, as ..."."""

    DELETE = "it may delete something"
    BUY = "it may cost money"
    SEND = "it may send or post something"
    CALL = "it may make a call"
    SIGN_OUT = "it may sign out"
    GRANT = "it may grant access or consent"
    CONFIRM = "it confirms something"
    AVOIDED = "the configuration says to avoid it"
    UNKNOWN = "nothing tells what it does"
    LANGUAGE = "there are no danger words for its language"
    COVERED = "a tap would land on something else"
    REPEATED = "others like it led to nothing new"
    NO_WAY_BACK = "its screen could not be reached again"
    STOPPED = "the run ended first"


class Ending(Enum):
    """Why a run ended."""

    FINISHED = "nothing that it could reach was left to try"
    STEPS = "it had used its --steps"
    DURATION = "it had used its --duration"
    INTERRUPTED = "it was interrupted"
    FAILED = "the device or the app stopped answering"


class Mishap(Enum):
    CRASH = "The app crashed"
    HANG = "The app stopped responding"
    LEFT = "Another app opened, and was not explored"
    PERMISSION_REFUSED = "The app asked for a permission, which was refused"
    PERMISSION_GRANTED = "The app would not open without a permission, which was granted"


@dataclass(frozen=True, slots=True)
class Untried:
    screen: str
    control: str
    bounds: Box
    reason: Reason


@dataclass(frozen=True, slots=True)
class Incident:
    kind: Mishap
    steps: tuple[str, ...]
    detail: str = ""
    """The exception's class, or the other app's package."""

    @property
    def sentence(self) -> str:
        return f"{with_detail(self.kind.value, self.detail)}. {steps_sentence(self.steps)}"


@dataclass(frozen=True, slots=True)
class Revisit:
    """One pass over the screens under another setting."""

    setting: str
    checked: int
    missed: tuple[str, ...]
    """The screens that were not checked under it."""
    problem: str = ""
    """Why, if there is one cause."""

    @property
    def sentence(self) -> str:
        missed = f" Not checked: {_some(list(self.missed))}." if self.missed else ""
        return f"With {self.setting}, {counted(self.checked, 'screen')} checked.{missed} {self.problem}".rstrip()


@dataclass(frozen=True, slots=True)
class Exploration:
    package: str
    seed: int
    steps: int
    screens: int
    ending: Ending
    incidents: tuple[Incident, ...]
    untried: tuple[Untried, ...]
    revisits: tuple[Revisit, ...] = ()

    @property
    def headline(self) -> str:
        return (
            f"Reached {counted(self.screens, 'screen')} of {self.package} in {counted(self.steps, 'step')}, and "
            f"stopped as {self.ending.value}. The app may have other screens."
        )

    @property
    def broke_off(self) -> bool:
        return self.ending in (Ending.INTERRUPTED, Ending.FAILED)

    @property
    def failures(self) -> list[Incident]:
        return [incident for incident in self.incidents if incident.kind in (Mishap.CRASH, Mishap.HANG)]

    @property
    def warning(self) -> str:
        """What must not be missed by someone who reads only a report's headline."""
        return f"The app crashed or hung in {counted(len(self.failures), 'place')}." if self.failures else ""

    def sentences(self, most: int = _MOST_NAMED) -> list[str]:
        """Tells all but the headline: crashes first, and last what was not tried, `most` controls for each reason."""
        controls: dict[Reason, dict[str, None]] = defaultdict(dict)
        for untried in self.untried:
            controls[untried.reason][f"{untried.control} on {untried.screen}"] = None
        kinds = list(Mishap)
        return [
            *(incident.sentence for incident in sorted(self.incidents, key=lambda it: kinds.index(it.kind))),
            *(revisit.sentence for revisit in self.revisits),
            *(f"Not tried, as {why.value}: {_some(list(controls[why]), most)}." for why in Reason if why in controls),
        ]

    def as_json(self) -> dict[str, Any]:
        def named(fields: list[tuple[str, Any]]) -> dict[str, Any]:
            return {name: value.name.lower() if isinstance(value, Enum) else value for name, value in fields}

        return asdict(self, dict_factory=named)


def steps_sentence(steps: tuple[str, ...]) -> str:
    return f"Steps: {' > '.join(steps)}."


def _some(names: list[str], most: int = _MOST_NAMED) -> str:
    return "; ".join(names[:most]) + (f"; and {len(names) - most:,} more" if len(names) > most else "")
