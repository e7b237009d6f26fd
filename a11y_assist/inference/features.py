"""Turns nodes into the network's arrays. Training and inference both use this."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from a11y_assist.inference.inputs import ID_WORDS, NO_CROP, NOT_IN_TREE, Node, Trait

END = 0
PIECES = 12

CHUNK_NODES = 96
_CHUNK_MARGIN = 12
VISIBLE_TRAITS = 7
_SUBJECT, _ANSWER = int(Trait.SUBJECT), int(Trait.ANSWER)  # arithmetic on flags is slow


def label_words(label: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:['’-][^\W_]+)*", label)


def comparable(label: str) -> str:
    return " ".join(label_words(label.lower())) or label


class Lexicon:
    def __init__(self, tokenizer: Tokenizer, words: Sequence[str], stock_labels: Sequence[str]) -> None:
        """Takes the words that the decoder can write, of which the first ends a label, and the common labels."""
        self.stock_labels = stock_labels
        self.stock_numbers = {comparable(label): number for number, label in enumerate(stock_labels)}
        self.tokenizer = tokenizer
        self.words = words
        self.numbers = {word.lower(): number for number, word in enumerate(words)}
        self.pieces = lru_cache(maxsize=8192)(self._pieces)

    def _pieces(self, text: str) -> list[int]:
        """Returns a text's word pieces, padded with zeros."""
        pieces: list[int] = self.tokenizer.encode(text, add_special_tokens=False).ids[:PIECES]
        return pieces + [0] * (PIECES - len(pieces))

    def number(self, word: str, id_words: Sequence[str]) -> int | None:
        """Returns a word's number. Words that can only be copied from the id are numbered after the lexicon's."""
        if word in self.numbers:
            return self.numbers[word]
        return len(self.words) + id_words.index(word) if word in id_words else None

    def is_grounded(self, label: str, id_words: Sequence[str]) -> bool:
        """Tells whether a label is a stock label, the id's own words, or the one and then the other."""
        words = comparable(label).split()
        while words and " ".join(words) not in self.stock_numbers and words[-1] in id_words:
            words.pop()
        return not words or " ".join(words) in self.stock_numbers

    def spell(self, numbers: Sequence[int], id_words: Sequence[str]) -> str:
        words = []
        for number in numbers:
            if number == END:
                break
            words.append(self.words[number] if number < len(self.words) else id_words[number - len(self.words)])
        label = " ".join(dict.fromkeys(words))
        return label[:1].upper() + label[1:]


class Kind(IntEnum):
    PAD = 0
    CLS = 1
    SEP = 2
    IMG = 3
    OCR = 4
    VH = 5
    MASK = 6


@dataclass(frozen=True)
class Chunk:
    """A run of a screen's nodes. It answers for those in `own`; the rest are context."""

    nodes: Sequence[Node]
    own: range
    start: int = 0


def split_into_chunks(nodes: Sequence[Node]) -> Iterator[Chunk]:
    """Splits a long screen into overlapping chunks, since attention is quadratic."""
    if len(nodes) <= CHUNK_NODES:
        yield Chunk(nodes, range(len(nodes)))
        return
    stride = CHUNK_NODES - 2 * _CHUNK_MARGIN
    for first in range(0, len(nodes), stride):
        start, last = max(0, first - _CHUNK_MARGIN), min(len(nodes), first + stride)
        yield Chunk(nodes[start : last + _CHUNK_MARGIN], range(first - start, last - start), start)


@dataclass(frozen=True)
class Batch:
    arrays: dict[str, NDArray[Any]]
    """Every input of the network but `crops`."""
    crops: list[int]
    """Which stored pictures make up that input."""
    tokens: list[list[tuple[Kind, int]]]
    """For each chunk and token, its kind and its node (-1 for CLS and SEP)."""
    subjects: list[tuple[int, int]]
    """The chunk and node that each answer is for."""
    texts: list[list[str]]
    """For each chunk and token, what pointing at it would copy."""


def make_batch(chunks: Sequence[Chunk], lexicon: Lexicon, read_answers: bool = False) -> Batch:
    """Builds one sequence for each chunk: CLS, IMG..., SEP, OCR..., SEP, VH..., SEP."""
    tokens = [_sequence(chunk.nodes) for chunk in chunks]
    length = max(map(len, tokens))
    depth = max((len(node.path) for chunk in chunks for node in chunk.nodes), default=0)
    paths = np.zeros((len(chunks), length, depth + 1), np.int64)
    boxes = np.zeros((len(chunks), length, 4), np.float32)
    fields = np.zeros((len(chunks), length, 8), np.int64)
    strings, crops = {"": 0}, {NO_CROP: 0}

    def string(text: str) -> int:
        return strings.setdefault(text, len(strings))

    texts, subjects, slots, id_rows = [], [], [], []
    for row, (chunk, sequence) in enumerate(zip(chunks, tokens, strict=True)):
        rows, copies = [], []
        for column, (kind, index) in enumerate(sequence):
            text = description = identifier = ""
            widget = traits = crop = 0
            if index >= 0:
                node = chunk.nodes[index]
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
        for index in chunk.own:
            node = chunk.nodes[index]
            if node.traits & _SUBJECT:
                subjects.append((row, index))
                picture, inputs = columns.get((Kind.IMG, index), 0), columns.get((Kind.VH, index), 0)
                slots.append((row, picture, inputs, crops[node.crop]))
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
        *((Kind.IMG, index) for index, node in enumerate(nodes) if node.crop != NO_CROP),
        separator,
        *((Kind.OCR, index) for index, node in enumerate(nodes) if node.ocr),
        separator,
        *((Kind.VH, index) for index, node in enumerate(nodes) if node.widget != NOT_IN_TREE),
        separator,
    ]
