"""Turns a phrase and a screen's candidates into the `find` head's arrays, for training and at run time."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from a11y_assist.find.candidates import Candidate, centre
from a11y_assist.find.phrase import COLOUR_WORDS, RANKS, ROLE_NOUNS, Vocabulary, WordVectors
from a11y_assist.inference.inputs import ID_WORDS, WIDGET_NUMBERS, Trait
from a11y_assist.language.words import stem, words_of
from a11y_assist.results import Vector

# The head was trained with these values, which were set by judgement. Changing one means retraining it.
ANCHORS = 5
"""How many candidates the head weighs as the X of "next to X". A screen with fewer is padded."""
MATCHES = 23
LITERAL_MATCHES = [0, 1, 2, 4, 5, 6, 8, 9, 10, 12]
"""Those by spelling or by the vocabulary, which are 0 for a word that has nothing to do with the candidate."""
GUESSED_MATCHES = [8, 9, 10, 11, 12]
_FIELD_WORDS = (24, ID_WORDS, 6)
_RANKS = np.arange(-2, 6)
_TRAITS = 5
_BANDS = np.linspace(0, 1, 7)
_ALIKE_SPELLING = 0.45
_NEARBY = 5
_CAPTION_GAP = 0.05
_MOST_QUOTED = 32
_ROLE_WORDS = {WIDGET_NUMBERS[widget]: set(words_of(" ".join(nouns))) for widget, nouns in ROLE_NOUNS.items()}


def fields_of(candidate: Candidate) -> tuple[list[str], list[str], list[str]]:
    """Returns a candidate's own words, those of its id, and those of the label that the model would give it."""
    return words_of(candidate.text), list(candidate.node.id_words), words_of(candidate.guess)


class FindFeatures:
    """Holds the features of a screen that do not depend on the phrase."""

    def __init__(self, candidates: Sequence[Candidate], vocabulary: Vocabulary, vectors: WordVectors) -> None:
        self._vocabulary, self._vectors = vocabulary, vectors
        self._count = max(len(candidates), ANCHORS)
        numbers = {"": 0}
        self._fields = [np.zeros((self._count, most), np.int64) for most in _FIELD_WORDS]
        self._icons: dict[str, Vector] = {}
        self._colours: dict[str, Vector] = {}
        for row, candidate in enumerate(candidates):
            for field, words in zip(self._fields, fields_of(candidate), strict=True):
                kept = [numbers.setdefault(word, len(numbers)) for word in words[: field.shape[1]]]
                field[row, : len(kept)] = kept
            for columns, shares in ((self._icons, candidate.icons), (self._colours, candidate.colours)):
                for name, share in shares.items():
                    columns.setdefault(name, np.zeros(self._count, np.float32))[row] = share
        self._fields = [field[:, : max(1, (field > 0).sum(axis=1).max())] for field in self._fields]
        self._words = list(numbers)
        self._stems: dict[str, list[int]] = {}
        for word, number in numbers.items():
            self._stems.setdefault(stem(word), []).append(number)
        self._widgets = [candidate.node.widget for candidate in candidates]
        self._ranks = np.stack([_ranks(kinds) for kinds in _kinds(candidates)], axis=1)
        self.arrays = {
            name: np.pad(np.array(rows, np.float32), ((0, self._count - len(candidates)), (0, 0)))
            for name, rows in {
                "boxes": [candidate.node.box for candidate in candidates],
                "facts": _facts(candidates, self._ranks),
                "tokens": [candidate.token for candidate in candidates],
                "roles": [(candidate.choosable, True) for candidate in candidates],
            }.items()
        }

    def inputs(self, words: Sequence[str]) -> dict[str, NDArray[Any]]:
        return {**self.arrays, **self.phrase_inputs(words)}

    def phrase_inputs(self, words: Sequence[str]) -> dict[str, NDArray[Any]]:
        return {
            "words": np.array([self._vocabulary.numbers.get(word, 1) for word in words], np.int64),
            "meanings": self._vectors(words)[0],
            "matches": self._matches(words),
        }

    def _matches(self, words: Sequence[str]) -> Vector:
        """Returns [word, candidate, MATCHES]: the ways in which each word fits each candidate."""
        (meanings, spellings), (their_meanings, their_spellings) = self._vectors(words), self._vectors(self._words)
        pairs = np.zeros((len(self._words), len(words), 4), np.float32)
        pairs[..., 1] = np.maximum(0, their_spellings @ spellings.T - _ALIKE_SPELLING) / (1 - _ALIKE_SPELLING)
        pairs[..., 3] = np.maximum(0, their_meanings @ meanings.T) ** 2
        looks = np.zeros((self._count, len(words), 5), np.float32)
        for column, word in enumerate(words):
            root = stem(word)
            pairs[self._stems.get(root, []), column, 0] = 1
            related = [
                number for other in self._vocabulary.related.get(root, ()) for number in self._stems.get(other, ())
            ]
            pairs[related, column, 2] = 1
            for icon, weight in self._vocabulary.icons.get(root, {}).items():
                looks[:, column, 0] += weight * self._icons.get(icon, 0)
            for colour in COLOUR_WORDS.get(word, ()):
                looks[:, column, 1] += self._colours.get(colour, 0)
            looks[: len(self._widgets), column, 2] = [word in _ROLE_WORDS.get(each, ()) for each in self._widgets]
            if word in RANKS:
                looks[: len(self._ranks), column, 3:] = (self._ranks == RANKS[word]).any(axis=-1)
        by_field = [pairs[field.T].max(axis=0) for field in self._fields]
        text, exact = self._fields[0], by_field[0][..., 0]
        quoted = (pairs[..., 0].max(axis=1)[text].sum(axis=1) / np.maximum(1, (text > 0).sum(axis=1)))[:, None]
        beside = np.pad(exact, ((0, 0), (1, 1)))
        rare = exact / np.maximum(1, exact.sum(axis=0))
        in_context = [
            exact * np.maximum(beside[:, :-2], beside[:, 2:]),
            exact * quoted,
            exact * (quoted == 1),
            rare,
            *_around(self.arrays["boxes"], rare),
        ]
        matches = np.concatenate([*by_field, np.sqrt(looks), np.stack(in_context, axis=-1)], axis=-1)
        return np.ascontiguousarray(matches.transpose(1, 0, 2), np.float32)


