"""Builds a tree from a flat set of boxes. Each box points at a parent among those before it, so there is no cycle.

Views come largest first, and a parent is a container. Lines of text come in reading order, and a parent is an earlier
line of the same stop. Place 0 is the root.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from a11y_assist.inference.encoder import Encoder
from a11y_assist.inference.features import Kind
from a11y_assist.inference.inputs import NOT_IN_TREE, Node, relative_box
from a11y_assist.inference.ranker import Arrays
from a11y_assist.ocr.engine import TextLine
from a11y_assist.screen import Box, Widget

HEAD = "tree"
CHOICES = 12
BOX_FACTS = 18 + len(Widget) + 1
PAIR_FACTS = 17 + CHOICES


def line_nodes(lines: Sequence[TextLine], display: Box) -> list[Node]:
    """Makes a root node, then a node for each line. `lines` are in reading order."""
    return [Node((0, 0, 1, 1)), *(Node(relative_box(line.box, display), ocr=line.text) for line in lines)]


def group_lines(lines: Sequence[TextLine], display: Box, encoder: Encoder) -> list[list[TextLine]] | None:
    """Returns the lines that belong in one stop. None if the model has no such head."""
    if not (head := encoder.head(HEAD)):
        return None
    nodes = line_nodes(lines, display)
    arrays = tree_facts(nodes, display) | {"tokens": node_tokens(nodes, encoder.encode(nodes, []).fused)}
    groups: dict[int, list[TextLine]] = {}
    for line, first in zip(lines, branches(parents(arrays, head(arrays)["scores"]))[1:], strict=True):
        groups.setdefault(first, []).append(line)
    return list(groups.values())


def parents(arrays: Arrays, scores: NDArray[np.float32]) -> NDArray[np.int64]:
    return np.take_along_axis(arrays["choices"], scores.argmax(1)[:, None], 1)[:, 0]


def branches(parent_indices: NDArray[np.int64]) -> list[int]:
    """Returns, for each box, the child of the root that it is or descends from."""
    found: list[int] = []
    for index, parent in enumerate(parent_indices):
        found.append(found[parent] if parent else index)
    return found


def node_tokens(nodes: Sequence[Node], tokens: Mapping[tuple[Kind, int], NDArray[np.float32]]) -> NDArray[np.float32]:
    absent = np.zeros_like(next(iter(tokens.values())))
    return np.stack([tokens.get((Kind.OCR if node.ocr else Kind.VH, n), absent) for n, node in enumerate(nodes)])


def tree_facts(nodes: Sequence[Node], display: Box) -> dict[str, NDArray[Any]]:
    """Returns each box's likeliest parents, the root first, and how it lies to them."""
    boxes = (np.array([node.box for node in nodes]) * (2 * display[2:]) / min(display[2:])).astype(np.float32)
    sizes = np.maximum(boxes[:, 2:] - boxes[:, :2], 0.002)
    # From each box (rows) to each other, across and down. Below zero, they overlap.
    gaps = np.maximum(boxes[None, :, :2] - boxes[:, None, 2:], boxes[:, None, :2] - boxes[None, :, 2:])
    shared = np.clip(-gaps, 0, np.minimum(sizes[:, None], sizes[None]))
    inside = shared.prod(-1) / sizes.prod(-1)[:, None]
    indices = np.arange(len(nodes))
    distance = 1 - inside.round(2) + np.maximum(gaps, 0) @ np.array((0.25, 1)) + 1e-5 * (indices[:, None] - indices)
    distance[indices[:, None] <= indices] = np.inf
    distance[:, 0] = -1
    nearest = np.pad(distance, ((0, 0), (0, CHOICES)), constant_values=np.inf).argsort(1, kind="stable")[:, :CHOICES]
    usable = nearest < np.maximum(indices, 1)[:, None]
    choices, own = nearest * usable, indices[:, None]
    height = sizes[:, None, 1:]
    offsets = boxes[choices] - boxes[:, None]
    pairs = (
        _squashed(offsets / height),
        _squashed(offsets * 300) / 2,
        _squashed((offsets[..., :2] + offsets[..., 2:]) / height),
        _squashed(4 * gaps[own, choices] / height),
        np.log(sizes[choices] / sizes[:, None]),
        np.stack((inside[own, choices], inside[own, choices] > 0.99, inside[choices, own]), -1),
        np.broadcast_to(np.eye(CHOICES), (len(nodes), CHOICES, CHOICES)),
    )
    facts = (
        boxes,
        np.log(sizes) / 2,
        _squashed(4 * _room_around(boxes, gaps) / sizes[:, 1:]),
        np.log1p(np.stack(((inside > 0.99).sum(0), (inside > 0.99).sum(1)), -1)),
        np.array([_wording(node.ocr or node.text) for node in nodes]),
        np.eye(len(Widget) + 1)[[node.widget - NOT_IN_TREE for node in nodes]],
    )
    return {
        "facts": np.concatenate(facts, -1, dtype=np.float32),
        "pairs": np.concatenate(pairs, -1, dtype=np.float32),
        "choices": choices,
        "usable": usable.astype(np.float32),
    }


def _room_around(boxes: NDArray[np.float32], gaps: NDArray[np.float32]) -> NDArray[np.float32]:
    """Returns the gap to the nearest box on each side. A gap means little but beside the others."""
    centres = boxes[:, :2] + boxes[:, 2:]
    beyond = centres[None] - centres[:, None]
    facing = (gaps[..., ::-1] < 0) & (gaps > gaps[..., ::-1])
    facing[:, 0] = False
    return np.concatenate([np.where(facing & (side * beyond > 0), gaps, 1).min(1) for side in (-1, 1)], -1)


def _wording(text: str) -> tuple[float, ...]:
    """Returns signs that a line starts or ends a sentence."""
    first, last = text[:1], text[-1:]
    return bool(text), first.islower(), first.isdigit(), last.isalpha(), text.isupper(), np.log1p(len(text)) / 3


def _squashed(values: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(np.arcsinh(values) / 2)
