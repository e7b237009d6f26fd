"""Runs UIBert over a screen's nodes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from a11y_assist.errors import BadInput
from a11y_assist.model.features import Batch, Kind, Window, make_batch, split_into_windows
from a11y_assist.model.guesses import Guess, read_guesses
from a11y_assist.model.lexicon import Lexicon
from a11y_assist.model.nodes import Node, Trait
from a11y_assist.model.record import HEADS_FOLDER, NETWORK_FILE, SHIPPED_MODEL, TOKENIZER_FILE, ModelRecord
from a11y_assist.model.session import Network

Vector = NDArray[np.float32]
_WINDOWS_A_BATCH = 4


@dataclass(frozen=True)
class Encoding:
    """Keyed by a node's place in the list that was encoded."""

    guesses: dict[int, Guess]
    glyphs: dict[int, Vector]
    """The image encoder's view of a crop, before fusion."""
    fused: dict[tuple[Kind, int], Vector]
    unfused: dict[tuple[Kind, int], Vector]
    """The same tokens as they enter the fusion transformer."""
    summaries: list[Vector]
    """Each window's CLS output."""


class Encoder:
    def __init__(self, folder: Path | None = None, provider: str = "auto") -> None:
        self.folder = folder or SHIPPED_MODEL
        self.record = ModelRecord.load(self.folder)
        self.network = Network(self.folder / NETWORK_FILE, provider)
        try:
            tokenizer = Tokenizer.from_file(str(self.folder / TOKENIZER_FILE))
        except Exception as error:  # tokenizers raises plain Exception
            raise BadInput(f"{self.folder} holds no readable {TOKENIZER_FILE}. Reinstall, or check --model.") from error
        self.lexicon = Lexicon(tokenizer, self.record.words, self.record.stock_labels)
        self._heads: dict[str, Network | None] = {}

    def head_path(self, name: str) -> Path:
        return self.folder / HEADS_FOLDER / f"{name}.onnx"

    def head(self, name: str) -> Network | None:
        """Loaded when first needed; None if this model has no such head. Heads are too small to gain from a GPU."""
        if name not in self._heads:
            self._heads[name] = Network(self.head_path(name), "cpu") if self.head_path(name).exists() else None
        return self._heads[name]

    def encode(
        self, nodes: Sequence[Node], crops: Sequence[NDArray[np.uint8]], only_subjects: bool = False
    ) -> Encoding:
        """With `only_subjects`, windows that hold nothing to name are passed over."""
        windows = [
            window
            for window in split_into_windows(nodes)
            if not only_subjects or any(window.nodes[place].traits & Trait.SUBJECT for place in window.own)
        ]
        encoding = Encoding({}, {}, {}, {}, [])
        for first in range(0, len(windows), _WINDOWS_A_BATCH):
            self._encode_batch(windows[first : first + _WINDOWS_A_BATCH], crops, encoding)
        return encoding

    def complete(self, nodes: Sequence[Node], crops: Sequence[NDArray[np.uint8]], encoding: Encoding) -> Encoding:
        """Adds to `encoding` the windows that `only_subjects` passed over."""
        for window in split_into_windows(nodes):
            if window.own and (Kind.VH, window.start + window.own[0]) not in encoding.fused:
                self._encode_batch([window], crops, encoding)
        return encoding

    def _encode_batch(self, windows: Sequence[Window], crops: Sequence[NDArray[np.uint8]], into: Encoding) -> None:
        batch = make_batch(windows, self.lexicon)
        outputs = self.network(network_inputs(batch, crops, self.record.crop_side))
        guesses = read_guesses(outputs, batch, windows, self.lexicon, self.record.icons)
        for (row, place), guess in zip(batch.subjects, guesses, strict=True):
            into.guesses[windows[row].start + place] = guess
        for row, window in enumerate(windows):
            into.summaries.append(outputs["fused"][row, 0])
            for column, (kind, place) in enumerate(batch.tokens[row]):
                if place in window.own:
                    into.fused[kind, window.start + place] = outputs["fused"][row, column]
                    into.unfused[kind, window.start + place] = outputs["unfused"][row, column]
                    if kind is Kind.IMG:
                        slot = batch.arrays["crop_slots"][row, column]
                        into.glyphs[window.start + place] = outputs["glyphs"][slot - 1]


def network_inputs(batch: Batch, crops: Sequence[NDArray[np.uint8]], side: int) -> dict[str, NDArray[Any]]:
    """The batch with its pictures. The network takes no empty array, so one that would be gets a row of zeros."""
    pixels = np.array([crops[place] for place in batch.crops], np.uint8).reshape(-1, side, side, 3)
    arrays = {**batch.arrays, "crops": pixels}
    return {name: rows if len(rows) else np.zeros((1, *rows.shape[1:]), rows.dtype) for name, rows in arrays.items()}
