"""Element class: what a view is, once it reports a plain class."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.metrics import f1_score
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from a11y_assist.inference.inputs import WIDGET_NUMBERS, Trait, model_input_of
from a11y_assist.inference.prediction import Head
from a11y_assist.inference.widgets import class_inputs
from a11y_assist.screen import Element, Widget
from models.tasks import Figure
from models.tasks.fitting import fit
from models.tasks.storage import export_head, load_exported, load_head, save_head
from models.tasks.workbench import Workbench

_PLAIN = Widget.VIEW, Widget.LAYOUT
_TREES = "with", "without"
_VARIANTS = [(tree, tokens) for tree in _TREES for tokens in ("fused", "unfused")]
_FEWEST_OF_A_CLASS = 10


class Examples(NamedTuple):
    inputs: dict[tuple[str, str], NDArray[np.float32]]
    """By `_VARIANTS`."""
    classes: NDArray[np.int64]


class ClassHead(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.read = nn.Sequential(
            nn.LayerNorm(width), nn.Dropout(0.2), nn.Linear(width, 128), nn.GELU(), nn.Linear(128, len(Widget))
        )

    def forward(self, arrays: Mapping[str, Tensor]) -> Tensor:
        probabilities: Tensor = self.read(arrays["tokens"]).softmax(1)
        return probabilities


def fit_head(inputs: NDArray[np.float32], classes: NDArray[np.int64], steps: int = 1200) -> ClassHead:
    tokens, truth = torch.from_numpy(inputs), torch.from_numpy(classes)
    weights = (truth.bincount(minlength=len(Widget)) + 50) ** -0.3  # text views are half of all

    def loss(head: ClassHead, random: Random) -> Tensor:
        batch = random.choices(range(len(truth)), k=128)
        return cross_entropy(head.read(tokens[batch]), truth[batch], weights)

    return fit(lambda: ClassHead(inputs.shape[1]), loss, steps, learning_rate=3e-3)


def train(bench: Workbench) -> None:
    examples = _examples(bench, "train")
    for variant, inputs in examples.inputs.items():
        head = fit_head(inputs, examples.classes)
        if variant == _VARIANTS[0]:
            export_head(bench, Head.ELEMENT_CLASS, head, {"tokens": inputs[:3]}, "chances", {"tokens": "nodes"})
        else:
            save_head(bench, "-".join((Head.ELEMENT_CLASS, *variant)), head)


def evaluate(bench: Workbench) -> list[Figure]:
    first, (inputs, truth) = load_exported(bench, Head.ELEMENT_CLASS), _examples(bench, "dev")
    counts = np.bincount(truth)
    common = np.flatnonzero(counts >= _FEWEST_OF_A_CLASS)

    def scores(said: NDArray[np.int64]) -> tuple[float, float]:
        f1 = f1_score(truth, said, labels=common, average="macro", zero_division=0)
        return 100 * float(np.mean(said == truth)), 100 * f1

    results = {}
    for variant, tokens in inputs.items():
        name, blank = "-".join((Head.ELEMENT_CLASS, *variant)), ClassHead(tokens.shape[1])
        head = first if variant == _VARIANTS[0] else load_head(bench, name, blank, "chances")
        results[variant] = scores(head({"tokens": tokens})["chances"].argmax(1))
    commonest = scores(np.full_like(truth, counts.argmax()))
    return [
        Figure(
            f"{measure}, {tree} tree positions",
            results[tree, "fused"][column],
            results[tree, "unfused"][column],
            f"commonest class {commonest[column]:.1f}",
            len(truth),
        )
        for column, measure in enumerate(("accuracy", f"macro-F1 of {len(common)} classes"))
        for tree in _TREES
    ]


def _examples(bench: Workbench, split: str) -> Examples:
    """Builds the examples. Each screen is read twice, with one half of its classes hidden and then the other."""
    random, encoder = Random(0), bench.encoder
    inputs: dict[tuple[str, str], list[NDArray[np.float32]]] = {variant: [] for variant in _VARIANTS}
    classes = []
    for screen in bench.screens(split):
        shown = [element for element in screen.elements if not screen.visibility.hidden(element)]
        random.shuffle(shown)
        for half in (shown[::2], shown[1::2]):
            truth = {element: element.widget for element in half}
            with disguised(half, random):
                view = model_input_of(replace(screen), encoder.record.crop_side)
            # A plain view that acts as an icon button is the fault that is sought, so its class is no answer.
            indices = [
                index
                for index, (element, node) in enumerate(zip(view.elements, view.nodes, strict=True))
                if element in truth
                and not (truth[element] in _PLAIN and element.tappable and node.traits & Trait.SUBJECT)
            ]
            if not indices:
                continue
            classes += [WIDGET_NUMBERS[truth[view.elements[index]]] for index in indices]
            for tree, nodes in zip(_TREES, (view.nodes, [node._replace(path=()) for node in view.nodes]), strict=True):
                rows = class_inputs(encoder.encode(nodes, view.crops), indices)
                inputs[tree, "fused"].append(rows)
                inputs[tree, "unfused"].append(rows[:, : rows.shape[1] // 2])
    return Examples({variant: np.concatenate(rows) for variant, rows in inputs.items()}, np.array(classes, np.int64))


@contextmanager
def disguised(elements: list[Element], random: Random) -> Iterator[None]:
    """Disguises a node.

    As a custom view would be dumped: with a plain class and, half of the time, no checked state.
    """
    before = [(element.widget, element.checkable, element.checked) for element in elements]
    for element in elements:
        element.widget = random.choice(_PLAIN)
        if random.random() < 0.5:
            element.checkable = element.checked = False
    try:
        yield
    finally:
        for element, state in zip(elements, before, strict=True):
            element.widget, element.checkable, element.checked = state
