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


def new_network(corpus: Corpus, recipe: Recipe) -> UIBert:
    return UIBert(recipe, torch.from_numpy(corpus.piece_vectors).float(), corpus.lexicon(), len(ICONS))


class Trainee(nn.Module):
    def __init__(self, corpus: Corpus, recipe: Recipe) -> None:
        super().__init__()
        self.network = new_network(corpus, recipe)
        self.painter = Painter(corpus, recipe)
        self.glyph_task = GlyphTask(self.network, corpus)
        self.pretraining_tasks = PretrainingTasks(recipe.width)

    def forward(self, stage: Stage, batch: Arrays) -> dict[str, Tensor]:
        with torch.autocast(batch["crops"].device.type, enabled=False):
            pixels = self.painter(batch["crops"]).contiguous(memory_format=torch.channels_last)
        glyphs = self.network.image_encoder(pixels)
        losses: dict[str, Tensor] = self.glyph_task(self.network, glyphs, batch["crops"])
        if stage is Stage.PRETRAINING:
            losses |= self.pretraining_tasks(self.network, batch, glyphs)
        elif stage is Stage.FINETUNING:
            losses |= finetuning_losses(self.network, batch, glyphs)
        return losses


def load_network(corpus: Corpus, recipe: Recipe, weights: Path) -> UIBert:
    trainee = Trainee(corpus, recipe)
    trainee.load_state_dict(load_file(weights))
    return trainee.network.eval()
