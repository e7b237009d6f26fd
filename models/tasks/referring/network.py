"""The `find` head. It splits a phrase, softly, into what is meant, what that is near, and which one of several."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from a11y_assist.find.features import ANCHORS, MATCHES

_WIDTH = 64
_QUERY = 40
_FITS = 12
_CUES = 24
_NEVER = -1e4
_TEMPERATURE = 1.3
"""The head is surer of its training screens than it has reason to be of others."""


def _layers(*widths: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(widths[0], widths[1]), nn.ReLU(), nn.Linear(widths[1], widths[2]))


class Finder(nn.Module):
    """Gives a logit for each candidate and, last, one for "nothing here"."""

    def __init__(self, words: int, facts: int, token_width: int) -> None:
        super().__init__()
        self.words = nn.Embedding(words + 2, _WIDTH, padding_idx=0)
        nn.init.normal_(self.words.weight[1:], std=0.3)
        self.meanings = nn.Sequential(nn.Dropout(0.2), nn.Linear(token_width, _WIDTH))
        self.found = nn.Linear(MATCHES, _WIDTH)
        self.neighbours = nn.Conv1d(_WIDTH, _WIDTH, 3, padding=1)
        self.memory = nn.Linear(_WIDTH, _WIDTH)
        self.in_context = _layers(2 * _WIDTH, 2 * _WIDTH, _WIDTH)
        self.dropout = nn.Dropout(0.1)
        self.facts = nn.Linear(facts, _WIDTH)
        self.tokens = nn.Sequential(nn.LayerNorm(token_width), nn.Linear(token_width, 16, bias=False), nn.Dropout(0.3))
        self.candidates = nn.Linear(_WIDTH + 16, _QUERY)
        self.fits = nn.Linear(MATCHES, _FITS)
        self.fit_weights = nn.Linear(_WIDTH, 2 * (_FITS + MATCHES))
        self.phrase = _layers(_WIDTH, 2 * _WIDTH, 2 * _QUERY + 2 * _CUES + 2)
        self.relations = nn.Linear(21, _CUES)
        self.order = nn.Linear(12, _CUES)

    def forward(self, arrays: Mapping[str, Tensor]) -> Tensor:
        matches, boxes = arrays["matches"], arrays["boxes"]
        choosable, real = arrays["roles"].unbind(-1)
        spoken = (arrays["words"] > 0).unsqueeze(-1).float()
        words = self._read(arrays, spoken)
        queries, relation, order, no_anchor, nothing = self.phrase(words.sum(1) / 3).split(
            [2 * _QUERY, _CUES, _CUES, 1, 1], -1
        )
        candidates = self.candidates(torch.cat((self.facts(arrays["facts"]).relu(), self.tokens(arrays["tokens"])), -1))
        fits = torch.cat((matches, self.fits(matches).relu()), -1)
        weights = (self.fit_weights(words) * spoken).unflatten(-1, (-1, 2))
        scores = (fits @ weights).sum(1) + candidates @ queries.unflatten(-1, (_QUERY, 2)) / 3
        meant, anchors = scores[..., 0] + _NEVER * (1 - choosable), scores[..., 1] + _NEVER * (1 - real)
        meant = meant + self._nearness(boxes, anchors, no_anchor, relation)
        meant = meant + (self.order(_standing(boxes, meant)).relu() * order.unsqueeze(1)).sum(-1)
        return torch.cat((meant, nothing), 1) / (1 if self.training else _TEMPERATURE)

    def _read(self, arrays: Mapping[str, Tensor], spoken: Tensor) -> Tensor:
        found = self.found(arrays["matches"].amax(2))
        words = self.dropout(self.words(arrays["words"]) + self.meanings(3 * arrays["meanings"]) + found) * spoken
        words = (words + self.neighbours(words.transpose(1, 2)).transpose(1, 2).relu()) * spoken
        # Running sums tell a word that it follows "next to", at far less cost than a recurrent layer.
        past, ahead = (self.memory(words).relu() * spoken).chunk(2, -1)
        around = torch.cat((past.cumsum(1) - past, ahead.sum(1, keepdim=True) - ahead.cumsum(1)), -1)
        read: Tensor = words + self.in_context(torch.cat((words, (around / 3).tanh()), -1))
        return read * spoken

    def _nearness(self, boxes: Tensor, anchors: Tensor, no_anchor: Tensor, relation: Tensor) -> Tensor:
        """Scores nearness to the likeliest anchors only, so that the cost is linear in the candidates."""
        best, places = anchors.topk(ANCHORS, 1)
        probabilities = torch.cat((best, no_anchor), 1).log_softmax(1).unsqueeze(1)
        theirs = boxes.gather(1, places.unsqueeze(-1).expand(-1, -1, 4))
        cues = self.relations(_geometry(boxes.unsqueeze(2), theirs.unsqueeze(1))).relu()
        fit = (cues * relation[:, None, None]).sum(-1)
        return (probabilities + nn.functional.pad(fit, (0, 1))).logsumexp(2)


def _geometry(own: Tensor, other: Tensor) -> Tensor:
    """Returns how a box lies to another. Screens are about twice as tall as wide, so heights count double."""
    scale = own.new_tensor([1, 2])
    starts, ends = own[..., :2] * scale, own[..., 2:] * scale
    their_starts, their_ends = other[..., :2] * scale, other[..., 2:] * scale
    offsets = (starts + ends - their_starts - their_ends) / 2
    shared = torch.minimum(ends, their_ends) - torch.maximum(starts, their_starts)
    gaps = (-shared).relu()
    aligned = shared.relu() / (torch.minimum(ends - starts, their_ends - their_starts) + 1e-3)
    inside = (shared.relu() / (ends - starts + 1e-3)).prod(-1, keepdim=True)
    around = (shared.relu() / (their_ends - their_starts + 1e-3)).prod(-1, keepdim=True)
    apart = (1 - aligned).clamp(0, 1)
    sides = (offsets * 30).tanh() * apart
    gap = gaps.sum(-1, keepdim=True)
    cues = (
        *(sides, sides * aligned.flip(-1), (offsets * 5).tanh(), aligned, 2 * gaps, (-8 * offsets.abs()).exp()),
        *((-15 * gaps).exp(), (-5 * gap).exp(), (gap + 0.02).log() / 2),
        *(inside, around, (inside * around) ** 4, (-20 * (starts - their_starts)[..., 1:].abs()).exp()),
        ((-8 * offsets.abs()).exp() * aligned).sum(-1, keepdim=True),
    )
    return 2 * torch.cat(cues, -1)


def _standing(boxes: Tensor, scores: Tensor) -> Tensor:
    """Returns where each candidate stands among those that fit about as well as the best: how many come before and
    after it.
    """
    fitting = (2 * (scores - scores.amax(1, keepdim=True) + 2.5)).sigmoid().detach()
    before = fitting.cumsum(1) - fitting
    after = fitting.sum(1, keepdim=True) - fitting.cumsum(1)
    centres = (boxes[..., :2] + boxes[..., 2:]) / 2
    weights = (fitting / fitting.sum(1, keepdim=True)).unsqueeze(-1)
    offsets = centres - (centres * weights).sum(1, keepdim=True)
    ranks = torch.cat((before.unsqueeze(-1) - torch.arange(6), after.unsqueeze(-1) - torch.arange(2)), -1)
    return 2 * torch.cat(((-2 * ranks**2).exp(), 2 * offsets, (20 * offsets).tanh()), -1)
