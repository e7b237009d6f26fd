"""Screens with the phrases that were written about them."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from a11y_assist.find.candidates import Candidate, candidate_of, candidates_on, in_row_order
from a11y_assist.inference.encoder import Encoder
from a11y_assist.inference.inputs import ID_WORDS, WIDGET_NUMBERS, Node, Trait
from a11y_assist.language.words import id_words
from a11y_assist.screen import Widget
from a11y_assist.screen.element import IMAGES, TOGGLES, widget_of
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
    """Indices among the candidates. Several if it is ambiguous; none if it means nothing that can be chosen."""


class Scene(NamedTuple):
    app: str
    candidates: list[Candidate]
    phrases: list[Phrase]
    controls: Mapping[int, LabelledControl]
    """By index among the candidates."""


def screen_scenes(bench: Workbench, split: str, blanked: float) -> Iterator[Scene]:
    for app, screen, labelled in labelled_screens(bench.data, split, blanked):
        inputs, _ = encoded = bench.encoder.complete(bench.predictor.encode(screen))
        candidates = candidates_on(screen, encoded, {})
        stops = [
            (index, inputs.elements[candidate.node_index].box)
            for index, candidate in enumerate(candidates)
            if candidate.choosable
        ]
        phrases = [
            Phrase(control.phrase, tuple(index for index, box in stops if box == control.bounds))
            for control in labelled.values()
            if control.phrase
        ]
        yield Scene(app, candidates, phrases, {index: labelled[box] for index, box in stops if box in labelled})


def refexp_records(bench: Workbench, split: str) -> list[dict[str, Any]]:
    """Reads UIBert's phrases, which people wrote. There are none if the data folder lacks them."""
    path = bench.data / "public" / f"refexp-{split}.jsonl"
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()] if path.exists() else []


def refexp_scene(record: Mapping[str, Any], encoder: Encoder) -> Scene:
    """Builds a scene in which the record's candidates can be chosen, and its other leaves mentioned."""
    offered, leaves = record["candidates"], record["leaves"]
    taken = {candidate["leaf"] for candidate in offered}
    rows = [*offered, *(leaf for number, leaf in enumerate(leaves) if number not in taken)]
    nodes = [_node(row, index < len(offered)) for index, row in enumerate(rows)]
    encoding = encoder.encode(nodes, [])
    candidates = [
        candidate_of(index, node, encoding, _text(row, leaves), index < len(offered))
        for index, (row, node) in enumerate(zip(rows, nodes, strict=True))
    ]
    candidates = in_row_order([thing for thing in candidates if thing.choosable or thing.text or thing.icons])
    targets = tuple(index for index, each in enumerate(candidates) if each.node_index == record["target"])
    return Scene(record["package"], candidates, [Phrase(record["expression"], targets)], {})


def _node(row: Mapping[str, Any], is_candidate: bool) -> Node:
    widget = _RICO_WIDGETS.get(row["class"]) or widget_of(row["class"])
    traits = Trait.STOP | Trait.TAPPABLE if is_candidate else Trait(0)
    if not row["text"] and (is_candidate or widget in IMAGES | TOGGLES):
        traits |= Trait.SUBJECT
    words = id_words(row["resource_id"])[-ID_WORDS:]
    return Node(tuple(row["box"]), (), WIDGET_NUMBERS[widget], int(traits), row["text"], row["description"], words)


def _text(row: Mapping[str, Any], leaves: list[dict[str, Any]]) -> str:
    """Returns a row's own text or, for a candidate that is a container, that of the leaves in it."""
    left, top, right, bottom = row["box"]
    inner = [
        leaf
        for leaf in leaves
        if left <= (leaf["box"][0] + leaf["box"][2]) / 2 <= right
        and top <= (leaf["box"][1] + leaf["box"][3]) / 2 <= bottom
    ]
    sources = inner if "leaf" in row and row["leaf"] is None else [row]
    return " ".join(dict.fromkeys(words for each in sources for words in (each["text"], each["description"]) if words))
