"""Image and hierarchy in sync: a dump with its own screenshot, against those of the app's screens before and after it.

The head that ships reads the ink alone. What the encoder adds to that, and does without it, is measured beside it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from a11y_assist.inference.encoder import Encoder
from a11y_assist.inference.features import Kind
from a11y_assist.inference.inputs import model_input_of
from a11y_assist.inference.sync import HEAD, NODE_FACTS, SCREEN_FACTS, Evidence, gather_evidence
from a11y_assist.screen import Screen, Widget
from models.tasks import Figure
from models.tasks.fitting import fit
from models.tasks.storage import export_head, load_exported, load_head, save_head
from models.tasks.workbench import Workbench
from models.tensors import tensors

_FOLDS = 5
_REFUSED = 0.02
"""The share of real pairs that one judge refuses, in apps that it never saw. Their mean refuses fewer."""
_WIDTH = 48
_TOKENS = "fused", "unfused"


class Pair(NamedTuple):
    app: str
    mismatched: bool
    evidence: Evidence | None
    summaries: dict[str, NDArray[np.float32]]
    """The encoder's outputs, by `_TOKENS`."""


class InkJudge(nn.Module):
    """Weighs each node's evidence, then the screen's."""

    def __init__(self) -> None:
        super().__init__()
        self.widgets = nn.Embedding(len(Widget), _WIDTH)
        self.facts = nn.Linear(NODE_FACTS, _WIDTH)
        self.node = nn.Sequential(nn.GELU(), nn.Linear(_WIDTH, _WIDTH), nn.GELU(), nn.Linear(_WIDTH, 17))
        self.screen = nn.Sequential(nn.Linear(33 + SCREEN_FACTS, _WIDTH), nn.GELU(), nn.Linear(_WIDTH, 1))
        nn.init.normal_(self.widgets.weight, std=0.2)

    def forward(self, nodes: Tensor, widgets: Tensor, screen: Tensor, present: Tensor) -> Tensor:
        read = self.node(self.facts(nodes) + self.widgets(widgets))
        weights = (read[..., :1].sigmoid() * present[..., None]).transpose(-1, -2)
        total, worst = weights.sum(-1), (read[..., 1:].sigmoid() * present[..., None]).amax(-2)
        mean = (weights @ read[..., 1:]).squeeze(-2) / (total + 0.3)
        score: Tensor = self.screen(torch.cat((mean, worst, total.log1p(), screen), -1))[..., 0]
        return score


class SyncHead(nn.Module):
    """The mean of one judge a fold. Above zero, the screenshot is refused."""

    def __init__(self, judges: Sequence[InkJudge], mean: Tensor, std: Tensor, threshold: float) -> None:
        super().__init__()
        self.judges, self.threshold = nn.ModuleList(judges), threshold
        self.mean, self.std = nn.Buffer(mean), nn.Buffer(std)

    def forward(self, arrays: Mapping[str, Tensor]) -> Tensor:
        nodes = (arrays["nodes"] - self.mean) / self.std
        inputs = nodes, arrays["widgets"], arrays["screen"], torch.ones_like(nodes[:, 0])
        return torch.stack([judge(*inputs) for judge in self.judges]).mean(0, keepdim=True) - self.threshold


