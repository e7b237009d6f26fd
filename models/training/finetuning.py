"""The loss for icon classes and labels."""

import torch
from torch import Tensor

from models.data.batches import MOST_LABELS
from models.network.rows import pick
from models.network.uibert import Arrays, UIBert
from models.training.glyphs import mean_loss

_NEVER = -1e4


def finetuning_losses(network: UIBert, batch: Arrays, glyphs: Tensor) -> dict[str, Tensor]:
    """Computes the losses. Any acceptable label counts, so a label's probability nears that of its acceptance."""
    if not len(batch["subjects"]):
        return {}
    strings = network.text_encoder(batch["pieces"])
    fused = network.fuse(batch, network.embed(batch, batch["kinds"], network.contents(batch, glyphs, strings)))
    reading = network.read(batch, glyphs, strings, fused)
    owners, slots, ranks = batch["label_owners"].unbind(1)
    written = pick(reading.pointers[:, 0], owners) + network.decoder.log_likelihood(
        pick(reading.context, owners), pick(reading.id_keys, owners), reading.id_words[owners], batch["labels"]
    )
    shape = len(reading.context), MOST_LABELS + 1  # slot 0 takes the placeholder that keeps `labels` from being empty
    ways = torch.cat((written.new_zeros(shape).index_put((owners, slots), written), reading.pointers), 1)
    way_ranks = torch.cat((ranks.new_zeros(shape).index_put((owners, slots), ranks), batch["pointer_ranks"]), 1)
    taught = (way_ranks > 0).any(1)

    def loss(lowest_rank: int) -> Tensor:
        probabilities = ways.masked_fill(way_ranks < lowest_rank, _NEVER).logsumexp(1)
        return -(probabilities * taught).sum() / taught.sum().clamp(min=1)

    stocked = batch["stock"] >= 0
    stock = reading.stock.float().log_softmax(1).gather(1, batch["stock"].clamp(min=0)).masked_fill(~stocked, _NEVER)
    stock_loss = -(stock.logsumexp(1) * stocked.any(1)).sum() / stocked.any(1).sum().clamp(min=1)
    weight = network.recipe.label_weight
    return {
        "icon": mean_loss(reading.icons, batch["icons"], 0.03),
        "stock": stock_loss,
        "label": (1 - weight) * loss(1) + weight * loss(2),
    }
