"""What a view is, from everything but its class."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from a11y_assist.model.encoder import Vector
from a11y_assist.model.features import Kind

HEAD = "element-class"


def class_inputs(tokens: Mapping[tuple[Kind, int], Vector], places: Sequence[int]) -> NDArray[np.float32]:
    """Each node's VH token, then its IMG token or zeros."""
    nothing = np.zeros_like(tokens[Kind.VH, places[0]])
    return np.array([np.concatenate((tokens[Kind.VH, at], tokens.get((Kind.IMG, at), nothing))) for at in places])
