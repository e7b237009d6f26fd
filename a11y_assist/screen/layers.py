"""Answers "how much of this box is behind something later?" without comparing every pair of nodes."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from a11y_assist.screen.box import Box

_CELLS = 200
"""Along the display's longer side."""


class Cover(NamedTuple):
    box: Box
    order: int
    """Higher is drawn later. Above 0."""
    name: str


class Layer:
    """Covers, painted on a coarse grid. Add them all before the first question."""

    def __init__(self, display: Box) -> None:
        self._display = display
        self._cell = max(1, math.ceil(max(display.width, display.height) / _CELLS))
        self._covers: list[Cover] = []

    def add(self, cover: Cover) -> None:
        self._covers.append(cover)

    def over(self, box: Box, order: int) -> tuple[float, Cover | None]:
        """The share of `box` that is behind covers drawn after `order`, and the foremost of them."""
        if not self._covers:
            return 0, None
        cells = self._foremost[self._cells(box)]
        count = np.count_nonzero(cells > order)
        return (int(count) / cells.size, self._by_order[int(cells.max())]) if count else (0, None)

    @cached_property
    def _by_order(self) -> dict[int, Cover]:
        return {cover.order: cover for cover in self._covers}

    @cached_property
    def _foremost(self) -> NDArray[np.int32]:
        grid = np.zeros((self._display.height // self._cell + 1, self._display.width // self._cell + 1), np.int32)
        for cover in sorted(self._covers, key=lambda cover: cover.order):
            grid[self._cells(cover.box)] = cover.order
        return grid

    def _cells(self, box: Box) -> tuple[slice, slice]:
        left, top, right, bottom = (max(0, (edge + self._cell // 2) // self._cell) for edge in box)
        return slice(top, bottom), slice(left, right)
