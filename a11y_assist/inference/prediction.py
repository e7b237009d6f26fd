"""What a model makes of a screen, as plain data, and the interface that the pipeline asks it through."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from a11y_assist.errors import BadInput
from a11y_assist.ocr.engine import TextLine
from a11y_assist.results import Suggestion, Vector
from a11y_assist.screen import Box, Element, Screen, Widget

if TYPE_CHECKING:
    from a11y_assist.inference.encoder import EncodedScreen, Encoder


class Head(StrEnum):
    """A kind of answer that a predictor can be asked for. The last is a file in a model's `heads/`."""

    LABELS = "labels"
    TOKENS = "tokens"
    ELEMENT_CLASS = "element-class"


class Glyph(NamedTuple):
    """A control's picture, as the image encoder was given it and as a unit vector."""

    pixels: NDArray[np.uint8]
    vector: Vector


@dataclass(frozen=True)
class Prediction:
    """Everything that the rules may know of the model's view of one screen."""

    suggestions: Mapping[Element, Suggestion] = field(default_factory=dict)
    """For every nameless stop, and for the other pictures and textless controls that the model looked at."""
    heads: Set[Head] = frozenset()
    """The heads that answered. Empty if no model ran."""
    icons: Mapping[Element, str] = field(default_factory=dict)
    """The icon classes that the model is sure of."""
    glyphs: Mapping[Element, Glyph] = field(default_factory=dict)
    widgets: Mapping[Element, Mapping[Widget, float]] = field(default_factory=dict)
    """For each clickable plain view, the probability that it really is each widget."""
    text_lines: tuple[TextLine, ...] | None = None
    """None unless the whole screenshot was read by OCR."""
    tokens: "EncodedScreen | None" = None


class Predictor:
    """The pipeline's view of a model. This base class has none and predicts nothing, which is `--no-model`."""

    def predict(self, screen: Screen, heads: Set[Head] = frozenset()) -> Prediction:
        """Suggests labels, and adds the answers of those `heads` that the model has."""
        return Prediction()

    def in_sync(self, screen: Screen) -> bool:
        """Returns False if the screenshot seems to show another screen than the dump."""
        return True

    def group_lines(self, lines: list[TextLine], display: Box) -> list[list[TextLine]]:
        """Groups lines of OCR text, given in reading order, into stops."""
        return [[line] for line in lines]

    @property
    def encoder(self) -> "Encoder":
        raise BadInput("This needs the model. Leave out --no-model.")
