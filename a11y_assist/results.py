"""What the pipeline finds on a screen: plain data, which outputs only render."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from a11y_assist.identity.locators import Locator, Selector
from a11y_assist.identity.peers import Sighting
from a11y_assist.identity.screens import Signature
from a11y_assist.language.detection import ENGLISH
from a11y_assist.language.meanings import language_of_label, meaning_of
from a11y_assist.screen import Box, DeviceState
from a11y_assist.screen.screen import OUT_OF_SYNC

Vector = NDArray[np.float32]

# Confidence is a calibrated probability, so these are choices of wording: right 4 times in 5, or worth hearing.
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


class Standard(StrEnum):
    """What an audit holds an app to. They differ in how large a touch target must be."""

    ANDROID = "android"
    WCAG22_AA = "wcag22-aa"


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


class Basis(StrEnum):
    """A kind of evidence that a suggestion rests on."""

    GLYPH = "glyph"
    ID = "id"
    NEARBY_TEXT = "nearby text"


@dataclass(frozen=True, slots=True)
class Suggestion:
    text: str
    confidence: float
    icon: str
    origin: Origin = Origin.MODEL
    copied: bool = False
    """The words come from text on the screen, which may be a row's data or in another language."""
    meaning: str | None = None
    """Its key in language/meanings.toml, such as `delete` for "Delete account"."""
    language: str | None = ENGLISH
    """The ISO 639 code of the text, or None where that is unknown."""
    alternatives: tuple[str, ...] = ()
    """The runners-up: at most two, the likelier first."""
    basis: tuple[Basis, ...] = ()

    @classmethod
    def from_words(cls, text: str, confidence: float, icon: str, origin: Origin, *, copied: bool = False) -> Self:
        """Makes a suggestion of words that people wrote, working out their meaning and language."""
        return cls(text, confidence, icon, origin, copied, meaning_of(text), language_of_label(text))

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
    row_text: str | None = None
    """Where rows repeat one nameless control, the text of this one's row."""


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What is around a control in its dump, by which `fix` tells its declaration from others."""

    ancestors: tuple[str, ...] = ()
    """Their ids without the package, the nearest first."""
    inside: frozenset[str] = frozenset()
    """Its descendants' ids."""
    siblings: frozenset[str] = frozenset()
    nearby: frozenset[str] = frozenset()
    """The ids within its nearest few ancestors."""
    texts: tuple[tuple[str, str], ...] = ()
    """The id and text of each text view within them."""


WHOLE_SCREEN = "(screen)"
"""Stands for the element in the locator of a finding that is about a screen as a whole."""


class FormerFingerprint(NamedTuple):
    """The fingerprint that release 0.1.0 gave a finding, which a stored suppression may hold."""

    value: str
    heading: str
    """Set where the value is the same on every screen without ids, so that only this can tell which was meant."""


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
    locator: Locator = field(default=Locator(""), repr=False)
    selector: Selector | None = field(default=None, repr=False)
    """With `surroundings` and `thumbnail` (a PNG), only where `review` or `fix` asked."""
    surroundings: Surroundings | None = field(default=None, repr=False, kw_only=True)
    thumbnail: bytes | None = field(default=None, repr=False)
    row_text: str | None = None
    """Where rows repeat one nameless control, the text of this one's row."""
    own_severity: Severity | None = field(default=None, repr=False)
    """The rule's verdict, before the team's configuration."""
    former: FormerFingerprint | None = field(default=None, repr=False)

    @property
    def offered_label(self) -> Suggestion | None:
        """The suggestion, if it is worth showing and a label is what the element needs."""
        return self.suggestion if self.suggestion and self.suggestion.hedged and self.remedy is Remedy.LABEL else None


