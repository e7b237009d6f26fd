"""Similar component: given a control of one app, which of ten in another does the same.

Nothing here ships. Twins within an app are told by the image encoder's vectors, with no head.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from a11y_assist.errors import BadInput
from a11y_assist.inference.encoder import unit
from a11y_assist.language.meanings import label_key
from a11y_assist.results import Vector
from models.tasks import Figure
from models.tasks.control_vectors import EncodedControl, seen_controls
from models.tasks.fitting import fit
from models.tasks.storage import load_head, save_head
from models.tasks.workbench import Workbench

CANDIDATES = 10
_PAIRS_A_CONTROL = 8
_STEPS = 500
_BATCH = 192
_SHARPNESS = 10
_HEADS = {True: "similar", False: "similar-no-fusion"}


class Projection(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Dropout(0.3), nn.Linear(width, 256), nn.GELU(), nn.Linear(256, 128))

    def forward(self, arrays: Mapping[str, Tensor]) -> Tensor:
        return nn.functional.normalize(self.layers(arrays["tokens"] * 10), dim=-1)


class Question(NamedTuple):
    anchor: int
    candidates: list[int]
    """The right one is last, so that a tie counts as wrong."""


def train(bench: Workbench, steps: int = _STEPS) -> None:
    controls = [each for each in seen_controls(bench, "train") if each.is_glyph]
    if not controls:
        raise BadInput(f"{bench.data} has no labelled train icons. See docs/training.md.")
    for fused, name in _HEADS.items():
        save_head(bench, name, fit_projection(controls, fused, steps))


def fit_projection(controls: Sequence[EncodedControl], fused: bool, steps: int) -> Projection:
    """Draws together the controls of different apps that have the same icon class, with and without a tree."""
    rows = torch.from_numpy(np.concatenate([inputs_of(controls, tree, fused) for tree in (True, False)]))
    icons = torch.from_numpy(np.unique([each.control.icon for each in controls] * 2, return_inverse=True)[1])
    apps = torch.from_numpy(np.unique([each.app for each in controls] * 2, return_inverse=True)[1])

    def loss(head: Projection, random: Random) -> Tensor:
        drawn = torch.tensor(random.choices(range(len(rows)), k=_BATCH))
        vectors = head({"tokens": rows[drawn]})
        same_app = apps[drawn, None] == apps[drawn]
        alike = (icons[drawn, None] == icons[drawn]) & ~same_app
        probabilities = (_SHARPNESS * vectors @ vectors.T).masked_fill(same_app, -1e4).log_softmax(1)
        mean: Tensor = -((probabilities * alike).sum(1) / alike.sum(1).clamp(min=1)).mean()
        return mean

    return fit(lambda: Projection(rows.shape[1]), loss, steps)


def evaluate(bench: Workbench) -> list[Figure]:
    controls = list(seen_controls(bench, "dev"))
    asked = list(questions(controls))
    if not asked:
        raise BadInput("the dev split has no two apps with the same control")

    def tuned(tree: bool, fused: bool) -> Vector:
        inputs = inputs_of(controls, tree, fused)
        return load_head(bench, _HEADS[fused], Projection(inputs.shape[1]), "vectors")({"tokens": inputs})["vectors"]

    def zero_shot(tree: bool, fused: bool) -> Vector:
        return _tokens(controls, tree, fused)

    baseline = f"raw pixels {accuracy(unit(np.array([each.ink for each in controls])), asked):.1f}"
    ways: dict[str, Callable[[bool, bool], Vector]] = {"fine-tuned": tuned, "zero-shot": zero_shot}
    return [
        Figure(
            f"1 of {CANDIDATES}, {name}{'' if tree else ', no VH tokens'}",
            accuracy(vectors(tree, True), asked),
            accuracy(vectors(tree, False), asked),
            baseline,
            len(asked),
        )
        for tree in (True, False)
        for name, vectors in ways.items()
    ]


def questions(controls: Sequence[EncodedControl]) -> Iterator[Question]:
    """Builds the questions. Two controls do the same if they have one icon class and one label.

    The wrong candidates are textless controls of other classes and labels: from the right one's app, then from others.
    """
    random = Random(0)
    functions: dict[tuple[str, str], list[int]] = defaultdict(list)
    for number, each in enumerate(controls):
        if each.is_glyph:
            functions[each.control.icon, label_key(each.control.label)].append(number)
    for (icon, label), members in functions.items():
        unlike = [
            number
            for number, each in enumerate(controls)
            if each.control.icon != icon and label_key(each.control.label) != label
        ]
        for anchor in members:
            elsewhere = [member for member in members if controls[member].app != controls[anchor].app]
            for right in random.sample(elsewhere, min(len(elsewhere), _PAIRS_A_CONTROL)):
                wrong = [number for number in unlike if controls[number].app != controls[anchor].app]
                random.shuffle(wrong)
                wrong.sort(key=lambda number: controls[number].app != controls[right].app)
                if len(wrong) >= CANDIDATES - 1:
                    yield Question(anchor, [*wrong[: CANDIDATES - 1], right])


def accuracy(vectors: Vector, asked: Sequence[Question]) -> float:
    right = [(vectors[candidates] @ vectors[anchor]).argmax() == CANDIDATES - 1 for anchor, candidates in asked]
    return 100 * float(np.mean(right))


def _tokens(controls: Sequence[EncodedControl], tree: bool, fused: bool) -> Vector:
    tokens = (each.with_tree if tree else each.without_tree for each in controls)
    return unit(np.array([each.fused if fused else each.unfused for each in tokens]))


def inputs_of(controls: Sequence[EncodedControl], tree: bool, fused: bool) -> Vector:
    return np.concatenate((_tokens(controls, tree, fused), unit(np.array([each.glyph for each in controls]))), axis=1)
