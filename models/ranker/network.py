"""Scores every candidate label of a control by the probability that a tester would accept it."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from a11y_assist.inference.candidates import CANDIDATE_FACTS, CONTEXT_TEXTS, CONTROL_FACTS, COPIED_FACT
from models.network.rows import pick
from models.ranker.text import TextVectors
from models.recipe import Recipe
from models.training.module import TrainingModule

OUTPUTS = ("accepted", "icons")

_FREE_WIDTH, _PAIR_WIDTH, _CONTEXT_WIDTH, _NEIGHBOUR_WIDTH = 48, 48, 128, 24
_UNLIKELY, _NEVER = -4.0, -1e4


class RankerNetwork(nn.Module):
    """Several scorers, over frozen text vectors and the frozen heads of UIBert's image encoder."""

    def __init__(self, recipe: Recipe, text: TextVectors, uibert: TrainingModule) -> None:
        super().__init__()
        self.icon_head = uibert.network.glyph_icons.requires_grad_(False)
        self.concept_head = uibert.glyph_task.concept_head.requires_grad_(False)
        self.piece_vectors, self.label_vectors = nn.Buffer(text.pieces), nn.Buffer(text.labels)
        self.scorers = nn.ModuleList(
            _Scorer(recipe, text.labels.shape, self.icon_head, self.concept_head) for _ in range(recipe.rankers)
        )

    def read(self, pieces: Tensor) -> Tensor:
        """Returns a unit vector for each text, from its word pieces."""
        return F.normalize(F.embedding(pieces, self.piece_vectors).sum(1))

    def each_scorer(self, arrays: Mapping[str, Tensor], strings: Tensor) -> list[tuple[Tensor, Tensor]]:
        """Returns each scorer's logits: of the known labels and then the proposed ones, and of the icon classes."""
        glyphs = arrays["glyphs"]
        seen = (glyphs.abs().amax(-1, keepdim=True) > 0).float()
        icon_logits = self.icon_head(glyphs) * seen
        shared = {
            "icons": icon_logits.softmax(-1) * seen,
            "concepts": self.concept_head(glyphs[:, 0]).softmax(-1) * seen[:, 0],
            "text_vectors": pick(strings, arrays["texts"]),
            "candidate_vectors": pick(strings, arrays["candidates"]),
        }
        scores = (scorer({**arrays, **shared}, self.label_vectors) for scorer in self.scorers)
        return [(accepted, correction + icon_logits[:, 0]) for accepted, correction in scores]

    def forward(self, arrays: Mapping[str, Tensor]) -> tuple[Tensor, Tensor]:
        """Returns OUTPUTS: the mean logit of each candidate, and the probability of each icon class."""
        accepted, icons = zip(*self.each_scorer(arrays, self.read(arrays["pieces"])), strict=True)
        return torch.stack(accepted).mean(0), torch.stack(icons).mean(0).softmax(1)


class _Scorer(nn.Module):
    """Makes a query of a control's glyph, ids and surroundings, and compares it with each candidate's text vector."""

    def __init__(self, recipe: Recipe, label_shape: torch.Size, icon_head: nn.Linear, concept_head: nn.Linear) -> None:
        super().__init__()
        (labels, text), width, icons = label_shape, recipe.ranker_width, icon_head.out_features
        self.glyph_dropout, self.text_dropout = nn.Dropout(recipe.glyph_dropout), nn.Dropout(0.1)
        self.neighbour = nn.Linear(icons, _NEIGHBOUR_WIDTH, bias=False)
        self.context = nn.Linear((CONTEXT_TEXTS - 1) * text, _CONTEXT_WIDTH, bias=False)
        seen = icon_head.in_features + icons + concept_head.out_features + 2 * _NEIGHBOUR_WIDTH
        inputs = seen + text + _CONTEXT_WIDTH + CONTROL_FACTS
        self.enter = nn.Sequential(nn.Linear(inputs, width), nn.GELU(), nn.Dropout(recipe.ranker_dropout))
        self.deepen = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.Dropout(recipe.ranker_dropout))
        self.query = nn.Linear(width, text + _FREE_WIDTH + 1)
        self.free = nn.Parameter(0.02 * torch.randn(labels, _FREE_WIDTH))
        self.prior = nn.Parameter(_UNLIKELY - torch.arange(1, labels + 1).log() / 2)  # the labels come commonest first
        self.pair_query = nn.Linear(width, _PAIR_WIDTH)
        self.pair_facts = nn.Linear(CANDIDATE_FACTS + 3, _PAIR_WIDTH)
        self.pair = nn.Sequential(nn.GELU(), nn.Linear(_PAIR_WIDTH, _PAIR_WIDTH), nn.GELU(), nn.Linear(_PAIR_WIDTH, 1))
        self.icons = nn.Linear(width, icons)

    def forward(self, arrays: Mapping[str, Tensor], label_vectors: Tensor) -> tuple[Tensor, Tensor]:
        hidden = self._summarise(arrays)
        query, free, bias = self.query(hidden).split([label_vectors.shape[1], _FREE_WIDTH, 1], 1)
        known = query @ label_vectors.T + free @ self.free.T + self.prior + bias
        # What a candidate gains from its match with the id or its place on the screen, given its other scores.
        similarity = (arrays["candidate_vectors"] * query[:, None]).sum(-1)
        own, head = (
            (known.gather(1, arrays[name].clamp(min=0)) - _UNLIKELY) * (arrays[name] >= 0)
            for name in ("known", "heads")
        )
        facts = torch.cat((arrays["candidate_facts"], torch.stack((own, head, similarity), -1) / 4), -1)
        gain = 4 * self.pair(self.pair_query(hidden)[:, None] + self.pair_facts(facts))[..., 0]
        # A proposal that is a known label adds to that label's score, so that no label is scored twice.
        written = 1 - facts[..., COPIED_FACT]
        as_known = written * (arrays["known"] >= 0)
        known = known.scatter_add(1, arrays["known"].clamp(min=0), gain * as_known)
        proposed = gain + 0.3 * similarity * written + _UNLIKELY + _NEVER * (as_known + (arrays["candidates"] == 0))
        return torch.cat((known, proposed), 1), self.icons(hidden)

    def _summarise(self, arrays: Mapping[str, Tensor]) -> Tensor:
        """Returns one vector a control. The factors bring the inputs to about one size."""
        glyph, icons, texts = arrays["glyphs"][:, 0], arrays["icons"], self.text_dropout(4 * arrays["text_vectors"])
        parts = (
            self.glyph_dropout(0.25 * F.layer_norm(glyph, [glyph.shape[-1]])),
            3 * icons[:, 0].sqrt(),
            2 * arrays["concepts"].sqrt(),
            texts[:, 0] + 0.7 * texts[:, 1],
            self.context(texts[:, 1:].flatten(1)),
            self.neighbour(3 * icons[:, 1:]).flatten(1),
            arrays["facts"],
        )
        hidden = self.enter(torch.cat(parts, 1))
        return torch.add(hidden, self.deepen(hidden))
