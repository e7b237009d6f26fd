"""Nodes to the network's arrays. Training and inference both use this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from a11y_assist.model.lexicon import END, Lexicon
from a11y_assist.model.nodes import ID_WORDS, NO_CROP, NOT_IN_TREE, Node, Trait

WINDOW_NODES = 96
_WINDOW_MARGIN = 12
VISIBLE_TRAITS = 7
_SUBJECT, _ANSWER = int(Trait.SUBJECT), int(Trait.ANSWER)  # arithmetic on flags is slow


class Kind(IntEnum):
    PAD = 0
    CLS = 1
    SEP = 2
    IMG = 3
    OCR = 4
    VH = 5
    MASK = 6


@dataclass(frozen=True)
class Window:
    """A run of a screen's nodes. It answers for those in `own`; the rest are context."""

    nodes: Sequence[Node]
    own: range
    start: int = 0


def split_into_windows(nodes: Sequence[Node]) -> Iterator[Window]:
    """Attention is quadratic, so a long screen is read in overlapping windows."""
    if len(nodes) <= WINDOW_NODES:
        yield Window(nodes, range(len(nodes)))
        return
    stride = WINDOW_NODES - 2 * _WINDOW_MARGIN
    for first in range(0, len(nodes), stride):
        start, last = max(0, first - _WINDOW_MARGIN), min(len(nodes), first + stride)
        yield Window(nodes[start : last + _WINDOW_MARGIN], range(first - start, last - start), start)


@dataclass(frozen=True)
class Batch:
    arrays: dict[str, NDArray[Any]]
    """Every input of the network but `crops`."""
    crops: list[int]
    """Which stored pictures make up that input."""
    tokens: list[list[tuple[Kind, int]]]
    """For each window and token, its kind and its node (-1 for CLS and SEP)."""
    subjects: list[tuple[int, int]]
    """The window and node that each answer is for."""
    texts: list[list[str]]
    """For each window and token, what pointing at it would copy."""


def make_batch(windows: Sequence[Window], lexicon: Lexicon, read_answers: bool = False) -> Batch:
    """One sequence a window: CLS, IMG..., SEP, OCR..., SEP, VH..., SEP."""
    tokens = [_sequence(window.nodes) for window in windows]
    length = max(map(len, tokens))
    depth = max((len(node.path) for window in windows for node in window.nodes), default=0)
    paths = np.zeros((len(windows), length, depth + 1), np.int64)
    boxes = np.zeros((len(windows), length, 4), np.float32)
    fields = np.zeros((len(windows), length, 8), np.int64)
    strings, crops = {"": 0}, {NO_CROP: 0}

    def string(text: str) -> int:
        return strings.setdefault(text, len(strings))

    texts, subjects, slots, id_rows = [], [], [], []
    for row, (window, sequence) in enumerate(zip(windows, tokens, strict=True)):
        rows, copies = [], []
        for column, (kind, place) in enumerate(sequence):
            text = description = identifier = ""
            widget = traits = crop = 0
            if place >= 0:
                node = window.nodes[place]
                boxes[row, column] = node.box
                paths[row, column, : len(node.path)] = [branch + 1 for branch in node.path]
                if kind is Kind.IMG:
                    crop = crops.setdefault(node.crop, len(crops))
                elif kind is Kind.OCR:
                    text = node.ocr
                else:
                    text, identifier, widget, traits = node.text, " ".join(node.id_words), node.widget + 1, node.traits
                    description = node.description if read_answers or not traits & _ANSWER else ""
            copies.append(text or description)
            words = string(text), string(description), string(identifier)
            rows.append((kind, widget, traits, crop, *words, bool(copies[-1])))
        fields[row, : len(rows)] = rows
        texts.append(copies)
        columns = {token: column for column, token in enumerate(sequence)}  # 0, that of CLS, for a token it lacks
        for place in window.own:
            node = window.nodes[place]
            if node.traits & _SUBJECT:
                subjects.append((row, place))
                picture, view = columns.get((Kind.IMG, place), 0), columns.get((Kind.VH, place), 0)
                slots.append((row, picture, view, crops[node.crop]))
                known = [(string(word), lexicon.number(word, node.id_words) or END) for word in node.id_words]
                id_rows.append(known + [(0, END)] * (ID_WORDS - len(known)))
    sizes = boxes[..., 2:] - boxes[..., :2]
    ids = np.array(id_rows, np.int64).reshape(-1, ID_WORDS, 2)
    arrays = {
        "kinds": fields[..., 0],
        "boxes": np.concatenate((boxes, sizes, sizes.prod(axis=-1, keepdims=True)), axis=-1),
        "paths": paths,
        "widgets": fields[..., 1],
        "traits": (fields[..., 2:3] >> np.arange(VISIBLE_TRAITS) & 1).astype(np.float32),
        "crop_slots": fields[..., 3],
        "strings": fields[..., 4:7],
        "copyable": fields[..., 7],
        "pieces": np.array([lexicon.pieces(text) for text in strings], np.int64),
        "subjects": np.array(slots, np.int64).reshape(-1, 4),
        "id_strings": ids[..., 0],
        "id_words": ids[..., 1],
    }
    return Batch(arrays, list(crops)[1:], tokens, subjects, texts)


def _sequence(nodes: Sequence[Node]) -> list[tuple[Kind, int]]:
    separator = (Kind.SEP, -1)
    return [
        (Kind.CLS, -1),
        *((Kind.IMG, place) for place, node in enumerate(nodes) if node.crop != NO_CROP),
        separator,
        *((Kind.OCR, place) for place, node in enumerate(nodes) if node.ocr),
        separator,
        *((Kind.VH, place) for place, node in enumerate(nodes) if node.widget != NOT_IN_TREE),
        separator,
    ]
