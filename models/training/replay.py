"""Replays a training step as a CUDA graph.

A step is thousands of tiny kernels, and launching them from Python takes five times as long as running them.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping

import torch
from torch import Tensor

from models.data.batches import Stage

Step = Callable[[Stage, Mapping[str, Tensor]], dict[str, Tensor]]
_REHEARSALS = 3


class Replayed:
    """Keeps a graph for each shape of batch. The step must never wait on a value from the GPU."""

    def __init__(self, step: Step) -> None:
        self._step = step
        self._seen: Counter[Hashable] = Counter()
        self._graphs: dict[Hashable, tuple[torch.cuda.CUDAGraph, Mapping[str, Tensor], dict[str, Tensor]]] = {}
        torch.cuda.synchronize()
        # The default stream cannot be captured.
        torch.cuda.set_stream(torch.cuda.Stream())  # type: ignore[no-untyped-call]

    def __call__(self, stage: Stage, batch: Mapping[str, Tensor]) -> dict[str, Tensor]:
        key = stage, *(rows.shape for rows in batch.values())
        self._seen[key] += 1
        if self._seen[key] <= _REHEARSALS:
            return self._step(stage, batch)
        if key not in self._graphs:
            graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(graph, stream=torch.cuda.current_stream(), capture_error_mode="thread_local"):
                self._graphs[key] = graph, batch, self._step(stage, batch)
        graph, inputs, losses = self._graphs[key]
        for name, rows in batch.items():
            inputs[name].copy_(rows)
        graph.replay()
        return losses
