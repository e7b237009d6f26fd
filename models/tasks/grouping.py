"""Semantic grouping: which pieces of text an app's makers put in one stop.

The stops that hold them give the answer away, so they are taken out of the tree, or left as silent layouts, which is
how an ungrouped card is dumped.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.metrics.cluster import pair_confusion_matrix
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from a11y_assist.inference.features import Kind
from a11y_assist.inference.inputs import Node, model_input_of
from a11y_assist.inference.ranker import Arrays, Runner
from a11y_assist.results import Vector
from a11y_assist.screen import Element, Screen
from models.tasks import Figure
from models.tasks.fitting import fit
from models.tasks.storage import export_head, load_exported, load_head, save_head
from models.tasks.workbench import Workbench
from models.tensors import tensors

HEAD = "grouping"
PAIR_FACTS = 22
_REACH = 6
"""How far ahead in the dump a node's partners are sought, which keeps the work linear."""
_READ, _WIDTH = 24, 96
_LARGEST_GROUP = 0.3
"""As a share of the display. A larger stop is a page that happens to be focusable."""
_NO_FUSION = f"{HEAD}-unfused"


class Example(NamedTuple):
    """The pieces of text on one screen."""

    fused: Arrays
    unfused: Arrays
    groups: list[int]
    boxes: list[int]
    """The smallest box that holds each piece and another."""
    removed: bool