class Probe(nn.Module):
    """Adds what the encoder's outputs say to a score."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.read = nn.Sequential(nn.LayerNorm(width), nn.Dropout(0.3), nn.Linear(width, 1))

    def forward(self, arrays: Mapping[str, Tensor]) -> Tensor:
        score: Tensor = arrays["score"] + self.read(arrays["summary"])[:, 0]
        return score


def fit_head(pairs: Sequence[Pair], steps: int = 700) -> tuple[SyncHead, Tensor]:
    """Returns the head, and each pair's score from the judge that never saw its app.

    The pairs must all have evidence.
    """
    rows = [tensors(pair.evidence._asdict()) for pair in pairs if pair.evidence]
    std, mean = torch.std_mean(torch.cat([row["nodes"] for row in rows]), 0)
    std = std + 0.01
    inputs = (
        pad_sequence([(row["nodes"] - mean) / std for row in rows], batch_first=True),
        pad_sequence([row["widgets"] for row in rows], batch_first=True),
        torch.stack([row["screen"] for row in rows]),
        pad_sequence([torch.ones(len(row["widgets"])) for row in rows], batch_first=True),
    )
    truth = torch.tensor([float(pair.mismatched) for pair in pairs])
    apps = {app: number for number, app in enumerate(dict.fromkeys(pair.app for pair in pairs))}
    folds = torch.tensor([apps[pair.app] % _FOLDS for pair in pairs])

    def fit_without(fold: int) -> InkJudge:
        usable = (folds != fold).nonzero()[:, 0].tolist()

        def loss(judge: InkJudge, random: Random) -> Tensor:
            batch = random.choices(usable, k=64)
            nodes, widgets, screen, present = (each[batch] for each in inputs)
            scores = judge(nodes + 0.1 * torch.randn_like(nodes), widgets, screen, present)
            return binary_cross_entropy_with_logits(scores, truth[batch])

        return fit(InkJudge, loss, steps, learning_rate=6e-3)

    judges = [fit_without(fold) for fold in range(_FOLDS)]
    scores = torch.stack([judge(*inputs) for judge in judges]).detach().gather(0, folds[None])[0]
    threshold = float(scores[truth == 0].quantile(1 - _REFUSED))
    return SyncHead(judges, mean, std, threshold), scores - threshold


def train(bench: Workbench) -> None:
    pairs = [pair for pair in _pairs(bench, "train") if pair.evidence]
    head, scores = fit_head(pairs)
    sample = max((pair.evidence for pair in pairs if pair.evidence), key=lambda evidence: len(evidence.widgets))
    export_head(bench, HEAD, head, sample._asdict(), "mismatch", {"nodes": "nodes", "widgets": "nodes"})
    for tokens in _TOKENS:
        save_head(bench, f"sync-{tokens}-with-ink", _fit_probe(pairs, tokens, scores + head.threshold))
        save_head(bench, f"sync-{tokens}", _fit_probe(pairs, tokens, torch.zeros(len(pairs))))


def _fit_probe(pairs: Sequence[Pair], tokens: str, scores: Tensor) -> Probe:
    summaries = torch.from_numpy(np.stack([pair.summaries[tokens] for pair in pairs]))
    truth = torch.tensor([float(pair.mismatched) for pair in pairs])

    def loss(probe: Probe, random: Random) -> Tensor:
        batch = random.choices(range(len(pairs)), k=256)
        return binary_cross_entropy_with_logits(
            probe({"score": scores[batch], "summary": summaries[batch]}), truth[batch]
        )

    return fit(lambda: Probe(summaries.shape[1]), loss, steps=300)


def evaluate(bench: Workbench) -> list[Figure]:
    head, pairs = load_exported(bench, HEAD), list(_pairs(bench, "dev"))
    truth = np.array([pair.mismatched for pair in pairs])
    ink = np.array([head(p.evidence._asdict())["mismatch"].item() if p.evidence else -9 for p in pairs], np.float32)

    def accuracy(scores: NDArray[np.float32], threshold: float | None = None) -> float:
        """Real and mismatched pairs weigh the same. Without a threshold, 2% of the real pairs are refused."""
        refused = scores > (np.quantile(scores[~truth], 0.98) if threshold is None else threshold)
        return float(50 * (refused[truth].mean() + 1 - refused[~truth].mean()))

    def probed(tokens: str, name: str, scores: NDArray[np.float32]) -> float:
        summaries = np.stack([pair.summaries[tokens] for pair in pairs])
        probe = load_head(bench, f"sync-{tokens}{name}", Probe(summaries.shape[1]), "score")
        return accuracy(probe({"score": scores, "summary": summaries})["score"])

    both, alone = ([probed(each, *how) for each in _TOKENS] for how in (("-with-ink", ink), ("", np.zeros_like(ink))))
    return [
        Figure("balanced accuracy, as shipped", accuracy(ink, 0), baseline="chance 50", of=len(pairs)),
        Figure("real pairs refused", float(100 * (ink[~truth] > 0).mean()), of=int((~truth).sum())),
        Figure("at 2% refused: ink and encoder", both[0], both[1], f"ink alone {accuracy(ink):.1f}", len(pairs)),
        Figure("at 2% refused: encoder alone", alone[0], alone[1], of=len(pairs)),
    ]


def _pairs(bench: Workbench, split: str) -> Iterator[Pair]:
    for app, run in groupby(bench.screens(split), lambda screen: screen.source.rpartition("_")[0]):
        screens = [screen for screen in run if screen.image]
        for index, screen in enumerate(screens):
            for other in screens[max(0, index - 1) : index + 2]:
                if other.display == screen.display:  # a picture of another shape is refused as it is read
                    shown = replace(screen, image=other.image)
                    yield Pair(app, other is not screen, gather_evidence(shown), _summaries(shown, bench.encoder))


def _summaries(screen: Screen, encoder: Encoder) -> dict[str, NDArray[np.float32]]:
    """Summarises a screen.

    CLS and the mean IMG token. Before fusion CLS says nothing, so the mean VH token stands in for it.
    """
    inputs = model_input_of(screen, encoder.record.crop_side)
    encoding = encoder.encode(inputs.nodes, inputs.crops)
    whole = np.mean(encoding.summaries, 0)

    def mean(tokens: Mapping[tuple[Kind, int], NDArray[np.float32]], wanted: Kind) -> NDArray[np.float32]:
        found = [vector for (kind, _), vector in tokens.items() if kind is wanted]
        return np.asarray(np.mean(found or [np.zeros_like(whole)], 0), np.float32)

    return {
        "fused": np.concatenate((whole, mean(encoding.fused, Kind.IMG))),
        "unfused": np.concatenate((mean(encoding.unfused, Kind.VH), mean(encoding.unfused, Kind.IMG))),
    }
