"""The network's outputs as words, with the chance that a tester accepts them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from a11y_assist.model.features import Batch, Window
from a11y_assist.model.lexicon import Lexicon
from a11y_assist.model.record import UNCLEAR

TOGGLE_ICONS = frozenset({"checkbox", "radio", "switch"})
OPEN_ENDED_ICONS = frozenset({"color", "logo", "picture", "text", "other"})
_ROLES_AND_STATES = frozenset({"checkbox", "radio button", "switch", "toggle", "checked", "selected", "button"})
_DECODER_IS_SURE = 0.6
UNCALIBRATED = [0.0, 1.0, 0.0, 0.0, 0.0]


class Guess(NamedTuple):
    text: str
    copied: bool
    text_chance: float
    icon: str
    icon_chances: Mapping[str, float]
    """Of the likeliest few classes."""
    unclear_chance: float

    @property
    def evidence(self) -> list[float]:
        open_ended = sum(chance for icon, chance in self.icon_chances.items() if icon in OPEN_ENDED_ICONS)
        return [1.0, _logit(self.text_chance), _logit(self.icon_chances[self.icon]), open_ended, float(self.copied)]

    def confidence(self, calibration: Sequence[float]) -> float:
        score = sum(weight * value for weight, value in zip(calibration, self.evidence, strict=True))
        return 1 / (1 + math.exp(-score))


def read_guesses(
    outputs: Mapping[str, NDArray[Any]],
    batch: Batch,
    windows: Sequence[Window],
    lexicon: Lexicon,
    icons: Sequence[str],
) -> Iterator[Guess]:
    """One for each of the batch's subjects."""
    for subject, (row, place) in enumerate(batch.subjects):
        pointer = outputs["pointers"][subject].tolist()  # pointing at CLS means that the decoder writes the label
        written, written_chance = _written(outputs, subject, lexicon, windows[row].nodes[place].id_words)
        # A screen reader says the role and the state anyway, so any other words are better than those.
        chances = {written: 0.0 if written.lower() in _ROLES_AND_STATES else pointer[0] * written_chance}
        for text, chance in zip(batch.texts[row], pointer, strict=False):
            if text:
                text = text.rstrip(":：* ") or text
                chances[text] = chances.get(text, 0.0) + chance
        text = max(chances, key=chances.__getitem__)
        likeliest = {icons[number]: float(outputs["icons"][subject, number]) for number in _top(outputs, subject)}
        unclear = likeliest.pop(UNCLEAR, 0.0)
        yield Guess(text, text != written, chances[text], next(iter(likeliest)), likeliest, unclear)


def _written(
    outputs: Mapping[str, NDArray[Any]], subject: int, lexicon: Lexicon, id_words: Sequence[str]
) -> tuple[str, float]:
    """The decoder's label where it is sure of it. In doubt it strings odd words together, so a stock label is safer."""
    label, chance = lexicon.spell(outputs["words"][subject].tolist(), id_words), float(outputs["word_chances"][subject])
    if chance >= _DECODER_IS_SURE and lexicon.is_grounded(label, id_words):
        return label, chance
    safest = int(outputs["stock"][subject].argmax())
    return lexicon.stock_labels[safest], float(outputs["stock"][subject, safest])


def _top(outputs: Mapping[str, NDArray[Any]], subject: int) -> list[int]:
    numbers: list[int] = np.argsort(-outputs["icons"][subject])[:6].tolist()
    return numbers


def _logit(chance: float) -> float:
    chance = min(0.995, max(0.005, chance))
    return math.log(chance / (1 - chance))
