"""Ranks a screen's stops by how likely a phrase is to mean each."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from a11y_assist.errors import BadInput
from a11y_assist.model.encoder import Encoding
from a11y_assist.model.reader import ScreenReader
from a11y_assist.model.referring.inputs import LITERAL_MATCHES, Stage
from a11y_assist.model.referring.phrase import anchor_words
from a11y_assist.model.referring.scene import Thing, things_on
from a11y_assist.model.referring.vocabulary import HEAD, Vocabulary, stem
from a11y_assist.model.referring.word_vectors import WordVectors
from a11y_assist.model.suggestions import suggest
from a11y_assist.model.view import View
from a11y_assist.results import Suggestion
from a11y_assist.screen import Element, Screen

_SOME_MATCH = 0.35


class Ranking(NamedTuple):
    chances: list[tuple[Element, float]]
    """Best first."""
    nothing: float
    """The chance that the phrase means none of them."""
    suggestions: Mapping[Element, Suggestion]
    unexplained: list[str]
    """Words that seem to name something, though nothing on the screen answers to them."""


def read_things(reader: ScreenReader, screen: Screen) -> tuple[View, Encoding, list[Thing]]:
    view, encoding = reader.look(screen)
    encoding = reader.encoder.complete(view.nodes, view.crops, encoding)
    return view, encoding, things_on(screen, view, encoding)


class PhraseFinder:
    def __init__(self, reader: ScreenReader) -> None:
        encoder = reader.encoder
        head = encoder.head(HEAD)
        if head is None:
            raise BadInput(f"{encoder.folder} has no `{HEAD}` head. Train one with `python -m models heads`.")
        self._reader, self._head = reader, head
        self._vocabulary = Vocabulary.load(encoder.head_path(HEAD))

    def rank(self, screen: Screen, words: Sequence[str]) -> Ranking:
        view, encoding, things = read_things(self._reader, screen)
        if not any(thing.choosable for thing in things):
            return Ranking([], 1, {}, [])
        inputs = Stage(things, self._vocabulary, WordVectors(self._reader.encoder)).inputs(words)
        logits = self._head({name: array[None] for name, array in inputs.items()})["logits"][0]
        chances = np.exp(logits - np.logaddexp.reduce(logits)).tolist()
        ranked = [
            (view.elements[it.place], chance) for it, chance in zip(things, chances, strict=False) if it.choosable
        ]
        matched = inputs["matches"][..., LITERAL_MATCHES].max(axis=(1, 2)) >= _SOME_MATCH
        found = {word for word, is_matched in zip(words, matched, strict=True) if is_matched}
        calibration = self._reader.encoder.record.calibration
        suggestions = {
            view.elements[place]: suggest(screen, view, place, guess, calibration)
            for place, guess in encoding.guesses.items()
        }
        ranked.sort(key=lambda pair: -pair[1])
        return Ranking(ranked, chances[-1], suggestions, self._unexplained(words, found))

    def _unexplained(self, words: Sequence[str], found: set[str]) -> list[str]:
        anchor = anchor_words(words)
        if anchor and found.isdisjoint(anchor):
            return anchor
        known = self._vocabulary
        return [word for word in words if not (word in found or word in known.numbers or stem(word) in known.icons)]
