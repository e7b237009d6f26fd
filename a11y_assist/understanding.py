"""What the model makes of a screen. Rules and outputs read this, and work without it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from a11y_assist.results import Suggestion
from a11y_assist.screen import Box, Element

if TYPE_CHECKING:
    from a11y_assist.model.inspector import Inspector


class NoAnswer(Exception):
    """Why the model cannot answer a rule."""


class TextLine(NamedTuple):
    """Text read from pixels."""

    box: Box
    text: str
    confidence: float


class PixelText(NamedTuple):
    """What OCR found in a part of a screen."""

    lines: tuple[TextLine, ...] = ()
    withheld: tuple[Box, ...] = ()
    """Where a password could show."""
    typing: bool = False
    """A keyboard is up, so all of it is withheld."""


@dataclass(frozen=True)
class Understanding:
    suggestions: Mapping[Element, Suggestion] = field(default_factory=dict)
    """For every nameless stop, and for the other pictures and textless controls that the model looked at."""
    text_lines: tuple[TextLine, ...] | None = None
    """None unless the whole screenshot was read by OCR."""
    inspector: "Inspector | None" = None
    """Answers the rules that come from the model."""
