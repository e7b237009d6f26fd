"""How tidy a layout is, in percent."""

from collections.abc import Sequence

import numpy as np

from models.tasks.layout.layouts import COLUMNS, ROWS, Layout


def overlap(layouts: Sequence[Layout]) -> float:
    """Returns the share of the covered area that two or more blocks cover, on average."""
    shares = []
    for layout in filter(None, layouts):
        depth = np.zeros((ROWS, COLUMNS), int)
        for block in layout:
            depth[block.top : block.bottom, block.left : block.right] += 1
        shares.append((depth > 1).sum() / (depth > 0).sum())
    return float(100 * np.mean(shares))


def alignment(layouts: Sequence[Layout]) -> float:
    """Returns the share of blocks whose left edge, centre or right edge is also another's, on average."""
    shares = []
    for layout in filter(None, layouts):
        lines = np.array([(block.left, block.left + block.right, block.right) for block in layout])
        shares.append(((lines[:, None] == lines).any(-1).sum(1) > 1).mean())
    return float(100 * np.mean(shares))
