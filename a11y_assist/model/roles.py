"""What a view is, from everything but its class."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from a11y_assist.model.encoder import Encoding
from a11y_assist.model.features import Kind

HEAD = "element-class"


def class_inputs(encoding: Encoding, places: Sequence[int]) -> NDArray[np.float32]:
    """Each node's VH and IMG tokens before fusion, then after it. Fusion blurs a node's own look."""
    nothing = np.zeros_like(encoding.fused[Kind.VH, places[0]])
    sources = [(tokens, kind) for tokens in (encoding.unfused, encoding.fused) for kind in (Kind.VH, Kind.IMG)]
    return np.array([np.concatenate([tokens.get((kind, at), nothing) for tokens, kind in sources]) for at in places])
