"""Loads a model folder, and runs its UIBert encoder over a screen's nodes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from a11y_assist.errors import BadInput
from a11y_assist.inference.candidates import KnownLabels
from a11y_assist.inference.features import Batch, Chunk, Kind, Lexicon, make_batch, split_into_chunks
from a11y_assist.inference.guesses import Evidence, Guess, choose, read_opinions
from a11y_assist.inference.inputs import ModelInput, Node, Trait
from a11y_assist.inference.model_folder import (
    HEADS_FOLDER,
    NETWORK_FILE,
    RANKER,
    SHIPPED_MODEL,
    TOKENIZER_FILE,
    ModelRecord,
)
from a11y_assist.inference.ranker import Ranker
from a11y_assist.onnx_session import Network
from a11y_assist.results import Embedded, Embeddings, Vector
from a11y_assist.screen import Screen

_CHUNKS_PER_BATCH = 4


@dataclass(frozen=True)
class Encoding:
    """The encoder's outputs, keyed by a node's index in the list that was encoded."""

    guesses: dict[int, Guess]
    glyphs: dict[int, Vector]
    """The image encoder's view of a crop, before fusion."""
    fused: dict[tuple[Kind, int], Vector]
    unfused: dict[tuple[Kind, int], Vector]
    """The same tokens as they enter the fusion transformer."""
    summaries: list[Vector]
    """Each chunk's CLS output."""


class EncodedScreen(NamedTuple):
    inputs: ModelInput
    encoding: Encoding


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
        self._heads: dict[str, Network] = {}
        self._calibration = Evidence(**self.record.calibration)
        known = KnownLabels(
            list(self.record.known_labels), list(self.record.known_labels.values()), self.record.usual_verbs
        )
        self._ranker = Ranker(head, known, self.lexicon) if (head := self.head(RANKER)) else None

    def head_path(self, name: str) -> Path:
        return self.folder / HEADS_FOLDER / f"{name}.onnx"

    def head(self, name: str) -> Network | None:
        """Loads a head when first needed, on the CPU as it is small. Returns None if this model lacks it."""
        if name in self.record.heads and name not in self._heads:
            self._heads[name] = Network(self.head_path(name), "cpu")
        return self._heads.get(name)

    def add_head(self, name: str) -> None:
        """Lists a head that has just been written to the model's folder."""
        self._heads.pop(name, None)
        self.record = replace(self.record, heads=sorted({*self.record.heads, name}))
        self.record.save(self.folder)

    def encode(
        self, nodes: Sequence[Node], crops: Sequence[NDArray[np.uint8]], only_subjects: bool = False
    ) -> Encoding:
        """Encodes the nodes. With `only_subjects`, chunks that hold nothing to name are passed over."""
        chunks = [
            chunk
            for chunk in split_into_chunks(nodes)
            if not only_subjects or any(chunk.nodes[index].traits & Trait.SUBJECT for index in chunk.own)
        ]
        encoding = Encoding({}, {}, {}, {}, [])
        for first in range(0, len(chunks), _CHUNKS_PER_BATCH):
            self._encode_batch(chunks[first : first + _CHUNKS_PER_BATCH], crops, encoding)
        return encoding

    def complete(self, screen: EncodedScreen) -> EncodedScreen:
        """Adds to the screen's encoding the chunks that `only_subjects` passed over."""
        for chunk in split_into_chunks(screen.inputs.ltr_nodes):
            if chunk.own and (Kind.VH, chunk.start + chunk.own[0]) not in screen.encoding.fused:
                self._encode_batch([chunk], screen.inputs.crops, screen.encoding)
        return screen

    def _encode_batch(self, chunks: Sequence[Chunk], crops: Sequence[NDArray[np.uint8]], into: Encoding) -> None:
        batch = make_batch(chunks, self.lexicon)
        outputs = self.network(network_inputs(batch, crops, self.record.crop_side))
        opinions = read_opinions(outputs, batch, chunks, self.lexicon, self.record.icons, self._ranker)
        for (row, index), opinion in zip(batch.subjects, opinions, strict=True):
            into.guesses[chunks[row].start + index] = choose(opinion, self._calibration)
        for row, chunk in enumerate(chunks):
            into.summaries.append(outputs["fused"][row, 0])
            for column, (kind, index) in enumerate(batch.tokens[row]):
                if index in chunk.own:
                    into.fused[kind, chunk.start + index] = outputs["fused"][row, column]
                    into.unfused[kind, chunk.start + index] = outputs["unfused"][row, column]
                    if kind is Kind.IMG:
                        slot = batch.arrays["crop_slots"][row, column]
                        into.glyphs[chunk.start + index] = outputs["glyphs"][slot - 1]


def network_inputs(batch: Batch, crops: Sequence[NDArray[np.uint8]], side: int) -> dict[str, NDArray[Any]]:
    """Adds the pictures to a batch. The network takes no empty array, so one that would be gets a row of zeros."""
    pixels = np.array([crops[index] for index in batch.crops], np.uint8).reshape(-1, side, side, 3)
    arrays = {**batch.arrays, "crops": pixels}
    return {name: rows if len(rows) else np.zeros((1, *rows.shape[1:]), rows.dtype) for name, rows in arrays.items()}


def node_token(encoding: Encoding, index: int, fused: bool = True) -> Vector:
    """Returns the sum of a node's IMG and VH tokens, of which it may lack one."""
    tokens = encoding.fused if fused else encoding.unfused
    own = [tokens[kind, index] for kind in (Kind.IMG, Kind.VH) if (kind, index) in tokens]
    return np.asarray(np.sum(own, axis=0))


def unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """Scales each row to length 1. A row of zeros stays so."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-9), np.float32)


def embed(screen: Screen, encoded: EncodedScreen, encoder: Encoder) -> Embeddings:
    """Returns the vectors of a completely encoded screen and of its stops."""
    inputs, encoding = encoded
    indices = {element: index for index, element in enumerate(inputs.elements)}
    elements = (
        Embedded(
            bounds=stop.box,
            label=stop.label,
            resource_id=stop.element.resource_id,
            vector=unit(node_token(encoding, index)),
            glyph=unit(encoding.glyphs[index]) if index in encoding.glyphs else None,
            icon=encoding.guesses[index].icon if index in encoding.glyphs else None,
        )
        for stop in screen.stops
        if (index := indices.get(stop.element)) is not None
    )
    summaries = encoding.summaries or encoder.encode([], []).summaries
    whole = unit(np.mean([*summaries, *encoding.fused.values()], axis=0))
    return Embeddings(screen.source, screen.package, whole, tuple(elements))