class PairHead(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.read = nn.Sequential(nn.LayerNorm(width), nn.Dropout(0.3), nn.Linear(width, _READ))
        self.pair = nn.Sequential(
            *(nn.Linear(3 * _READ + PAIR_FACTS, _WIDTH), nn.GELU(), nn.Linear(_WIDTH, _WIDTH), nn.GELU()),
            nn.Linear(_WIDTH, 1),
        )

    def scores(self, one: Tensor, other: Tensor, facts: Tensor) -> Tensor:
        scores: Tensor = self.pair(torch.cat((one, other, one * other, facts), 1))[:, 0]
        return scores

    def forward(self, arrays: Mapping[str, Tensor]) -> Tensor:
        read = self.read(arrays["tokens"])
        return self.scores(read[arrays["first"]], read[arrays["second"]], arrays["facts"]).sigmoid()


def fit_head(screens: Sequence[Arrays], groups: Sequence[list[int]], steps: int = 2000) -> PairHead:
    rows = [tensors(arrays) for arrays in screens]
    starts = np.cumsum([0, *map(len, groups)]).tolist()
    tokens, facts = (torch.cat([row[name] for row in rows]) for name in ("tokens", "facts"))
    first, second = (
        torch.cat([row[name] + start for row, start in zip(rows, starts, strict=False)]) for name in ("first", "second")
    )
    group = torch.tensor([number for numbers in groups for number in numbers])
    truth = (group[first] == group[second]).float()

    def loss(head: PairHead, random: Random) -> Tensor:
        batch = torch.tensor(random.choices(range(len(truth)), k=128))
        scores = head.scores(head.read(tokens[first[batch]]), head.read(tokens[second[batch]]), facts[batch])
        return binary_cross_entropy_with_logits(scores, truth[batch])

    return fit(lambda: PairHead(tokens.shape[1]), loss, steps, learning_rate=3e-3)


def train(bench: Workbench) -> None:
    # A screen that groups nothing may be one that should have.
    examples = [each for each in _examples(bench, "train") if len(set(each.groups)) < len(each.groups)]
    groups = [example.groups for example in examples]
    sample = next(example.fused for example in examples if len(example.groups) > 3)
    rows = {"tokens": "nodes", "first": "pairs", "second": "pairs", "facts": "pairs"}
    export_head(bench, HEAD, fit_head([example.fused for example in examples], groups), sample, "chances", rows)
    save_head(bench, _NO_FUSION, fit_head([example.unfused for example in examples], groups))


def evaluate(bench: Workbench) -> list[Figure]:
    head, examples = load_exported(bench, HEAD), list(_examples(bench, "dev"))
    no_fusion = load_head(bench, _NO_FUSION, PairHead(examples[0].fused["tokens"].shape[1]), "chances")
    figures = []
    for removed, containers in ((True, "removed"), (False, "left as silent layouts")):
        chosen = [example for example in examples if example.removed == removed]
        truth = [example.groups for example in chosen]
        figures.append(
            Figure(
                f"pairwise F1, containers {containers}",
                pairwise_f1(truth, [_grouped(head, example.fused) for example in chosen]),
                pairwise_f1(truth, [_grouped(no_fusion, example.unfused) for example in chosen]),
                f"box containment {pairwise_f1(truth, [example.boxes for example in chosen]):.1f}",
                len(chosen),
            )
        )
    return figures


def _grouped(head: Runner, arrays: Arrays) -> list[int]:
    groups = clusters(len(arrays["tokens"]), arrays["first"], arrays["second"], head(arrays)["chances"])
    return [number for _, number in sorted((node, number) for number, group in enumerate(groups) for node in group)]


def pairwise_f1(truth: Sequence[list[int]], said: Sequence[list[int]]) -> float:
    """Computes F1 over every pair of pieces on the same screen."""
    (_, wrong), (missed, right) = np.sum([pair_confusion_matrix(*each) for each in zip(truth, said, strict=True)], 0)
    return float(200 * right / max(1, 2 * right + wrong + missed))


def _examples(bench: Workbench, split: str) -> Iterator[Example]:
    for screen in bench.screens(split):
        owners = silence_groups(screen)
        for removed in (False, True):
            if removed:
                remove(set(owners.values()))
            if example := _example(replace(screen), owners, removed, bench):
                yield example


def _example(screen: Screen, owners: Mapping[Element, Element], removed: bool, bench: Workbench) -> Example | None:
    inputs = model_input_of(screen, bench.encoder.record.crop_side)
    lines = {stop.element for stop in screen.stops if stop.label and not stop.element.actionable}
    indices = [
        index for index, node in enumerate(inputs.elements) if node in lines and not screen.visibility.hidden(node)
    ]
    if len(indices) < 2:
        return None
    encoding, pieces = bench.encoder.encode(inputs.nodes, inputs.crops), [inputs.elements[index] for index in indices]
    return Example(
        pair_inputs(inputs.nodes, encoding.fused, indices),
        pair_inputs(inputs.nodes, encoding.unfused, indices),
        _numbered([owners.get(piece, piece) for piece in pieces]),
        _numbered(_smallest_boxes(screen, pieces)),
        removed,
    )


def silence_groups(screen: Screen) -> dict[Element, Element]:
    """Makes plain layouts of the stops that read out their children. Gives the stop that each node was read in."""
    stops = {stop.element for stop in screen.stops}
    owners: dict[Element, Element] = {}
    for node in screen.elements:
        if node.parent and node not in stops and node.parent in owners:
            owners[node] = owners[node.parent]
        elif node in stops and node.parent and node.children and not node.text and _is_small(node, screen):
            owners[node] = node
            node.clickable = node.long_clickable = node.focusable = node.checkable = node.important = False
            node.description = ""
    return owners


def remove(containers: set[Element]) -> None:
    """Removes containers. Their children take their place, as do those of the wrappers inside and around them."""

    def parts(node: Element, inside: bool) -> Iterator[Element]:
        held = inside or node in containers or _wraps(node, containers)
        if held and node.children and not node.text:
            for child in node.children:
                yield from parts(child, True)
        else:
            yield node

    roots = {root for container in containers for root in container.ancestors() if root.parent is None}
    for root in roots:
        for node in root.walk():
            children, node.children = [part for child in node.children for part in parts(child, False)], []
            for child in children:
                node.adopt(child)


def _wraps(node: Element, containers: set[Element]) -> bool:
    while len(node.children) == 1 and not node.scrollable and node not in containers:
        node = node.children[0]
    return node in containers


def _is_small(node: Element, screen: Screen) -> bool:
    return node.box.area <= _LARGEST_GROUP * screen.display.area


def _smallest_boxes(screen: Screen, pieces: Sequence[Element]) -> list[Hashable]:
    """Returns the baseline, which knows too that no group is as large as a page."""
    holders: list[Hashable] = list(pieces)
    boxes = {node.box for node in screen.elements if _is_small(node, screen)}
    for box in sorted(boxes, key=lambda box: (-box.area, box)):
        if len(held := [number for number, piece in enumerate(pieces) if box.contains(piece.box)]) > 1:
            for number in held:
                holders[number] = box
    return holders


def _numbered(keys: Sequence[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]


def clusters(
    count: int, first: Iterable[int], second: Iterable[int], probabilities: Iterable[float]
) -> list[list[int]]:
    """Takes the nodes in order. Each joins the group whose members want it most, if on average they do."""
    wanted_by: list[dict[int, float]] = [{} for _ in range(count)]
    for one, other, probability in zip(first, second, probabilities, strict=True):
        wanted_by[other][one] = probability
    leaders: list[int] = []
    groups: dict[int, list[int]] = {}
    for node, wishes in enumerate(wanted_by):
        votes: dict[int, list[float]] = {node: [0.5]}
        for one, probability in wishes.items():
            votes.setdefault(leaders[one], []).append(probability)
        means = {leader: sum(cast) / len(cast) for leader, cast in votes.items()}
        leaders.append(max(means, key=means.__getitem__))
        groups.setdefault(leaders[-1], []).append(node)
    return list(groups.values())


def pair_inputs(
    nodes: Sequence[Node], tokens: Mapping[tuple[Kind, int], Vector], indices: Sequence[int]
) -> dict[str, NDArray[Any]]:
    """Builds the grouping head's inputs for two or more `indices` in dump order."""
    pairs = [(one, other) for other in range(len(indices)) for one in range(max(0, other - _REACH), other)]
    first, second = np.array(pairs, np.int64).T
    chosen = [nodes[index] for index in indices]
    boxes = np.array([node.box for node in chosen], np.float32)
    one, other = boxes[first], boxes[second]
    gaps = np.maximum(other[:, :2] - one[:, 2:], one[:, :2] - other[:, 2:])
    offsets = 60 * np.concatenate((other - one, gaps, one[:, 2:] - one[:, :2], other[:, 2:] - other[:, :2]), 1)
    lengths = np.array([len(node.text or node.description) for node in chosen])
    counts = np.column_stack(
        (second - first, np.subtract(*np.array(indices)[[second, first]]), lengths[first], lengths[second])
    )
    ties = np.array([_ties(chosen[one], chosen[other]) for one, other in pairs])
    facts = np.concatenate((offsets, counts, ties), 1)
    return {
        "tokens": np.array([tokens[Kind.VH, index] for index in indices]),
        "first": first,
        "second": second,
        "facts": (np.sign(facts) * np.log1p(np.abs(facts))).astype(np.float32),
    }


def _ties(one: Node, other: Node) -> tuple[int, ...]:
    forks = zip(one.path, other.path, strict=False)
    shared = next((depth for depth, (mine, theirs) in enumerate(forks) if mine != theirs), len(one.path))
    return (
        len(one.path) - shared,
        max(0, len(other.path) - shared),
        shared,
        one.id_words == other.id_words != (),
        one.id_words[:1] == other.id_words[:1] != (),
        bool(one.id_words),
        one.widget == other.widget,
        one.path[-1:] == other.path[-1:],
    )
