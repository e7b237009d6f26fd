"""Reasons to distrust the head's choice, however sure it is. A wrong tap can delete something."""

from collections.abc import Sequence

import numpy as np

from a11y_assist.model.encoder import Vector
from a11y_assist.model.referring.inputs import LITERAL_MATCHES
from a11y_assist.model.referring.phrase import FILLER, NEGATIONS, SIDE_BY_SIDE, anchor_words, naming_words
from a11y_assist.model.referring.scene import Thing
from a11y_assist.model.referring.vocabulary import Vocabulary, stem, words_of

_SOME_MATCH = 0.35


class Doubts:
    def __init__(self, words: Sequence[str], things: Sequence[Thing], matches: Vector, vocabulary: Vocabulary) -> None:
        self._words, self._things = words, things
        fits = matches[..., LITERAL_MATCHES].max(axis=-1) >= _SOME_MATCH
        self._answering = {word: np.flatnonzero(row).tolist() for word, row in zip(words, fits, strict=True)}
        names = naming_words(words)
        self.absent = [] if any(self._answering[word] for word in names) else names
        """What the phrase names, if nothing on the screen answers to any of it."""
        self._unknown = [
            word
            for word in words
            if not (self._answering[word] or word in vocabulary.numbers or stem(word) in vocabulary.icons)
        ]

    @property
    def meaningless(self) -> bool:
        return set(self._words) - FILLER <= set(self._unknown) and not any(self._answering.values())

    def about(self, chosen: Thing) -> str | None:
        own_words = words_of(chosen.text)
        words = [word for word in self._words if word not in own_words]
        if negation := next((word for word in words if word in NEGATIONS), None):
            return f'"{negation}" is not understood'  # the head takes "not the first" for "the first"
        anchor = [word for word in anchor_words(self._words) if word not in own_words]
        anchors = [self._things[place] for word in anchor for place in self._answering[word]]
        if missing := (anchor if not anchors else []) or self._unknown or self.absent:
            return f'nothing on the screen answers to "{" ".join(missing)}"'
        if anchors and not SIDE_BY_SIDE.isdisjoint(words) and not any(_level(chosen, other) for other in anchors):
            return f'it is not next to "{" ".join(anchor)}"'
        return None


def _level(thing: Thing, other: Thing) -> bool:
    return thing is not other and thing.node.box[1] < other.node.box[3] and other.node.box[1] < thing.node.box[3]
