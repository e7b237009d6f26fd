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
from models.training.glyphs import GlyphTask, box_loss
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
        glyphs, losses = (self._recall(batch["crops"]), {}) if frozen else self._encode(batch["crops"])
        losses |= self.glyph_task(self.network, glyphs, batch["crops"])
        if stage is Stage.PRETRAINING:
            losses |= self.pretraining_tasks(self.network, batch, glyphs)
        elif stage is Stage.FINETUNING:
            losses |= finetuning_losses(self.network, batch, glyphs)
        return losses

    def _encode(self, crops: Tensor) -> tuple[Tensor, dict[str, Tensor]]:
        """Returns the vectors of freshly painted crops, and the loss for where the encoder found their glyphs."""
        with torch.autocast(crops.device.type, enabled=False):
            painted = self.painter(crops)
        seen = self.network.image_encoder(painted.pixels)
        return seen.vectors, {} if seen.boxes is None else {"box": box_loss(seen.boxes, painted.boxes)}

    @torch.no_grad()
    def _recall(self, crops: Tensor) -> Tensor:
        """Returns a frozen encoder's cached vectors. A few are painted afresh each step, for variety."""
        self.network.image_encoder.eval()
        stale = crops[
            ~self.remembered[crops].any(1) | (torch.arange(len(crops), device=crops.device) % _REPAINT_EVERY == 0)
        ]
        self.remembered[stale] = self._encode(stale)[0].float()
        return self.remembered[crops]


def load_module(corpus: Corpus, recipe: Recipe, weights: Path) -> TrainingModule:
    module = TrainingModule(corpus, recipe)
    module.load_state_dict(load_file(weights))
    return module.eval()
