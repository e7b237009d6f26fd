"""Crops to vectors."""

from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from models.recipe import Recipe

_LOCATOR_CHANNELS, _LOCATOR_WIDTH = (4, 16, 32, 48, 64), 128
_ZOOM_MARGIN = 1.25  # leaves room for the locator's error


class Seen(NamedTuple):
    vectors: Tensor
    boxes: Tensor | None = None
    """Where each glyph was found: x, y and the log of half its side, in a crop that spans -1 to 1."""


def _convolution(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs))


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.body = nn.Sequential(_convolution(channels, channels), nn.ReLU(), _convolution(channels, channels))

    def forward(self, features: Tensor) -> Tensor:
        return F.relu(features + self.body(features))


def _against(background: Tensor, pixels: Tensor) -> Tensor:
    """Returns each pixel's distance from the background, so that a glyph looks alike in any theme."""
    difference = pixels - background
    ink = difference.abs().amax(1, keepdim=True)
    strength = ink.amax((2, 3), keepdim=True) + 0.06
    return (torch.cat((difference, ink), 1) / strength).contiguous(memory_format=torch.channels_last)


class _Locator(nn.Module):
    """Finds the glyph in a crop that also holds a disc, a caption or a photo."""

    def __init__(self, side: int) -> None:
        super().__init__()
        layers: list[nn.Module] = []
        for inputs, outputs in pairwise(_LOCATOR_CHANNELS):
            layers += [_convolution(inputs, outputs, 2), nn.ReLU()]
            side = (side + 1) // 2
        layers.insert(-2, _Residual(_LOCATOR_CHANNELS[-2]))
        summary = nn.Linear(_LOCATOR_CHANNELS[-1] * side**2, _LOCATOR_WIDTH)
        self.body = nn.Sequential(*layers, nn.Flatten(), summary, nn.ReLU())
        self.box = nn.Linear(_LOCATOR_WIDTH, 3)

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        """Returns a summary of the whole crop, and the glyph's box."""
        summary = self.body(_against(pixels[:, :, :1, :1], pixels))
        return summary, self.box(summary).float()


class SmallCnn(nn.Module):
    """A spatial transformer (Jaderberg et al., 2015): it locates the glyph, zooms in on it and then reads it."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        channels = recipe.channels
        layers = [_convolution(4, channels[0], 2), nn.ReLU(), _convolution(channels[0], channels[0]), nn.ReLU()]
        for inputs, outputs in pairwise(channels):
            layers += [_convolution(inputs, outputs, 2), nn.ReLU(), _Residual(outputs)]
        self.body = nn.Sequential(*layers)
        self.width = channels[-1]
        self.locator = _Locator(recipe.crop_side)
        self.surroundings = nn.Linear(_LOCATOR_WIDTH, self.width)
        steps = (torch.arange(recipe.zoom_side) + 0.5) / recipe.zoom_side * 2 - 1
        self.grid = nn.Buffer(torch.stack(torch.meshgrid(steps, steps, indexing="xy"), -1), persistent=False)

    def forward(self, pixels: Tensor) -> Seen:
        summary, boxes = self.locator(pixels)
        centre, log_size = boxes.detach()[:, None, None].split([2, 1], -1)
        grid = centre + self.grid * (_ZOOM_MARGIN * log_size.exp()).clamp(max=1)
        zoomed = F.grid_sample(pixels, grid, padding_mode="border", align_corners=False)
        edges = zoomed[:, :, 0], zoomed[:, :, -1], zoomed[:, :, :, 0], zoomed[:, :, :, -1]
        features = self.body(_against(torch.cat(edges, -1).mean(-1)[..., None, None], zoomed))
        return Seen(features.mean((2, 3)) + self.surroundings(summary), boxes)


class PretrainedCnn(nn.Module):
    def __init__(self, recipe: Recipe) -> None:
        import timm

        super().__init__()
        self.body = timm.create_model(recipe.image_model, pretrained=True, num_classes=0)
        settings = self.body.pretrained_cfg
        self.size, self.width = settings["input_size"][1:], self.body.num_features
        self.mean, self.std = (nn.Buffer(torch.tensor(settings[key]).view(3, 1, 1)) for key in ("mean", "std"))

    def forward(self, pixels: Tensor) -> Seen:
        return Seen(self.body((F.interpolate(pixels, self.size, mode="bilinear") - self.mean) / self.std))
