"""Muon for the image encoder's filters, and AdamW for all else."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from models.training.module import TrainingModule

_WEIGHT_DECAY, _MOMENTUM = 0.08, 0.9
_ADAMW_RMS = 0.2  # steps of this size let both optimisers share a learning rate (Liu et al., 2025)
_FEWEST_CHANNELS = 8  # Muon is meant for hidden layers, so a filter that reads the pixels is left to AdamW


class Optimiser:
    """Muon (Jordan et al., 2024) trains the filters from several times fewer crops than AdamW needs."""

    def __init__(self, module: TrainingModule) -> None:
        encoder, text = module.network.image_encoder, list(module.network.text_encoder.parameters())
        filters = [it for it in encoder.parameters() if it.ndim == 4 and it.shape[1] >= _FEWEST_CHANNELS]
        taken = {*text, *filters}
        rest = [weights for weights in module.parameters() if weights not in taken]
        groups: list[dict[str, Any]] = [
            # Pretrained text weights move slowly and do not decay, so that unseen words keep their sense.
            {"params": text, "share": 0.3, "weight_decay": 0.0},
            {"params": [weights for weights in rest if weights.ndim > 1], "weight_decay": _WEIGHT_DECAY},
            {"params": [weights for weights in rest if weights.ndim <= 1], "weight_decay": 0.0},
        ]
        self._parts = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True), _Muon(filters)

    def step(self, learning_rate: float) -> None:
        for part in self._parts:
            for group in part.param_groups:
                group["lr"] = learning_rate * group.get("share", 1.0)
            part.step()

    def state(self) -> list[dict[str, Any]]:
        return [part.state_dict() for part in self._parts]

    def restore(self, state: list[dict[str, Any]]) -> None:
        for part, saved in zip(self._parts, state, strict=True):
            part.load_state_dict(saved)


class _Muon(torch.optim.Optimizer):
    """torch's own Muon takes no filters, and works in bfloat16, which is 40 times slower on a CPU that lacks it."""

    def __init__(self, filters: Sequence[Tensor]) -> None:
        super().__init__(filters, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        for weights in group["params"]:
            if weights.grad is None:
                continue
            momentum = self.state[weights].setdefault("momentum", torch.zeros_like(weights))
            nesterov = weights.grad.lerp(momentum.lerp_(weights.grad, 1 - _MOMENTUM), _MOMENTUM)
            update = _orthogonal(nesterov.flatten(1))
            size = _ADAMW_RMS * max(update.shape) ** 0.5
            weights.mul_(1 - group["lr"] * _WEIGHT_DECAY).sub_(update.view(weights.shape), alpha=group["lr"] * size)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Brings the singular values near 1, by five Newton-Schulz steps with the paper's coefficients."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T.contiguous()
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(gram.addmm(gram, gram, beta=-4.7750, alpha=2.0315), matrix, beta=3.4445)
    return matrix
