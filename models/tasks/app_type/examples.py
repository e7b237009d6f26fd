"""Screens labelled with their app's Google Play category, split by vendor."""

import csv
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from a11y_assist.errors import BadInput
from a11y_assist.inference.encoder import Encoder
from a11y_assist.inference.inputs import ID_WORDS, WIDGET_NUMBERS, Node, screen_nodes
from a11y_assist.language.words import id_words
from a11y_assist.screen import Screen, Widget
from models.data.folds import vendor_of
from models.tasks.referring.examples import refexp_records
from models.tasks.workbench import Workbench

_HELD_OUT = 4
"""One in this many of the vendors that only the referring expressions show."""


class Summary(NamedTuple):
    """What the head reads of a screen. It holds no package name."""

    words: str
    fused: NDArray[np.float32]
    unfused: NDArray[np.float32]


class Example(NamedTuple):
    package: str
    category: str
    summary: Summary


def summarise(nodes: Sequence[Node], encoder: Encoder) -> Summary | None:
    """Summarises a screen.

    Most labelled screens have no picture, tree or platform classes, so every screen is read without them.
    """
    flat = [
        Node(box, (), WIDGET_NUMBERS[Widget.TEXT if text else Widget.VIEW], 0, text, description, ids)
        for box, _, _, _, text, description, ids, *_ in nodes
        if text or description or ids
    ]
    if not flat:
        return None
    encoding = encoder.encode(flat, [])
    words = " ".join(word for node in flat for word in (node.text, node.description, *node.id_words))
    return Summary(words, *(np.mean(list(tokens.values()), 0) for tokens in (encoding.fused, encoding.unfused)))


def summarise_screen(screen: Screen, encoder: Encoder) -> Summary | None:
    return summarise(list(screen_nodes(screen).values()), encoder)


def examples(bench: Workbench, held_out: bool) -> list[Example]:
    """Splits the examples. No vendor is on both sides, and none that the encoder was trained on is held out."""
    path = bench.data / "public" / "app-categories.tsv"
    if not path.exists():
        raise BadInput(f"{path} is missing, so no screen has a category. See docs/training.md.")
    with path.open(encoding="utf-8-sig", newline="") as file:
        categories = {row["package"]: row["category"] for row in csv.DictReader(file, delimiter="\t")}
    screens = list(_screens(bench))
    trained, dev = ({vendor_of(package) for split, package, _ in screens if split == name} for name in ("train", "dev"))

    def is_held_out(vendor: str) -> bool:
        return vendor not in trained and (vendor in dev or zlib.crc32(vendor.encode()) % _HELD_OUT == 0)

    found = [
        Example(package, categories[package], summary)
        for _, package, nodes in screens
        if package in categories and is_held_out(vendor_of(package)) == held_out
        if (summary := summarise(nodes, bench.encoder))
    ]
    if len({example.category for example in found}) < 2 - held_out:
        raise BadInput(f"Too few screens in {bench.data} are of apps that {path.name} lists.")
    return found


def _screens(bench: Workbench) -> Iterator[tuple[str, str, list[Node]]]:
    for split in ("train", "dev"):
        for screen in bench.trees(split):
            yield split, screen.package, list(screen_nodes(screen).values())
    for record in (*refexp_records(bench, "dev"), *refexp_records(bench, "test")):
        nodes = [
            Node(tuple(leaf["box"]), text=leaf["text"][:200], description=leaf["description"][:200])._replace(
                id_words=id_words(leaf["resource_id"])[-ID_WORDS:]
            )
            for leaf in record["leaves"]
        ]
        yield "refexp", record["package"], nodes
