"""Ranks a screen's stops by how likely a phrase is to mean each."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from a11y_assist.errors import BadInput
from a11y_assist.model.encoder import Encoding, Vector
from a11y_assist.model.nodes import Trait
from a11y_assist.model.reader import ScreenReader
from a11y_assist.model.referring.inputs import LITERAL_MATCHES, Stage
from a11y_assist.model.referring.phrase import FILLER, NEGATIONS, PLAIN_TEXT, anchor_words
from a11y_assist.model.referring.scene import Thing, things_on
from a11y_assist.model.referring.vocabulary import HEAD, Vocabulary, stem, words_of
from a11y_assist.model.referring.word_vectors import WordVectors
from a11y_assist.model.suggestions import suggest
from a11y_assist.model.view import View
from a11y_assist.results import Suggestion
from a11y_assist.screen import Element, Screen

_SOME_MATCH = 0.35
_TO_THE_CONTROL = 0.85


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


def chances_of(logits: Vector, things: Sequence[Thing], words: Sequence[str]) -> Vector:
    """Of a caption or heading and the one control of that name, a phrase means the control, unless it says so."""
    chances: Vector = np.exp(logits - np.logaddexp.reduce(logits))
    if not PLAIN_TEXT.isdisjoint(words):
        return chances
    controls: dict[tuple[str, ...], list[int]] = {}
    for place, thing in enumerate(things):
        if thing.choosable and thing.node.traits & Trait.TAPPABLE and not thing.hidden:
            controls.setdefault(tuple(words_of(thing.text or thing.guess)), []).append(place)
    for place, thing in enumerate(things):
        if thing.text and not thing.node.traits & Trait.TAPPABLE:
            named = controls.get(tuple(words_of(thing.text)), ())
            if len(named) == 1:
                chances[named[0]] += _TO_THE_CONTROL * chances[place]
                chances[place] *= 1 - _TO_THE_CONTROL
    return chances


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
        chances = chances_of(logits, things, words).tolist()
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
        unexplained = self._unexplained(words, found)
        meaningless = set(words) - FILLER <= set(unexplained) and found.isdisjoint(words)
        return Ranking(ranked, 1 if meaningless else chances[-1], suggestions, unexplained)

    def _unexplained(self, words: Sequence[str], found: set[str]) -> list[str]:
        if negations := [word for word in words if word in NEGATIONS and word not in found]:
            return negations  # the head would take "not the first" for "the first"
        anchor = anchor_words(words)
        if anchor and found.isdisjoint(anchor):
            return anchor
        known = self._vocabulary
        return [word for word in words if not (word in found or word in known.numbers or stem(word) in known.icons)]
