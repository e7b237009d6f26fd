"""Words as vectors: what they mean to the encoder, and how they are spelt."""

from collections.abc import Iterable, Sequence
from zlib import crc32

import numpy as np

from a11y_assist.model.encoder import Encoder, Vector
from a11y_assist.model.features import Kind
from a11y_assist.model.nodes import Node
from a11y_assist.model.vectors import unit

_SPELLING_WIDTH = 256
_ANY_WORDS = ("table", "river", "open", "seven", "happy", "music", "doctor", "below", "price", "winter", "send", "cat")


class WordVectors:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        # All OCR tokens share a part, which would make any two words seem alike.
        self._shared = np.mean(self._tokens(_ANY_WORDS), axis=0)
        self._meanings: dict[str, Vector] = {"": np.zeros_like(self._shared)}
        self._spellings: dict[str, Vector] = {"": np.zeros(_SPELLING_WIDTH, np.float32)}

    def learn(self, words: Iterable[str]) -> None:
        """Many at once cost far less than a few at a time."""
        new = sorted(set(words).difference(self._meanings))
        for word, token in zip(new, self._tokens(new), strict=True):
            self._meanings[word], self._spellings[word] = unit(token - self._shared), _spelling(word)

    def __call__(self, words: Sequence[str]) -> tuple[Vector, Vector]:
        """Meanings and spellings, a unit row for each word."""
        self.learn(words)
        return np.array([self._meanings[word] for word in words]), np.array([self._spellings[word] for word in words])

    def _tokens(self, words: Sequence[str]) -> list[Vector]:
        """Each word goes in as an OCR token, as UIBert feeds a phrase."""
        if not words:
            return []
        tokens = self._encoder.encode([Node((0, 0, 0, 0), ocr=word) for word in words], []).unfused
        return [tokens[Kind.OCR, place] for place in range(len(words))]


def _spelling(word: str) -> Vector:
    """Hashed letter triples, so that a typo or an id's "fav" still matches."""
    marked = f"^^{word}"
    triples = [crc32(marked[at : at + 3].encode(errors="replace")) % _SPELLING_WIDTH for at in range(len(word))]
    return unit(np.bincount(triples, minlength=_SPELLING_WIDTH).astype(np.float32))
