"""Picks rows of a tensor."""

import torch
from torch import Tensor
from torch.nn import functional as F


def pick(table: Tensor, rows: Tensor) -> Tensor:
    """Returns `table[rows]`, with a gradient that is many times faster on a GPU where a row is picked often."""
    return torch.unflatten(table.index_select(0, rows.flatten()), 0, rows.shape)


def pick_slots(table: Tensor, slots: Tensor) -> Tensor:
    """Slots count from 1, and slot 0 gives zeros."""
    return pick(F.pad(table, (0, 0, 1, 0)), slots)
