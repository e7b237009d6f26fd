"""Crops to vectors."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from models.recipe import Recipe


def _convolution(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs))


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.body = nn.Sequential(_convolution(channels, channels), nn.ReLU(), _convolution(channels, channels))

    def forward(self, features: Tensor) -> Tensor:
        return F.relu(features + self.body(features))


class SmallCnn(nn.Module):
    """Sees each pixel's distance from the background, so that a glyph looks alike in any theme."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        channels = recipe.channels
        layers = [_convolution(4, channels[0], 2), nn.ReLU(), _convolution(channels[0], channels[0]), nn.ReLU()]
        for inputs, outputs in pairwise(channels):
            layers += [_convolution(inputs, outputs, 2), nn.ReLU(), _Residual(outputs)]
        self.body = nn.Sequential(*layers)
        self.width = channels[-1]

    def forward(self, pixels: Tensor) -> Tensor:
        difference = pixels - pixels[:, :, :1, :1]
        ink = difference.abs().amax(1, keepdim=True)
        strength = ink.amax((2, 3), keepdim=True) + 0.06
        features: Tensor = self.body(torch.cat((difference, ink), 1) / strength)
        return features.mean((2, 3))


class PretrainedCnn(nn.Module):
    def __init__(self, recipe: Recipe) -> None:
        import timm

        super().__init__()
        self.body = timm.create_model(recipe.image_model, pretrained=True, num_classes=0)
        settings = self.body.pretrained_cfg
        self.size, self.width = settings["input_size"][1:], self.body.num_features
        self.mean, self.std = (nn.Buffer(torch.tensor(settings[key]).view(3, 1, 1)) for key in ("mean", "std"))

    def forward(self, pixels: Tensor) -> Tensor:
        features: Tensor = self.body((F.interpolate(pixels, self.size, mode="bilinear") - self.mean) / self.std)
        return features
