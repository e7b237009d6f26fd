"""The head that scores each box's possible parents."""

from collections.abc import Mapping, Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from a11y_assist.inference.ranker import Arrays
from a11y_assist.inference.tree import BOX_FACTS, PAIR_FACTS
from models.tasks.fitting import fit
from models.tasks.tree.examples import Example
from models.tensors import tensors

_WIDTH = 64
_SCREENS_A_STEP = 6
"""Of each kind."""


class TreeHead(nn.Module):
    def __init__(self, token_width: int) -> None:
        super().__init__()
        self.tokens = nn.Sequential(nn.LayerNorm(token_width), nn.Dropout(0.3), nn.Linear(token_width, 16))
        self.box = nn.Sequential(nn.Linear(16 + BOX_FACTS, _WIDTH), nn.GELU(), nn.Linear(_WIDTH, 2 * _WIDTH))
        self.pair = nn.Linear(PAIR_FACTS, _WIDTH)
        self.link = nn.Sequential(nn.GELU(), nn.Linear(_WIDTH, _WIDTH), nn.GELU())
        self.rivals = nn.Linear(_WIDTH, _WIDTH)
        self.score = nn.Sequential(nn.GELU(), nn.Linear(_WIDTH, _WIDTH // 2), nn.GELU(), nn.Linear(_WIDTH // 2, 1))

    def forward(self, arrays: Mapping[str, Tensor]) -> Tensor:
        as_child, as_parent = self.box(torch.cat((self.tokens(arrays["tokens"]), arrays["facts"]), -1)).chunk(2, -1)
        usable = arrays["usable"][..., None]
        links = self.link(as_child[:, None] + as_parent[arrays["choices"]] + self.pair(arrays["pairs"]))
        links = links + self.rivals((links * usable).amax(1, keepdim=True))
        return torch.add(self.score(links), usable - 1, alpha=1e4)[..., 0]


def inputs_of(example: Example, fused: bool) -> Arrays:
    return {**example.arrays, "tokens": example.fused if fused else example.unfused}


def fit_head(kinds: Sequence[Sequence[Example]], fused: bool, steps: int = 1500) -> TreeHead:
    """Trains the head, with each kind of example weighing the same."""
    rows = [[_training_row(example, fused) for example in examples] for examples in kinds if examples]

    def loss(head: TreeHead, random: Random) -> Tensor:
        return torch.stack([_loss(head, random.choices(each, k=_SCREENS_A_STEP)) for each in rows]).sum()

    return fit(lambda: TreeHead(rows[0][0]["tokens"].shape[1]), loss, steps, learning_rate=5e-3)


def _training_row(example: Example, fused: bool) -> dict[str, Tensor]:
    right = np.take_along_axis(example.right, example.arrays["choices"], 1) & (example.arrays["usable"] > 0)
    return tensors({**inputs_of(example, fused), "right": right})


def _loss(head: TreeHead, rows: Sequence[Mapping[str, Tensor]]) -> Tensor:
    """Computes the loss with the screens laid end to end, which needs no padding."""
    batch = {name: torch.cat([row[name] for row in rows]) for name in rows[0]}
    counts = torch.tensor([len(row["right"]) for row in rows])
    batch["choices"] += (counts.cumsum(0) - counts).repeat_interleave(counts)[:, None]
    known = batch["right"].any(1)
    probabilities: Tensor = head(batch).log_softmax(1).masked_fill(~batch["right"], -1e4)[known]
    return -probabilities.logsumexp(1).sum() / max(1, len(probabilities))
