"""Fits the head to written and generated phrases."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from a11y_assist.find.candidates import Candidate
from a11y_assist.find.features import GUESSED_MATCHES, FindFeatures, fields_of
from a11y_assist.find.phrase import Vocabulary, WordVectors
from a11y_assist.inference.ranker import Arrays
from a11y_assist.language.words import words_of
from models.tasks.fitting import fit
from models.tasks.referring.examples import Phrase, Scene
from models.tasks.referring.generator import Generator
from models.tasks.referring.network import Finder
from models.tasks.referring.row_icons import scenes_with_row_icons
from models.tensors import tensors

_GENERATED_A_SCENE = 64
_STRAYS_A_SCENE = 7
_WRITTEN_A_STEP, _GENERATED_A_STEP = 8, 24
_MOST_CANDIDATES = 100
_SIZE_GROUPS = 6
_GUESS_DROPPING = 0.08
_WORD_DROPPING = 0.04


class Example(NamedTuple):
    arrays: Arrays
    unfused_tokens: NDArray[np.float32]
    targets: tuple[int, ...]
    candidates: Sequence[Candidate]
    words: Sequence[str]


def examples_of(scene: Scene, phrases: Sequence[Phrase], vocabulary: Vocabulary, vectors: WordVectors) -> list[Example]:
    stage = FindFeatures(scene.candidates, vocabulary, vectors)
    unfused = np.zeros_like(stage.arrays["tokens"])
    unfused[: len(scene.candidates)] = [candidate.unfused_token for candidate in scene.candidates]
    examples = []
    for phrase in phrases:
        arrays = stage.inputs(words := words_of(phrase.text))
        arrays["matches"] = arrays["matches"].astype(np.float16)
        examples.append(Example(arrays, unfused, phrase.targets, scene.candidates, words))
    return examples


class PhraseDataset:
    """The examples, in groups of like size so that a batch holds little padding."""

    def __init__(self, scenes: Sequence[Scene], vocabulary: Vocabulary, vectors: WordVectors) -> None:
        self.words = len(vocabulary.common)
        random = Random(0)
        scenes = [*scenes, *scenes_with_row_icons(scenes, random)]
        scenes = [scene for scene in scenes if 0 < len(scene.candidates) <= _MOST_CANDIDATES]
        scenes.sort(key=lambda scene: len(scene.candidates))
        generators = [Generator(scene, random) for scene in scenes]
        written = [[phrase for phrase in scene.phrases if phrase.targets] for scene in scenes]
        generated = [_generate(generator, generators, random) for generator in generators]
        vectors.learn(
            [
                word
                for scene in scenes
                for candidate in scene.candidates
                for field in fields_of(candidate)
                for word in field
            ]
            + [word for phrases in (*written, *generated) for phrase in phrases for word in words_of(phrase.text)]
        )
        self._groups: list[tuple[list[Example], list[Example]]] = [([], []) for _ in range(_SIZE_GROUPS)]
        for number, (scene, real, made) in enumerate(zip(scenes, written, generated, strict=True)):
            examples = examples_of(scene, [*real, *made], vocabulary, vectors)
            group = self._groups[number * _SIZE_GROUPS // len(scenes)]
            group[0].extend(examples[: len(real)])
            group[1].extend(examples[len(real) :])
        self._groups = [(real or made, made or real) for real, made in self._groups if real or made]

    def draw(self, random: Random) -> list[Example]:
        (group,) = random.choices(self._groups, [len(real) for real, _ in self._groups])
        return [*random.choices(group[0], k=_WRITTEN_A_STEP), *random.choices(group[1], k=_GENERATED_A_STEP)]


def _generate(generator: Generator, others: Sequence[Generator], random: Random) -> list[Phrase]:
    made = [generator.phrase() for _ in range(_GENERATED_A_SCENE)]
    made += [generator.stray_phrase(random.choice(others)) for _ in range(_STRAYS_A_SCENE)]
    return [phrase for phrase in dict.fromkeys(made) if phrase and words_of(phrase.text)]


def collate(examples: Sequence[Example], fused: bool) -> Arrays:
    rows = [each.arrays if fused else {**each.arrays, "tokens": each.unfused_tokens} for each in examples]
    return {name: _padded([row[name] for row in rows]) for name in rows[0]}


def _padded(arrays: Sequence[NDArray[Any]]) -> NDArray[Any]:
    kind = np.float32 if arrays[0].dtype == np.float16 else arrays[0].dtype
    padded = np.zeros((len(arrays), *np.max([array.shape for array in arrays], axis=0)), kind)
    for row, array in zip(padded, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return padded


def new_head(words: int, sample: Mapping[str, Any]) -> Finder:
    return Finder(words, sample["facts"].shape[-1], sample["tokens"].shape[-1])


def fit_finder(lessons: PhraseDataset, steps: int, fused: bool) -> Finder:
    def loss(head: Finder, random: Random) -> torch.Tensor:
        examples = lessons.draw(random)
        arrays = tensors(collate(examples, fused))
        # The encoder has seen these screens, so its guesses are better here than they will be in use.
        unlucky = [row for row, each in enumerate(examples) if each.targets and random.random() < _GUESS_DROPPING]
        for row in unlucky:
            arrays["matches"][row, :, :, GUESSED_MATCHES[0] : GUESSED_MATCHES[-1] + 1] = 0
        words = arrays["words"]
        words[(torch.rand(words.shape) < _WORD_DROPPING) & (words > 0)] = 1
        logits = head(arrays)
        wanted = np.zeros(logits.shape, np.float32)
        for row, example in zip(wanted, examples, strict=True):
            row[list(example.targets or [-1])] = 1 / max(1, len(example.targets))
        return torch.nn.functional.cross_entropy(logits, torch.from_numpy(wanted))

    return fit(lambda: new_head(lessons.words, lessons.draw(Random(0))[0].arrays), loss, steps, learning_rate=4e-3)
