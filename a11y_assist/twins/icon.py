"""An icon button, as plain data that can be compared with those of other screens."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from a11y_assist.gate.appearance import looks_alike
from a11y_assist.results import Finding, Suggestion
from a11y_assist.screen.speech import Utterance

_SAME_GLYPH = 0.9
_SAME_PLACE = 0.03


@dataclass(frozen=True, slots=True, eq=False)
class Icon:
    stop: int
    """Its place in the result's `elements`."""
    label: str | None
    guess: Suggestion
    id_words: frozenset[str]
    id_name: str
    centre: tuple[float, float]
    in_row: bool
    in_english: bool
    """Of its screen. One folder may hold captures in several languages."""
    glyph: NDArray[np.float32]
    look: str
    utterance: Utterance
    rejected: frozenset[str]
    """The labels that the team has turned down for it, in lower case."""
    draft: Finding | None
    """What `inconsistent-label` would report it as. None where that rule is off."""

    def is_twin_of(self, other: "Icon") -> bool:
        return (
            self.in_english == other.in_english
            and not self._other_use(other)
            and float(self.glyph @ other.glyph) >= _SAME_GLYPH
            and looks_alike(self.look, other.look)
        )

    def same_id(self, other: "Icon") -> bool:
        return bool(self.id_name) and self.id_name == other.id_name

    def same_place(self, other: "Icon") -> bool:
        across, down = (abs(own - theirs) for own, theirs in zip(self.centre, other.centre, strict=True))
        return across < _SAME_PLACE and (down < _SAME_PLACE or (self.in_row and other.in_row))

    def _other_use(self, other: "Icon") -> bool:
        """One cross closes a page and another clears a field, and their ids tell so."""
        return bool(self.id_words and other.id_words) and self.id_words.isdisjoint(other.id_words)
