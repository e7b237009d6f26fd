"""The transformer that lets image, OCR and hierarchy tokens see each other."""

import torch
from torch import Tensor, nn

from models.network.relations import RELATIONS
from models.recipe import Recipe


class _Layer(nn.Module):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        width, self.heads = recipe.width, recipe.heads
        self.project = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.merge = nn.Sequential(nn.Linear(width, width), nn.Dropout(recipe.dropout))
        self.feed = nn.Sequential(
            nn.LayerNorm(width),
            nn.Linear(width, 2 * width),
            nn.ReLU(),
            nn.Linear(2 * width, width),
            nn.Dropout(recipe.dropout),
        )

    def forward(self, tokens: Tensor, bias: Tensor) -> Tensor:
        queries, keys, values = self.project(tokens).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4).unbind()
        attention = (queries * queries.shape[-1] ** -0.5 @ keys.transpose(-1, -2) + bias).softmax(-1)
        tokens = tokens + self.merge((attention @ values).transpose(1, 2).flatten(2))
        return torch.add(tokens, self.feed(tokens))


class Fusion(nn.Module):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        self.bias = nn.Sequential(nn.Linear(RELATIONS, 16), nn.ReLU(), nn.Linear(16, recipe.heads))
        self.layers = nn.ModuleList(_Layer(recipe) for _ in range(recipe.layers))
        self.norm = nn.LayerNorm(recipe.width)

    def forward(self, tokens: Tensor, relations: Tensor, padding: Tensor) -> Tensor:
        bias = 4 * self.bias(relations).permute(0, 3, 1, 2) - 1e4 * padding[:, None, None, :]
        for layer in self.layers:
            tokens = layer(tokens, bias)
        fused: Tensor = self.norm(tokens)
        return fused
