"""What the pipeline finds on a screen: plain data, which outputs only render."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

from a11y_assist.identity import Coverage, Layout, Marks, Spot
from a11y_assist.screen.box import Box

if TYPE_CHECKING:
    from a11y_assist.twins.icon import Icon

CONFIDENT = 0.8
"""From here up a suggestion is given plainly."""
PLAUSIBLE = 0.4
"""From here up it is hedged; below, people are told only that the control is unlabelled."""


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"

    def at_least(self, other: "Severity") -> bool:
        levels = list(Severity)
        return levels.index(self) <= levels.index(other)


class Remedy(StrEnum):
    """What a nameless stop needs."""

    LABEL = "label"
    MERGE = "merge"
    UNFOCUS = "unfocus"


class Origin(StrEnum):
    """Where a suggestion comes from."""

    MODEL = "model"
    TWIN = "twin"
    TEAM = "team"
    PIXELS = "pixels"


@dataclass(frozen=True, slots=True)
class Suggestion:
    text: str
    confidence: float
    icon: str
    origin: Origin = Origin.MODEL
    copied: bool = False
    """The words come from text on the screen, which may be a row's data or in another language."""

    @property
    def hedged(self) -> str | None:
        """The words for people, or None where the guess is too weak to give."""
        if self.confidence < PLAUSIBLE:
            return None
        return self.text if self.confidence >= CONFIDENT else f"maybe {self.text}"


@dataclass(frozen=True, slots=True)
class Control:
    """A screen-reader stop."""

    bounds: Box
    label: str | None
    suggestion: Suggestion | None
    speech: str
    """With the suggestion, marked as one."""
    speech_as_is: str
    """What a TalkBack user hears today."""
    usage_hint: str
    role: str
    resource_id: str
    class_name: str
    from_pixels: bool = False
    """Read by OCR where the tree is blind; a screen reader does not reach it."""


@dataclass(frozen=True, slots=True)
class Finding:
    """One occurrence of a fault."""

    rule: str
    severity: Severity
    bounds: Box
    message: str
    resource_id: str = ""
    class_name: str = ""
    label: str | None = None
    suggestion: Suggestion | None = None
    remedy: Remedy | None = None
    evidence: Mapping[str, str | int | float | bool] = field(default_factory=dict)
    fingerprint: str = ""
    """Names this occurrence across runs."""
    group: str = ""
    """Shared by occurrences of one fault, such as the same button on 20 rows or 20 screens."""
    hidden_by: str = ""
    """For a hidden finding: "baseline", or "suppressed: " and the reason."""
    spot: Spot = field(default=Spot(""), repr=False)
    marks: Marks | None = field(default=None, repr=False)
    """With `thumbnail` (a PNG), only where `review` or `fix` asked."""
    thumbnail: bytes | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Skipped:
    """What a rule set aside. Without bounds, the rule could not run on the screen at all."""

    rule: str
    bounds: Box | None
    reason: str


@dataclass(frozen=True, slots=True)
class ScreenResult:
    source: str
    package: str = ""
    title: str = ""
    size: tuple[int, int] = (0, 0)
    dpi: int | None = None
    elements: tuple[Control, ...] = ()
    findings: tuple[Finding, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    hidden: tuple[Finding, ...] = ()
    """Suppressed by the configuration, or known to the baseline."""
    notes: tuple[str, ...] = ()
    error: str | None = None
    """Why the screen could not be read."""
    blind: Box | None = None
    """Where the app draws what its dump says nothing of."""
    withheld: tuple[Box, ...] = field(default=(), repr=False)
    """The parts of that region that could show a password, which no saved picture may hold."""
    picture: bytes | None = None
    """The app's part of the screenshot, encoded, where an output asked for it."""
    layout: Layout = field(default=Layout(), repr=False)
    coverage: Coverage = field(default=Coverage(), repr=False)
    icons: "tuple[Icon, ...]" = field(default=(), repr=False, compare=False)
    """For `Twins`, which takes them out again."""

    @property
    def inspectable(self) -> bool:
        """A screen with nothing to stop on is neither clean nor an error."""
        return any(not control.from_pixels for control in self.elements)