class SkipReason(Enum):
    """Why a rule could not judge an element or a screen. The value is the explanation for people."""

    NO_SCREENSHOT = "there is no usable screenshot"
    WRONG_SCREENSHOT = OUT_OF_SYNC
    NO_DENSITY = "the density is unknown, so only targets too small at any density are reported; pass --dpi"
    NO_OCR = "the screenshot was not read by OCR; pass --ocr, with no keyboard up"
    NO_MODEL = "the model was not run"
    NO_HEAD = "this model has no head for the rule; `python -m models heads` trains it"
    NOT_ENGLISH = "the screen does not seem to be in English, and this rule knows only English words"
    OBSCURED = "it is covered, masked or off the screen"
    CUT_TEXT = "cut by a scroller, so its text may be out of view"
    CUT_SIZE = "cut by a scroller or the dump's end, so its full size is unknown"
    CUT_BOUNDS = "cut by a scroller or the dump's end, which can give different targets the same bounds"
    BLANK = "cannot tell: nothing is drawn there"
    BUSY_BACKGROUND = "cannot tell: it is on a photo or a gradient"
    SEVERAL_COLOURS = "cannot tell: it is a picture in several colours"
    WEB_VIEW = "a web view's content is named by its page, which the dump does not show"
    PROGRESS_BAR = "a progress bar speaks its own state"
    NO_HINTS = "this dump does not give a password field's hint"
    EMPTY_LIST = "the list had no rows when it was captured"
    EMBEDDED = "it belongs to an ad or map SDK, which the app cannot change"
    NEEDS_AGENT = "this dump lacks what the rule reads; capture the screen from a device, through the agent"


@dataclass(frozen=True, slots=True)
class Skipped:
    """What a rule set aside. Without bounds, the rule could not run on the screen at all."""

    rule: str
    bounds: Box | None
    reason: str
    """For people. Code reads `code`."""
    code: SkipReason


@dataclass(frozen=True, slots=True)
class Coverage:
    """What a capture's audit looked at, so that a mended fault can be told from one that was out of sight."""

    elements: frozenset[str] = frozenset()
    unchecked: frozenset[tuple[str, str]] = frozenset()
    """Rule and element. The element is empty where the rule did not run at all."""
    sightings: tuple[Sighting, ...] = ()
    """Only where a baseline asked."""
    pictured: bool = False
    """A screenshot came with it, even one that then seemed to show another screen."""


@dataclass(frozen=True, slots=True)
class ChangedLabel:
    """A control whose label is not the one in the baseline."""

    bounds: Box
    resource_id: str
    class_name: str
    before: str
    label: str


@dataclass(frozen=True, slots=True)
class Match:
    source: str
    bounds: Box
    score: float
    """The probability that the phrase means this stop, of those on its screen."""
    label: str | None
    suggestion: Suggestion | None
    role: str
    resource_id: str
    class_name: str
    tap_point: tuple[int, int] | None
    """None unless it is safe to tap: see `refusal`."""
    refusal: str | None
    """Why not: the match is unclear, or the control is covered or takes no taps."""


@dataclass(frozen=True, slots=True, eq=False)
class Embedded:
    """A stop. Vectors have length 1, so that a dot product is a cosine."""

    bounds: Box
    label: str | None
    resource_id: str
    vector: Vector
    """What it is and does, in the context of its screen."""
    glyph: Vector | None
    """Its picture alone. Only pictures and textless controls have one, and only with a screenshot."""
    icon: str | None


@dataclass(frozen=True, slots=True, eq=False)
class Embeddings:
    source: str
    package: str
    vector: Vector
    """The screen's: the mean of all its tokens."""
    elements: tuple[Embedded, ...]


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
    signature: Signature = field(default=Signature(), repr=False)
    coverage: Coverage = field(default=Coverage(), repr=False)
    state: DeviceState = field(default_factory=DeviceState, repr=False)
    """The device's settings, with the direction that the app's layout has."""
    matches: tuple[Match, ...] = field(default=(), repr=False)
    """The stops that a phrase may mean, best first, where one was sought."""
    embeddings: Embeddings | None = field(default=None, repr=False, compare=False)
    changed_labels: tuple[ChangedLabel, ...] = ()
    steps: tuple[str, ...] = ()
    """With `setting`, only from `explore`: how to get to the screen."""
    setting: str | None = None
    """What `--also` visited it under. It then holds only the findings that are new there."""
    audited: bool = True
    """False where it only tells of lost coverage: a capture that is not of the app, or a screen never captured."""
    standard: Standard = Standard.ANDROID

    @property
    def inspectable(self) -> bool:
        """Whether a screen reader finds a stop. A screen with none is never clean."""
        return any(not control.from_pixels for control in self.elements)
