"""Turns the model's guesses into suggestions, trusting each no more than its pixels allow."""

from collections.abc import Sequence

from a11y_assist.model.guesses import Guess
from a11y_assist.model.nodes import NO_CROP
from a11y_assist.model.view import View
from a11y_assist.results import CONFIDENT, PLAUSIBLE, Suggestion
from a11y_assist.screen import Screen, Widget

_HEDGED = CONFIDENT - 0.05
_WITHHELD = PLAUSIBLE - 0.1
PLACEHOLDERS = frozenset({"Area", "Image", "List", "Pages", "Text field", "Value", "Web content"})
"""What the model is taught to say where nothing tells it more. They may be true, but they name nothing."""
_NO_GLYPH = frozenset({Widget.FIELD, Widget.SLIDER, Widget.SPINNER})


def suggest(screen: Screen, view: View, place: int, guess: Guess, calibration: Sequence[float]) -> Suggestion:
    # A field is named by its id or the text beside it, so it matters little that its picture says nothing.
    glyphless = view.elements[place].widget in _NO_GLYPH
    confidence = guess.confidence(calibration) * (1 if glyphless else 1 - guess.unclear_chance)
    ceiling = _ceiling(screen, view, place, glyphless, guess)
    icon = "other" if glyphless or place in view.blank else guess.icon
    return Suggestion(guess.text, round(min(confidence, ceiling), 3), icon, copied=guess.copied)


def _ceiling(screen: Screen, view: View, place: int, glyphless: bool, guess: Guess) -> float:
    """Confidence is calibrated on controls in plain sight. The others never get a confident label."""
    element = view.elements[place]
    if screen.visibility.hidden(element) or (guess.text in PLACEHOLDERS and not guess.copied):
        return _WITHHELD
    if place in view.blank:
        return _HEDGED if glyphless else _WITHHELD
    unseen = view.nodes[place].crop == NO_CROP or screen.visibility.obscured(element)
    return _HEDGED if unseen or (glyphless and not guess.copied) else 1.0
