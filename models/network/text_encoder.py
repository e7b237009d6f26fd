"""Word pieces, padded with zeros, to one vector a string."""

import torch
from torch import Tensor, nn

from models.recipe import Recipe


def _pool(vectors: Tensor, pieces: Tensor) -> Tensor:
    present = (pieces > 0).unsqueeze(-1).to(vectors.dtype)
    return (vectors * present).sum(1) / present.sum(1).clamp(min=1).sqrt()


class PooledPieces(nn.Module):
    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.vectors = nn.Parameter(vectors.clone())
        self.width = vectors.shape[1]

    def forward(self, pieces: Tensor) -> Tensor:
        return _pool(nn.functional.embedding(pieces, self.vectors), pieces)


class PretrainedText(nn.Module):
    def __init__(self, recipe: Recipe) -> None:
        from transformers import AutoModel

        super().__init__()
        self.body = AutoModel.from_pretrained(recipe.text_model, attn_implementation="eager", add_pooling_layer=False)
        self.width = self.body.config.hidden_size

    def forward(self, pieces: Tensor) -> Tensor:
        attended = torch.cat((torch.ones_like(pieces[:, :1]), (pieces[:, 1:] > 0).long()), 1)  # never a row of nothing
        return _pool(self.body(input_ids=pieces, attention_mask=attended).last_hidden_state, pieces)
