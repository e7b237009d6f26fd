"""Ranks a screen's stops by how likely a phrase is to mean each."""

from collections.abc import Sequence
from heapq import nlargest
from typing import NamedTuple

import numpy as np

from a11y_assist.errors import BadInput
from a11y_assist.model.encoder import Encoding, Vector
from a11y_assist.model.nodes import Trait
from a11y_assist.model.reader import ScreenReader
from a11y_assist.model.referring.doubts import Doubts
from a11y_assist.model.referring.inputs import Stage
from a11y_assist.model.referring.phrase import PLAIN_TEXT
from a11y_assist.model.referring.scene import Thing, things_on
from a11y_assist.model.referring.vocabulary import HEAD, Vocabulary, words_of
from a11y_assist.model.referring.word_vectors import WordVectors
from a11y_assist.model.suggestions import suggest
from a11y_assist.model.view import View
from a11y_assist.results import Suggestion
from a11y_assist.screen import Element, Screen

_NOTHING = 0.5
_FAINT, _FAINT_IF_ABSENT = 0.1, 0.25
_EXACT_LABEL_ODDS = 5
_TO_THE_CONTROL = 0.85


class Choice(NamedTuple):
    element: Element
    chance: float
    suggestion: Suggestion | None
    doubt: str | None


def read_things(reader: ScreenReader, screen: Screen) -> tuple[View, Encoding, list[Thing]]:
    view, encoding = reader.look(screen)
    encoding = reader.encoder.complete(view.nodes, view.crops, encoding)
    return view, encoding, things_on(screen, view, encoding)


def chances_of(logits: Vector, things: Sequence[Thing], words: Sequence[str]) -> Vector:
    """Of a caption or heading and the one control of that name, a phrase means the control, unless it says so.

    A phrase that is a control's very label most likely means that control.
    """
    chances: Vector = np.exp(logits - np.logaddexp.reduce(logits))
    if not PLAIN_TEXT.isdisjoint(words):
        return chances
    controls: dict[tuple[str, ...], list[int]] = {}
    for place, thing in enumerate(things):
        if thing.choosable and thing.node.traits & Trait.TAPPABLE and not thing.hidden:
            controls.setdefault(tuple(words_of(thing.text or thing.guess)), []).append(place)
    for place in controls.get(tuple(words), ()):
        chances[place] *= _EXACT_LABEL_ODDS if things[place].text else 1
    chances /= chances.sum()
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

    def rank(self, screen: Screen, words: Sequence[str], most: int) -> list[Choice]:
        """Best first. None if the phrase seems to mean nothing on the screen."""
        view, encoding, things = read_things(self._reader, screen)
        places = [place for place, thing in enumerate(things) if thing.choosable]
        if not places:
            return []
        inputs = Stage(things, self._vocabulary, WordVectors(self._reader.encoder)).inputs(words)
        logits = self._head({name: array[None] for name, array in inputs.items()})["logits"][0]
        chances = chances_of(logits, things, words).tolist()
        best = nlargest(most, places, key=chances.__getitem__)
        doubts = Doubts(words, things, inputs["matches"], self._vocabulary)
        faint = chances[best[0]] < (_FAINT_IF_ABSENT if doubts.absent else _FAINT if chances[-1] >= _NOTHING else 0)
        if doubts.meaningless or faint:
            return []
        choices, calibration = [], self._reader.encoder.record.calibration
        for place in best:
            thing = things[place]
            guess = encoding.guesses.get(thing.place)
            suggestion = suggest(screen, view, thing.place, guess, calibration) if guess else None
            choices.append(Choice(view.elements[thing.place], chances[place], suggestion, doubts.about(thing)))
        return choices
