"""Tree generation: each box's parent, from a flat set of views or of OCR lines."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from a11y_assist.errors import BadInput
from a11y_assist.inference.inputs import WIDGET_NUMBERS
from a11y_assist.inference.ranker import Runner
from a11y_assist.inference.tree import HEAD, branches, parents
from models.tasks import Figure
from models.tasks.storage import export_head, load_exported, load_head, save_head
from models.tasks.tree.examples import CHILDLESS, Example, of_lines, of_views
from models.tasks.tree.head import TreeHead, fit_head, inputs_of
from models.tasks.tree.lines import lines_of
from models.tasks.workbench import Workbench

Builder = Callable[[Example], NDArray[np.int64]]

_UNFUSED = "tree-unfused"
_CLOSE = 0.25
"""In line heights. Chosen on the train split."""


def train(bench: Workbench) -> None:
    views, lines = _examples(bench, "train", ocr_every=2)
    sample = inputs_of(max(views, key=lambda example: len(example.nodes)), fused=True)
    export_head(bench, HEAD, fit_head((views, lines), fused=True), sample, "scores", dict.fromkeys(sample, "boxes"))
    save_head(bench, _UNFUSED, fit_head((views, lines), fused=False))


def evaluate(bench: Workbench) -> list[Figure]:
    head = builder(load_exported(bench, HEAD), fused=True)
    views, lines = _examples(bench, "dev", ocr_every=1)
    unfused = builder(load_head(bench, _UNFUSED, TreeHead(views[0].fused.shape[1]), "scores"), fused=False)

    def figure(name: str, measure: Callable[..., float], examples: list[Example], **baselines: Builder) -> Figure:
        others = ", ".join(f"{key.replace('_', ' ')} {measure(examples, each):.1f}" for key, each in baselines.items())
        count = sum(int(example.right.any(1).sum()) for example in examples)
        return Figure(name, measure(examples, head), measure(examples, unfused), others, count)

    return [
        figure("parent accuracy, views", accuracy, views, containment=containment, with_classes=_among_containers),
        figure("parent accuracy, OCR lines", accuracy, lines, containment=containment, close_lines=_close_lines),
        figure("pairwise F1, OCR lines", _pairwise_f1, lines, containment=containment, close_lines=_close_lines),
    ]


def builder(head: Runner, fused: bool) -> Builder:
    return lambda example: parents(example.arrays, head(inputs_of(example, fused))["scores"])


def accuracy(examples: Sequence[Example], build: Builder) -> float:
    hits = sum(each.right[np.arange(len(each.nodes)), build(each)].sum() for each in examples)
    return float(100 * hits / max(1, sum(each.right.any(1).sum() for each in examples)))


def containment(example: Example, barred: Sequence[int] = ()) -> NDArray[np.int64]:
    """Returns the smallest box around each, of a class that is not barred."""
    boxes = _boxes(example)
    around = ((boxes[None] - boxes[:, None]) * (1, 1, -1, -1) <= 0).all(-1)
    return _last_before(around & ~np.isin([node.widget for node in example.nodes], barred))


def _among_containers(example: Example) -> NDArray[np.int64]:
    return containment(example, [WIDGET_NUMBERS[widget] for widget in CHILDLESS])


def _close_lines(example: Example) -> NDArray[np.int64]:
    """Returns the line just above, where there is one."""
    left, top, right, bottom = _boxes(example).T
    close = top[:, None] - bottom < _CLOSE * (bottom - top)[:, None]
    return _last_before(close & (left[:, None] < right) & (left < right[:, None]))


def _boxes(example: Example) -> NDArray[np.float64]:
    return np.array([node.box for node in example.nodes])


def _last_before(fits: NDArray[np.bool_]) -> NDArray[np.int64]:
    return np.asarray((np.tril(fits, -1) * np.arange(len(fits))).argmax(1))


def _pairwise_f1(examples: Sequence[Example], build: Builder) -> float:
    """Computes F1 over the pairs of lines that share a stop."""
    both = either = 0
    for example in examples:
        known, groups = example.right.any(1), np.array(branches(build(example)))
        joined, together = (pairs[known][:, known] for pairs in (np.tril(groups[:, None] == groups, -1), example.right))
        both, either = both + 2 * (joined & together).sum(), either + joined.sum() + together.sum()
    return float(100 * both / max(1, either))


def _examples(bench: Workbench, split: str, ocr_every: int) -> tuple[list[Example], list[Example]]:
    views, lines = [], []
    for number, screen in enumerate(bench.screens(split)):
        if example := of_views(screen, bench.encoder):
            views.append(example)
        found = lines_of(screen, bench.runs / "lines") if number % ocr_every == 0 else []
        if example := of_lines(screen, found, bench.encoder):
            lines.append(example)
    if not views:
        raise BadInput(f"{bench.data} has no {split} screens. See docs/training.md.")
    return views, lines