def _around(boxes: Vector, quoted: Vector) -> Iterator[Vector]:
    """Yields how far each word is quoted by a card that holds the candidate, and by text in line with it."""
    sources = np.argsort(-quoted.max(axis=1), kind="stable")[:_MOST_QUOTED]
    centres, theirs = (boxes[:, None, :2] + boxes[:, None, 2:]) / 2, boxes[sources]
    within = (theirs[:, :2] <= centres) & (centres <= theirs[:, 2:])
    their_middles = (theirs[:, 1] + theirs[:, 3]) / 2
    level = within[..., 1] | ((boxes[:, None, 1] <= their_middles) & (their_middles <= boxes[:, None, 3]))
    others = np.arange(len(boxes))[:, None] != sources
    for near in (within.all(axis=-1), level):
        yield np.sqrt(((near & others)[..., None] * quoted[sources]).max(axis=1))


def _facts(candidates: Sequence[Candidate], ranks: NDArray[np.int64]) -> Vector:
    """Returns each candidate's kind, state, size and place, and its rank among its like."""
    boxes = np.array([candidate.node.box for candidate in candidates])
    sizes = np.log(boxes[:, 2:] - boxes[:, :2] + 0.01) / 2 + 1
    centres = np.array([centre(candidate) for candidate in candidates])
    bands = np.exp(-(((centres[..., None] - _BANDS) * 6) ** 2)).reshape(len(candidates), -1)
    traits = np.array([candidate.node.traits for candidate in candidates])[:, None] >> np.arange(_TRAITS) & 1
    widgets = np.eye(len(WIDGET_NUMBERS))[[candidate.node.widget for candidate in candidates]]
    has_pixels = any(candidate.colours for candidate in candidates)
    flags = [
        (
            *(
                has_pixels,
                candidate.choosable,
                candidate.hidden,
                bool(candidate.icons),
                bool(candidate.text),
                bool(candidate.node.text),
            ),
            min(1, len(candidate.text) / 60),
            *(
                candidate.icons.get(icon, 0)
                for icon in ("picture", "logo", "avatar", "text", "other", "checkbox", "switch")
            ),
        )
        for candidate in candidates
    ]
    alone = (ranks == (0, -1)).all(axis=-1, keepdims=True)
    standing = np.concatenate(((ranks[..., None] == _RANKS).any(axis=-2) & ~alone, alone), axis=-1)
    columns = [
        boxes,
        sizes,
        centres,
        bands,
        traits,
        widgets,
        flags,
        standing.reshape(len(candidates), -1),
        _captions(candidates),
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def _captions(candidates: Sequence[Candidate]) -> Vector:
    """Tells whether a text that takes no taps is followed or led by a nameless control in line with it."""
    captions = np.zeros((len(candidates), 1), np.float32)
    for row, candidate in enumerate(candidates):
        if candidate.text and not candidate.node.traits & Trait.TAPPABLE:
            x, y = centre(candidate)
            for other in candidates[max(0, row - _NEARBY) : row + _NEARBY]:
                left, top, right, bottom = other.node.box
                in_line = top <= y <= bottom or (left <= x <= right and 0 < y - bottom < _CAPTION_GAP)
                if in_line and other.choosable and other.node.traits & Trait.TAPPABLE and not other.text:
                    captions[row] = 1
    return captions


def _kinds(candidates: Sequence[Candidate]) -> tuple[list[Hashable], list[Hashable]]:
    """Groups the candidates that are counted together, in two ways: by shape, and by id and icon."""
    boxes = np.array([candidate.node.box for candidate in candidates])
    sizes = np.round(6 * np.log(boxes[:, 2:] - boxes[:, :2] + 0.01)).tolist()
    return (
        [
            (candidate.choosable, candidate.node.widget, *size)
            for candidate, size in zip(candidates, sizes, strict=True)
        ],
        [
            (candidate.choosable, candidate.node.widget, candidate.node.id_words, next(iter(candidate.icons), ""))
            for candidate in candidates
        ],
    )


def _ranks(kinds: Sequence[Hashable]) -> NDArray[np.int64]:
    """Returns each one's place among its kind, from the start (0 up) and from the end (-1 down)."""
    totals, seen = Counter(kinds), Counter[Hashable]()
    ranks = []
    for kind in kinds:
        ranks.append((seen[kind], seen[kind] - totals[kind]))
        seen[kind] += 1
    return np.array(ranks, np.int64)
