"""The ranker's examples as tensors. They hold crops, not their vectors, so one set serves every fold."""

from collections.abc import Iterable, Sequence
from random import Random

import torch

from a11y_assist.inference.candidates import UNKNOWN, Query, Surroundings
from a11y_assist.inference.ranker import query_arrays
from a11y_assist.language.meanings import label_key
from models.data.corpus import Corpus
from models.data.examples import ICON_NUMBERS
from models.data.sampler import Sampler
from models.ranker.examples import (
    Source,
    app_icon_controls,
    known_labels,
    real_controls,
    synthetic_controls,
    written_controls,
)
from models.ranker.text import text_vectors
from models.recipe import Recipe
from models.tensors import tensors

_MOST_ACCEPTED = 16


class RankerData:
    def __init__(self, corpus: Corpus, recipe: Recipe) -> None:
        random, sampler = Random(recipe.seed), Sampler(corpus, recipe)
        made = [
            *written_controls(corpus.written, sampler, random),
            *app_icon_controls(corpus, sampler, random),
            *synthetic_controls(sampler, recipe.ranker_screens, random),
        ]
        self.known = known_labels(made)  # none from the real screens, which would give a fold's answers away
        self.text = text_vectors(recipe, corpus, self.known.labels)
        self._slots = {label_key(label): slot for slot, label in enumerate(self.known.labels)}
        self.controls = [*real_controls(corpus.train), *made]
        self.controls += [
            control.without_ids()
            for control in self.controls
            if not control.target.by_id and (control.source is Source.JUDGED or random.random() < recipe.id_dropping)
        ]
        queries = [Surroundings(it.nodes, self.known).query(it.node_index, it.target.icon) for it in self.controls]
        strings, lexicon = {"": 0}, corpus.lexicon()
        self.inputs = tensors(query_arrays(queries, strings))
        self.pieces = torch.tensor([lexicon.pieces(text) for text in strings])
        self.crops = torch.tensor([query.crops for query in queries])
        asked = list(zip(self.controls, queries, strict=True))
        self.accepted = torch.tensor([self._slots_of(it.target.labels, query) for it, query in asked])
        self.best = torch.tensor([self._slots_of(it.target.labels[:1], query) for it, query in asked])
        self.icons = torch.tensor([ICON_NUMBERS.get(it.target.icon, UNKNOWN) for it in self.controls])
        self.sources = torch.tensor([it.source.value for it in self.controls])
        self.complete = torch.tensor([it.complete for it in self.controls])

    def _slots_of(self, labels: Iterable[str], query: Query) -> Sequence[int]:
        """Returns where the labels stand among the ranker's scores, padded with UNKNOWN."""
        keys = dict.fromkeys(map(label_key, labels))
        proposed = (
            slot
            for slot, candidate in enumerate(query.candidates, len(self.known.labels))
            if (candidate.copied or candidate.known == UNKNOWN) and label_key(candidate.text) in keys
        )
        slots = [*(self._slots[key] for key in keys if key in self._slots), *proposed]
        return [*slots, *[UNKNOWN] * _MOST_ACCEPTED][:_MOST_ACCEPTED]
