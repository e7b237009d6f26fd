"""A node's index in the tree (Shiv and Quirk, 2019), from paths of small integers rather than one-hots."""

import torch
from torch import Tensor, nn

_RADIX = 32
_WIDTH = 32


class TreePositions(nn.Module):
    """Sums one vector for each fork on the way to a node, the nearest fork weighing most."""

    def __init__(self, width: int) -> None:
        super().__init__()
        # A branch is two digits, which tells a thousand siblings apart with 64 vectors.
        self.units, self.tens, self.levels = (nn.Embedding(_RADIX, _WIDTH) for _ in range(3))
        self.decay = nn.Parameter(torch.linspace(-1, 3, _WIDTH))
        self.project = nn.Linear(_WIDTH, width, bias=False)

    def forward(self, paths: Tensor) -> Tensor:
        """Embeds each path. `paths` is [chunks, tokens, depth]: branches counted from 1, then zeros."""
        taken = (paths > 0).long()
        level = taken.sum(-1, keepdim=True) - taken.cumsum(-1)
        branches = self.units(paths % _RADIX) + self.tens(paths // _RADIX % _RADIX)
        weights = taken.unsqueeze(-1) * torch.exp(level.unsqueeze(-1) * torch.log(torch.sigmoid(self.decay)))
        positions: Tensor = self.project(0.2 * (branches * self.levels(level % _RADIX) * weights).sum(2))
        return positions


def forks_apart(paths: Tensor, others: Tensor) -> tuple[Tensor, Tensor]:
    """Returns the forks from each node up to its common ancestor with the other, and from there down.

    Shapes broadcast.
    """
    depth, other_depth = (paths > 0).float().sum(-1), (others > 0).float().sum(-1)
    # Paths end in a zero, so some level always counts as a difference.
    differs = ((paths != others) | (paths == 0)).float()
    shared = differs.argmax(-1).float()
    return depth - shared, other_depth - shared
