"""Screens with the phrases that were written about them."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from a11y_assist.model.encoder import Encoder
from a11y_assist.model.nodes import ID_WORDS, WIDGET_NUMBERS, Node, Trait
from a11y_assist.model.referring.finder import read_things
from a11y_assist.model.referring.scene import Thing, in_reading_order, thing_of
from a11y_assist.screen import Widget
from a11y_assist.screen.widgets import IMAGES, TOGGLES, widget_of
from a11y_assist.screen.words import id_words
from models.data.controls import LabelledControl
from models.data.labelled_screens import labelled_screens
from models.tasks.workbench import Workbench

_RICO_WIDGETS = {
    "TEXT_VIEW": Widget.TEXT,
    "LABEL": Widget.TEXT,
    "IMAGE_VIEW": Widget.IMAGE,
    "IMAGE_BUTTON": Widget.IMAGE_BUTTON,
    "TEXT_BUTTON": Widget.BUTTON,
    "CHECK_BOX": Widget.CHECKBOX,
    "RADIO_BUTTON": Widget.RADIO,
    "SWITCH": Widget.SWITCH,
    "TEXT_INPUT": Widget.FIELD,
    "PROGRESS_BAR": Widget.PROGRESS,
    "WEB_VIEW": Widget.WEB,
    "LAYOUT": Widget.LAYOUT,
    "": Widget.LAYOUT,
}


class Phrase(NamedTuple):
    text: str
    targets: tuple[int, ...]
    """Places among the things. Several if it is ambiguous; none if it means nothing that can be chosen."""


class Scene(NamedTuple):
    app: str
    things: list[Thing]
    phrases: list[Phrase]
    controls: Mapping[int, LabelledControl]
    """By place among the things."""


def screen_scenes(bench: Workbench, split: str, blanked: float) -> Iterator[Scene]:
    for app, screen, labelled in labelled_screens(bench.data, split, blanked):
        view, _, things = read_things(bench.reader, screen)
        stops = [(place, view.elements[thing.place].box) for place, thing in enumerate(things) if thing.choosable]
        phrases = [
            Phrase(control.phrase, tuple(place for place, box in stops if box == control.bounds))
            for control in labelled.values()
            if control.phrase
        ]
        yield Scene(app, things, phrases, {place: labelled[box] for place, box in stops if box in labelled})


def refexp_records(bench: Workbench, split: str) -> list[dict[str, Any]]:
    """UIBert's phrases, which people wrote. None if the data folder lacks them."""
    path = bench.data / "public" / f"refexp-{split}.jsonl"
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()] if path.exists() else []


def refexp_scene(record: Mapping[str, Any], encoder: Encoder) -> Scene:
    """The candidates can be chosen; the leaves that are none of them can be mentioned."""
    candidates, leaves = record["candidates"], record["leaves"]
    taken = {candidate["leaf"] for candidate in candidates}
    rows = [*candidates, *(leaf for number, leaf in enumerate(leaves) if number not in taken)]
    nodes = [_node(row, place < len(candidates)) for place, row in enumerate(rows)]
    encoding = encoder.encode(nodes, [])
    things = [
        thing_of(place, node, encoding, _text(row, leaves), place < len(candidates))
        for place, (row, node) in enumerate(zip(rows, nodes, strict=True))
    ]
    things = in_reading_order([thing for thing in things if thing.choosable or thing.text or thing.icons])
    targets = tuple(place for place, thing in enumerate(things) if thing.place == record["target"])
    return Scene(record["package"], things, [Phrase(record["expression"], targets)], {})


def _node(row: Mapping[str, Any], is_candidate: bool) -> Node:
    widget = _RICO_WIDGETS.get(row["class"]) or widget_of(row["class"])
    traits = Trait.STOP | Trait.TAPPABLE if is_candidate else Trait(0)
    if not row["text"] and (is_candidate or widget in IMAGES | TOGGLES):
        traits |= Trait.SUBJECT
    words = id_words(row["resource_id"])[-ID_WORDS:]
    return Node(tuple(row["box"]), (), WIDGET_NUMBERS[widget], int(traits), row["text"], row["description"], words)


def _text(row: Mapping[str, Any], leaves: list[dict[str, Any]]) -> str:
    """Its own or, for a candidate that is a container, that of the leaves in it."""
    left, top, right, bottom = row["box"]
    inner = [
        leaf
        for leaf in leaves
        if left <= (leaf["box"][0] + leaf["box"][2]) / 2 <= right
        and top <= (leaf["box"][1] + leaf["box"][3]) / 2 <= bottom
    ]
    sources = inner if "leaf" in row and row["leaf"] is None else [row]
    return " ".join(dict.fromkeys(words for each in sources for words in (each["text"], each["description"]) if words))
