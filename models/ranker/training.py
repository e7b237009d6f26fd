"""Trains the ranker on a frozen image encoder's vectors."""

from collections.abc import Callable

import torch
from rich.console import Console
from rich.progress import track
from torch import Tensor, nn
from torch.nn import functional as F

from a11y_assist.inference.inputs import NO_CROP
from models.ranker.dataset import RankerData
from models.ranker.examples import Source
from models.ranker.network import RankerNetwork
from models.recipe import Recipe
from models.training.glyphs import mean_loss
from models.training.module import TrainingModule

_BATCH, _LEARNING_RATE, _WEIGHT_DECAY = 128, 2e-3, 0.05
_JUDGED_REPEATS = 3
_GLYPH_DROPPING = 0.05


def train_ranker(
    data: RankerData, uibert: TrainingModule, recipe: Recipe, holds_out: Callable[[str], bool]
) -> RankerNetwork:
    """Trains a ranker on every control but the real ones of the apps that are held out."""
    torch.manual_seed(recipe.seed)
    glyphs, network = _glyph_vectors(uibert, data.crops, recipe), RankerNetwork(recipe, data.text, uibert).train()
    strings = torch.cat([network.read(pieces) for pieces in torch.split(data.pieces, 4096)])
    repeats = [
        0 if it.is_real and holds_out(it.app) else _JUDGED_REPEATS if it.source is Source.JUDGED else 1
        for it in data.controls
    ]
    rows = torch.repeat_interleave(torch.tensor(repeats))
    steps = max(10, int(recipe.ranker_epochs * len(rows) / _BATCH))
    order = torch.cat([rows[torch.randperm(len(rows))] for _ in range(steps * _BATCH // len(rows) + 1)])
    # A source that lists fewer of the labels that would do gets an offset, so that it does not lower every score.
    offsets = nn.Parameter(torch.zeros(len(Source)))
    trained = [offsets, *network.scorers.parameters()]
    groups = [
        {"params": [it for it in trained if it.ndim > 1], "weight_decay": _WEIGHT_DECAY},
        {"params": [it for it in trained if it.ndim <= 1], "weight_decay": 0.0},
    ]
    optimiser = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _LEARNING_RATE, total_steps=steps, pct_start=0.15)
    for batch in track(torch.split(order, _BATCH)[:steps], "Ranker", console=Console(stderr=True), transient=True):
        arrays = {name: values[batch] for name, values in data.inputs.items()}
        made_up = data.sources[batch] != Source.JUDGED
        dropped = made_up & (torch.rand(len(batch)) < _GLYPH_DROPPING)
        arrays["glyphs"] = glyphs[data.crops[batch]] * ~dropped[:, None, None]
        with torch.autocast("cpu", torch.bfloat16, enabled=recipe.bfloat16):
            scores = network.each_scorer(arrays, strings)
        offset = (offsets[data.sources[batch]] * made_up)[:, None]
        losses = [_loss(accepted.float() + offset, icons, data, batch) for accepted, icons in scores]
        optimiser.zero_grad()
        torch.autograd.backward(losses)
        nn.utils.clip_grad_norm_(trained, 2.0 * recipe.rankers**0.5)
        optimiser.step()
        schedule.step()
    return network.eval()


def _loss(scores: Tensor, icons: Tensor, data: RankerData, batch: Tensor) -> Tensor:
    """Adds a sigmoid loss, "would this be accepted?", to softmax losses for any accepted label and for the best one."""
    complete, accepted, total = data.complete[batch], data.accepted[batch], scores.logsumexp(1)

    def softmax_loss(slots: Tensor) -> Tensor:
        wanted = scores.gather(1, slots.clamp(min=0)).masked_fill(slots < 0, -1e4).logsumexp(1)
        return (total - wanted) * (slots[:, 0] >= 0)

    sigmoid_loss = F.softplus(scores).sum(1) - (scores.gather(1, accepted.clamp(min=0)) * (accepted >= 0)).sum(1)
    labels = 0.3 * sigmoid_loss * complete + softmax_loss(accepted) * torch.where(complete, 0.3, 0.8)
    return (labels + 0.15 * softmax_loss(data.best[batch])).mean() + 0.5 * mean_loss(icons, data.icons[batch], 0.03)


@torch.no_grad()
def _glyph_vectors(uibert: TrainingModule, crops: Tensor, recipe: Recipe) -> Tensor:
    """Encodes the crops, into a table by crop whose last row, that of NO_CROP, is zeros. Drawings are painted once."""
    pictures, encoder = uibert.painter.pictures, uibert.network.image_encoder
    vectors = torch.zeros(int(crops.max()) + 2, encoder.width)
    for batch in torch.split(torch.unique(crops[crops != NO_CROP]), _BATCH):
        pixels, real = uibert.painter(batch).pixels, batch < len(pictures)
        pixels[real] = pictures[batch[real]] / 255
        with torch.autocast("cpu", torch.bfloat16, enabled=recipe.bfloat16):
            vectors[batch] = encoder(pixels).vectors.float()
    return vectors
