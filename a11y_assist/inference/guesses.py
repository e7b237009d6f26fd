"""The network's outputs as words, with the probability that a tester accepts them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from a11y_assist.inference.features import Batch, Chunk, Lexicon
from a11y_assist.language.meanings import OPEN_ENDED_ICONS

UNCLEAR = "unclear"
"""The icon head's class for blanks, fragments and whole panes. It is never given as an icon."""

_ROLES_AND_STATES = frozenset({"checkbox", "radio button", "switch", "toggle", "checked", "selected", "button"})
_DECODER_IS_SURE = 0.6
UNCALIBRATED = [0.0, 1.0, 0.0, 0.0, 0.0]


class Guess(NamedTuple):
    text: str
    copied: bool
    text_probability: float
    icon: str
    icon_probabilities: Mapping[str, float]
    """Of the likeliest few classes."""
    unclear_probability: float

    @property
    def evidence(self) -> list[float]:
        open_ended = sum(
            probability for icon, probability in self.icon_probabilities.items() if icon in OPEN_ENDED_ICONS
        )
        return [
            1.0,
            _logit(self.text_probability),
            _logit(self.icon_probabilities[self.icon]),
            open_ended,
            float(self.copied),
        ]

    def confidence(self, calibration: Sequence[float]) -> float:
        score = sum(weight * value for weight, value in zip(calibration, self.evidence, strict=True))
        return 1 / (1 + math.exp(-score))


def read_guesses(
    outputs: Mapping[str, NDArray[Any]], batch: Batch, chunks: Sequence[Chunk], lexicon: Lexicon, icons: Sequence[str]
) -> Iterator[Guess]:
    """Yields a guess for each of the batch's subjects."""
    for subject, (row, index) in enumerate(batch.subjects):
        pointer = outputs["pointers"][subject].tolist()  # pointing at CLS means that the decoder writes the label
        written, written_probability = _written(outputs, subject, lexicon, chunks[row].nodes[index].id_words)
        # A screen reader says the role and the state anyway, so any other words are better than those.
        probabilities = {written: 0.0 if written.lower() in _ROLES_AND_STATES else pointer[0] * written_probability}
        for text, probability in zip(batch.texts[row], pointer, strict=False):
            if text:
                text = text.rstrip(":：* ") or text
                probabilities[text] = probabilities.get(text, 0.0) + probability
        text = max(probabilities, key=probabilities.__getitem__)
        likeliest = {icons[number]: float(outputs["icons"][subject, number]) for number in _top(outputs, subject)}
        unclear = likeliest.pop(UNCLEAR, 0.0)
        yield Guess(text, text != written, probabilities[text], next(iter(likeliest)), likeliest, unclear)


def _written(
    outputs: Mapping[str, NDArray[Any]], subject: int, lexicon: Lexicon, id_words: Sequence[str]
) -> tuple[str, float]:
    """Returns the decoder's label or, as in doubt it strings odd words together, a stock label."""
    label, probability = (
        lexicon.spell(outputs["words"][subject].tolist(), id_words),
        float(outputs["word_chances"][subject]),
    )
    if probability >= _DECODER_IS_SURE and lexicon.is_grounded(label, id_words):
        return label, probability
    safest = int(outputs["stock"][subject].argmax())
    return lexicon.stock_labels[safest], float(outputs["stock"][subject, safest])


def _top(outputs: Mapping[str, NDArray[Any]], subject: int) -> list[int]:
    numbers: list[int] = np.argsort(-outputs["icons"][subject])[:6].tolist()
    return numbers


def _logit(probability: float) -> float:
    probability = min(0.995, max(0.005, probability))
    return math.log(probability / (1 - probability))
