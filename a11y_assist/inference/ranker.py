"""Runs the ranker, which scores each candidate label of a control by how likely a tester is to accept it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from a11y_assist.inference.candidates import (
    CANDIDATE_FACTS,
    MOST_CANDIDATES,
    UNKNOWN,
    KnownLabels,
    Query,
    Surroundings,
)
from a11y_assist.inference.features import Batch, Chunk, Lexicon
from a11y_assist.inference.inputs import NO_CROP

Arrays = Mapping[str, NDArray[Any]]
Runner = Callable[[Arrays], Arrays]

_SHORTLIST = 8


class Ranking(NamedTuple):
    labels: list[tuple[str, bool, float]]
    """The best few, best first, each with whether it is copied from the screen and its logit."""
    icons: NDArray[np.float32]
    """The probability of each icon class."""
    nearest_text: str


class Ranker:
    def __init__(self, network: Runner, known: KnownLabels, lexicon: Lexicon) -> None:
        self._network, self._known, self._lexicon = network, known, lexicon

    def rank(
        self,
        batch: Batch,
        chunks: Sequence[Chunk],
        glyphs: NDArray[np.float32],
        icons: Sequence[str],
        written: Sequence[str],
    ) -> list[Ranking]:
        """Ranks labels for the batch's subjects, given its crops' vectors and UIBert's class and label for each."""
        surroundings = [Surroundings(chunk.nodes, self._known) for chunk in chunks]
        queries = [
            surroundings[row].query(index, *said)
            for (row, index), *said in zip(batch.subjects, icons, written, strict=True)
        ]
        strings, slots = {"": 0}, {NO_CROP: 0} | {crop: slot for slot, crop in enumerate(batch.crops, 1)}
        arrays = query_arrays(queries, strings)
        vectors = np.concatenate((np.zeros_like(glyphs[:1]), glyphs))
        arrays["glyphs"] = vectors[[[slots.get(crop, 0) for crop in query.crops] for query in queries]]
        arrays["pieces"] = np.array([self._lexicon.pieces(text) for text in strings], np.int64)
        outputs = self._network(arrays)
        return [
            Ranking(self._shortlist(query, scores), classes, query.nearest_text)
            for query, scores, classes in zip(queries, outputs["accepted"], outputs["icons"], strict=True)
        ]

    def _shortlist(self, query: Query, scores: NDArray[np.float32]) -> list[tuple[str, bool, float]]:
        known = self._known.labels
        return [
            (known[slot], False, float(scores[slot]))
            if slot < len(known)
            else (*query.candidates[slot - len(known)][:2], float(scores[slot]))
            for slot in highest(scores[: len(known) + len(query.candidates)], _SHORTLIST)
        ]


def query_arrays(queries: Sequence[Query], strings: dict[str, int]) -> dict[str, NDArray[Any]]:
    """Packs queries into the ranker's arrays, but for the glyphs. Each text gets its number in `strings`."""

    def number(text: str) -> int:
        return strings.setdefault(text.lower(), len(strings))

    numbers = np.full((3, len(queries), MOST_CANDIDATES), UNKNOWN, np.int64)
    facts = np.zeros((len(queries), MOST_CANDIDATES, CANDIDATE_FACTS), np.float32)
    for row, query in enumerate(queries):
        if count := len(query.candidates):
            numbers[:, row, :count] = np.transpose([(number(it.text), it.known, it.head) for it in query.candidates])
            facts[row, :count] = [it.facts for it in query.candidates]
    return {
        "texts": np.array([list(map(number, query.texts)) for query in queries], np.int64),
        "facts": np.array([query.facts for query in queries], np.float32),
        "candidates": numbers[0].clip(0),
        "known": numbers[1],
        "heads": numbers[2],
        "candidate_facts": facts,
    }


def highest(scores: NDArray[Any], count: int) -> list[int]:
    """Returns the indices of the highest scores, the highest first."""
    indices = np.argpartition(-scores, min(count, len(scores)) - 1)[:count]
    return sorted(indices.tolist(), key=lambda index: -scores[index])
