"""Which pieces of text belong in one stop."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from a11y_assist.model.encoder import Vector
from a11y_assist.model.features import Kind
from a11y_assist.model.nodes import Node

HEAD = "grouping"
PAIR_FACTS = 22
_REACH = 6
"""How far ahead in the dump a node's partners are sought, which keeps the work linear."""


def pair_inputs(
    nodes: Sequence[Node], tokens: Mapping[tuple[Kind, int], Vector], places: Sequence[int]
) -> dict[str, NDArray[Any]]:
    """For two or more `places`, in dump order. `first` and `second` count along them."""
    pairs = [(one, other) for other in range(len(places)) for one in range(max(0, other - _REACH), other)]
    first, second = np.array(pairs, np.int64).T
    chosen = [nodes[place] for place in places]
    boxes = np.array([node.box for node in chosen], np.float32)
    one, other = boxes[first], boxes[second]
    gaps = np.maximum(other[:, :2] - one[:, 2:], one[:, :2] - other[:, 2:])
    offsets = 60 * np.concatenate((other - one, gaps, one[:, 2:] - one[:, :2], other[:, 2:] - other[:, :2]), 1)
    lengths = np.array([len(node.text or node.description) for node in chosen])
    counts = np.column_stack(
        (second - first, np.subtract(*np.array(places)[[second, first]]), lengths[first], lengths[second])
    )
    ties = np.array([_ties(chosen[one], chosen[other]) for one, other in pairs])
    facts = np.concatenate((offsets, counts, ties), 1)
    return {
        "tokens": np.array([tokens[Kind.VH, place] for place in places]),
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


def clusters(count: int, first: Iterable[int], second: Iterable[int], chances: Iterable[float]) -> list[list[int]]:
    """Takes the nodes in order. Each joins the group whose members want it most, if on average they do."""
    wanted_by: list[dict[int, float]] = [{} for _ in range(count)]
    for one, other, chance in zip(first, second, chances, strict=True):
        wanted_by[other][one] = chance
    leaders: list[int] = []
    groups: dict[int, list[int]] = {}
    for node, wishes in enumerate(wanted_by):
        votes: dict[int, list[float]] = {node: [0.5]}
        for one, chance in wishes.items():
            votes.setdefault(leaders[one], []).append(chance)
        means = {leader: sum(cast) / len(cast) for leader, cast in votes.items()}
        leaders.append(max(means, key=means.__getitem__))
        groups.setdefault(leaders[-1], []).append(node)
    return list(groups.values())
