"""The batch for each step of training. It depends on the seed and the step alone, so a run resumes exactly."""

from collections.abc import Sequence
from enum import StrEnum
from random import Random
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from a11y_assist.inference.features import END, Batch, Chunk, Kind, comparable, label_words, make_batch
from models.data.augment import redraw, thin_out
from models.data.corpus import Corpus
from models.data.examples import ICON_NUMBERS, Target
from models.data.sampler import Sampler
from models.data.synthetic import synthetic_example
from models.network.decoder import LONGEST_LABEL
from models.recipe import Recipe
from models.tensors import tensors

MOST_LABELS = 5
_NO_LABEL = [-1] * (LONGEST_LABEL + 1)


class Stage(StrEnum):
    GLYPHS = "glyphs"
    PRETRAINING = "pretraining"
    FINETUNING = "finetuning"


class Batches(torch.utils.data.Dataset[dict[str, torch.Tensor]]):
    def __init__(self, corpus: Corpus, recipe: Recipe, process: int = 0) -> None:
        self.corpus, self.recipe, self.process = corpus, recipe, process
        self.sampler, self.lexicon = Sampler(corpus, recipe), corpus.lexicon()
        self._taught = [example for example in corpus.train if example.targets] or corpus.train

    def __getitem__(self, index: tuple[Stage, int]) -> dict[str, torch.Tensor]:
        stage, step = index
        random = Random(f"{self.recipe.seed} {self.process} {stage} {step}")
        arrays: dict[str, NDArray[Any]] = {}
        crops: list[int] = []
        if stage is not Stage.GLYPHS:
            chunks, targets = zip(*(self._chunk(stage, random) for _ in range(self.recipe.screens_a_step)), strict=True)
            batch = make_batch(chunks, self.lexicon, read_answers=stage is Stage.PRETRAINING)
            wanted = (
                self._token_words(batch, chunks) if stage is Stage.PRETRAINING else self._labels(batch, chunks, targets)
            )
            arrays, crops = batch.arrays | wanted, batch.crops
        # The same count each step spares cuDNN from planning anew, and the extra crops keep the glyphs learned.
        extra = -len(crops) % self.recipe.crops_a_step or self.recipe.crops_a_step
        extra = 1 if self.recipe.freeze_image_encoder and stage is not Stage.GLYPHS else extra
        arrays["crops"] = np.array(crops + self.sampler.training_crops(extra, random))
        return tensors(arrays)

    def _chunk(self, stage: Stage, random: Random) -> tuple[Chunk, dict[int, Target]]:
        pretraining = stage is Stage.PRETRAINING
        if random.random() < self.recipe.synthetic_share / (2 if pretraining else 1):
            example = synthetic_example(self.sampler, random)
        else:
            example = (
                random.choice(self.corpus.train)
                if pretraining
                else redraw(random.choice(self._taught), self.sampler, random)
            )
        return thin_out(example if example.nodes else random.choice(self.corpus.train), self.recipe, random)

    def _spelled(self, text: str, id_words: Sequence[str]) -> list[int] | None:
        """Returns the decoder's steps for a text, if it can write it."""
        numbers = [self.lexicon.number(word, id_words) for word in label_words(text.lower())]
        known = [number for number in numbers if number is not None]
        if not 0 < len(known) == len(numbers) <= LONGEST_LABEL:
            return None
        return [*known, END, *_NO_LABEL][: LONGEST_LABEL + 1]

    def _token_words(self, batch: Batch, chunks: Sequence[Chunk]) -> dict[str, NDArray[Any]]:
        """Returns what MOG and MVG regenerate: the words, among those that the decoder has, of OCR and of
        descriptions.
        """
        words = np.full((*batch.arrays["kinds"].shape, LONGEST_LABEL + 1), -1)
        for row, tokens in enumerate(batch.tokens):
            for column, (kind, index) in enumerate(tokens):
                if kind in (Kind.OCR, Kind.VH):
                    node = chunks[row].nodes[index]
                    if text := node.ocr if kind is Kind.OCR else node.description:
                        known = [word for word in label_words(text.lower()) if word in self.lexicon.numbers]
                        words[row, column] = self._spelled(" ".join(known[:LONGEST_LABEL]), ()) or _NO_LABEL
        return {"token_words": words}

    def _labels(
        self, batch: Batch, chunks: Sequence[Chunk], targets: Sequence[dict[int, Target]]
    ) -> dict[str, NDArray[Any]]:
        """Returns each way to give each acceptable label.

        Rank 2 marks the best label that can be given, and 1 the others.
        """
        count, length = len(batch.subjects), batch.arrays["kinds"].shape[1]
        icons, pointer_ranks = np.full(count, -1), np.zeros((count, length), np.int64)
        stock = np.full((count, MOST_LABELS), -1)
        labels, owners = [_NO_LABEL], [(0, 0, 0)]
        texts: list[dict[str, list[int]]] = [{} for _ in chunks]
        for row, copies in enumerate(batch.texts):
            for column, text in enumerate(copies):
                if text and self.recipe.copying:
                    texts[row].setdefault(comparable(text), []).append(column)
        for subject, (row, index) in enumerate(batch.subjects):
            target = targets[row].get(index, Target())
            icons[subject] = ICON_NUMBERS.get(target.icon, -1)
            id_words = chunks[row].nodes[index].id_words if self.recipe.copying else ()
            distinct = list(dict.fromkeys(map(comparable, target.labels)))[:MOST_LABELS]
            rank = 2
            for slot, label in enumerate(distinct, 1):
                # A label that nothing on the screen bears out could only be learned by heart.
                spelled = self._spelled(label, id_words) if self.lexicon.is_grounded(label, id_words) else None
                columns = texts[row].get(label)
                stock[subject, slot - 1] = self.lexicon.stock_numbers.get(label, -1)
                if columns:
                    pointer_ranks[subject, columns] = rank
                if spelled:
                    labels.append(spelled)
                    owners.append((subject, slot, rank))
                rank = 1 if columns or spelled else rank
        return {
            "icons": icons,
            "stock": stock,
            "pointer_ranks": pointer_ranks,
            "labels": np.array(labels),
            "label_owners": np.array(owners),
        }
