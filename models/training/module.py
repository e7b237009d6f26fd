"""The network with everything that only training needs."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from models.data.batches import Stage
from models.data.corpus import Corpus
from models.data.examples import ICONS
from models.data.painter import Painter
from models.network.uibert import Arrays, UIBert
from models.recipe import Recipe
from models.training.finetuning import finetuning_losses
from models.training.glyphs import GlyphTask
from models.training.pretraining import PretrainingTasks

_REPAINT_EVERY = 16


def new_network(corpus: Corpus, recipe: Recipe) -> UIBert:
    return UIBert(recipe, torch.from_numpy(corpus.piece_vectors).float(), corpus.lexicon(), len(ICONS))


class TrainingModule(nn.Module):
    def __init__(self, corpus: Corpus, recipe: Recipe) -> None:
        super().__init__()
        self.network = new_network(corpus, recipe)
        self.painter = Painter(corpus, recipe)
        self.glyph_task = GlyphTask(self.network, corpus)
        self.pretraining_tasks = PretrainingTasks(recipe.width)
        crop_count = len(corpus.pictures) + len(corpus.masks) if recipe.freeze_image_encoder else 0
        self.remembered = nn.Buffer(torch.zeros(crop_count, self.network.image_encoder.width), persistent=False)

    def forward(self, stage: Stage, batch: Arrays) -> dict[str, Tensor]:
        frozen = self.network.recipe.freeze_image_encoder and stage is not Stage.GLYPHS
        glyphs = self._recall(batch["crops"]) if frozen else self._encode(batch["crops"])
        losses: dict[str, Tensor] = self.glyph_task(self.network, glyphs, batch["crops"])
        if stage is Stage.PRETRAINING:
            losses |= self.pretraining_tasks(self.network, batch, glyphs)
        elif stage is Stage.FINETUNING:
            losses |= finetuning_losses(self.network, batch, glyphs)
        return losses

    def _encode(self, crops: Tensor) -> Tensor:
        with torch.autocast(crops.device.type, enabled=False):
            pixels = self.painter(crops).contiguous(memory_format=torch.channels_last)
        glyphs: Tensor = self.network.image_encoder(pixels)
        return glyphs

    @torch.no_grad()
    def _recall(self, crops: Tensor) -> Tensor:
        """Returns a frozen encoder's cached vectors. A few are painted afresh each step, for variety."""
        self.network.image_encoder.eval()
        stale = crops[
            ~self.remembered[crops].any(1) | (torch.arange(len(crops), device=crops.device) % _REPAINT_EVERY == 0)
        ]
        self.remembered[stale] = self._encode(stale).float()
        return self.remembered[crops]


def load_module(corpus: Corpus, recipe: Recipe, weights: Path) -> TrainingModule:
    module = TrainingModule(corpus, recipe)
    module.load_state_dict(load_file(weights))
    return module.eval()
