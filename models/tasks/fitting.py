"""Trains a small head."""

from collections.abc import Callable
from random import Random
from typing import TypeVar

import torch
from rich.console import Console
from rich.progress import track

Head = TypeVar("Head", bound=torch.nn.Module)


def fit(
    build: Callable[[], Head], loss: Callable[[Head, Random], torch.Tensor], steps: int, learning_rate: float = 2e-3
) -> Head:
    """Trains a head, seeded. `loss` draws a batch of its own at each step."""
    torch.manual_seed(0)
    head, random = build(), Random(0)
    optimiser = torch.optim.AdamW(head.parameters(), learning_rate, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, learning_rate, total_steps=steps, pct_start=0.11)
    for _ in track(range(steps), type(head).__name__, console=Console(stderr=True), transient=True):
        optimiser.zero_grad()
        torch.autograd.backward(loss(head, random))
        torch.nn.utils.clip_grad_norm_(head.parameters(), 2.0)
        optimiser.step()
        schedule.step()
    return head.eval()
