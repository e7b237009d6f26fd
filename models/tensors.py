"""Named arrays as named tensors."""

from collections.abc import Callable, Sequence

import numpy as np
import torch

from a11y_assist.inference.ranker import Arrays


def tensors(arrays: Arrays) -> dict[str, torch.Tensor]:
    return {name: torch.from_numpy(np.ascontiguousarray(rows)) for name, rows in arrays.items()}


def on_arrays(network: torch.nn.Module, outputs: Sequence[str]) -> Callable[[Arrays], Arrays]:
    """Wraps a network so that, like its exported form, it takes and gives named arrays."""

    @torch.no_grad()
    def run(arrays: Arrays) -> Arrays:
        return {name: values.numpy() for name, values in zip(outputs, network(tensors(arrays)), strict=True)}

    return run
