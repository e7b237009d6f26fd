"""Trains UIBert once for each fold of the training apps, and once on all of them."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from models.data.corpus import Corpus
from models.data.folds import fold_of, without_answers
from models.recipe import Recipe
from models.training.loop import WEIGHTS_FILE, train

_ADAPTING_RATE = 0.35
_ADAPTING_REAL_SHARE = 0.3


class Fold(NamedTuple):
    """A network that never saw the judged controls of one fold. The last has the number `recipe.folds`, and saw all."""

    number: int
    of: int
    run: Path

    @property
    def folder(self) -> Path:
        return self.run / ("all" if self.number == self.of else f"fold-{self.number + 1}-of-{self.of}")

    @property
    def weights(self) -> Path:
        return self.folder / WEIGHTS_FILE

    def holds_out(self, app: str) -> bool:
        return fold_of(app, self.of) == self.number


def folds_of(recipe: Recipe, run: Path) -> list[Fold]:
    return [Fold(number, recipe.folds, run) for number in range(recipe.folds + 1)]


def train_folds(corpus: Corpus, recipe: Recipe, run: Path, start_from: Path | None) -> None:
    """Runs the long stages once, with no judged control, so that each fold costs only a short run on top of them."""
    base = train(without_answers(corpus, lambda _: True), recipe, run, start_from)
    adapting = replace(
        recipe,
        seed=recipe.seed + 1,
        glyph_steps=recipe.adapting_glyph_steps,
        pretraining_steps=0,
        finetuning_steps=recipe.adapting_steps,
        glyph_learning_rate=_ADAPTING_RATE * recipe.glyph_learning_rate,
        learning_rate=_ADAPTING_RATE * recipe.learning_rate,
        real_crop_share=_ADAPTING_REAL_SHARE,
    )
    for fold in folds_of(recipe, run):
        train(without_answers(corpus, fold.holds_out), adapting, fold.folder, base)
