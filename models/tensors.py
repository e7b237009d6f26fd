"""Named arrays as named tensors."""

import numpy as np
import torch

from a11y_assist.inference.ranker import Arrays, Runner


def tensors(arrays: Arrays) -> dict[str, torch.Tensor]:
    return {name: torch.from_numpy(np.ascontiguousarray(rows)) for name, rows in arrays.items()}


def runner(network: torch.nn.Module, *outputs: str) -> Runner:
    """Wraps a network so that, like its exported form, it takes and gives named arrays."""
    network.eval()

    @torch.no_grad()
    def run(arrays: Arrays) -> Arrays:
        given = network(tensors(arrays))
        results = given if isinstance(given, tuple) else (given,)
        return {name: values.numpy() for name, values in zip(outputs, results, strict=True)}

    return run
