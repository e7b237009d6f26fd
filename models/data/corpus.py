"""Everything that training reads, prepared once and kept in a folder."""

import io
import json
import lzma
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from tokenizers import Tokenizer

from a11y_assist.errors import BadInput
from a11y_assist.inference.features import Lexicon
from a11y_assist.inference.inputs import Node
from a11y_assist.storage import require_format, write_atomically
from models.data.examples import Example, Glyph, Target

CORPUS_FILE = "corpus.npz"
_FORMAT = 2


@dataclass(frozen=True)
class Corpus:
    """A node's crop is an index in `pictures` or, counting on from their end, in `masks`."""

    train: list[Example]
    written: list[dict[str, str]]
    """The rows of the table of made-up controls."""
    pictures: NDArray[np.uint8]
    picture_icons: list[str]
    """Empty where unknown."""
    lines: list[tuple[str, int]]
    """Words, and the picture of them."""
    masks: NDArray[np.uint8]
    glyphs: list[Glyph]
    tokenizer: str
    words: list[str]
    stock_labels: list[str]
    piece_vectors: NDArray[np.float16]

    def lexicon(self) -> Lexicon:
        return Lexicon(Tokenizer.from_str(self.tokenizer), self.words, self.stock_labels)

    def save(self, folder: Path) -> None:
        text = {name: value for name, value in vars(self).items() if not isinstance(value, np.ndarray)}
        encoded = [_webp(picture) for picture in self.pictures]
        file = io.BytesIO()
        np.savez(
            file,
            text=_squeezed(json.dumps({"format": _FORMAT, "mask_side": self.masks.shape[1], **text}).encode()),
            masks=_squeezed(self.masks.tobytes()),
            pictures=np.frombuffer(b"".join(encoded), np.uint8),
            picture_ends=np.cumsum([len(picture) for picture in encoded]),
            piece_vectors=self.piece_vectors,
        )
        write_atomically(folder / CORPUS_FILE, file.getvalue())

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / CORPUS_FILE) as stored:
            text = json.loads(lzma.decompress(stored["text"]))
            require_format(text["format"], _FORMAT, folder / CORPUS_FILE)
            if text["format"] < _FORMAT:
                raise BadInput(
                    f"The corpus in {folder} lacks what the ranker learns from. Run `python -m models prepare`."
                )
            encoded = np.split(stored["pictures"], stored["picture_ends"][:-1])
            masks = np.frombuffer(bytearray(lzma.decompress(stored["masks"])), np.uint8)
            return cls(
                train=[_example(*example) for example in text["train"]],
                written=text["written"],
                pictures=np.array([Image.open(io.BytesIO(picture.tobytes()), formats=["WEBP"]) for picture in encoded]),
                picture_icons=text["picture_icons"],
                lines=[(words, picture) for words, picture in text["lines"]],
                masks=masks.reshape(-1, text["mask_side"], text["mask_side"]),
                glyphs=[Glyph(*_tuples(glyph)) for glyph in text["glyphs"]],
                tokenizer=text["tokenizer"],
                words=text["words"],
                stock_labels=text["stock_labels"],
                piece_vectors=stored["piece_vectors"],
            )


def _squeezed(data: bytes) -> NDArray[np.uint8]:
    return np.frombuffer(lzma.compress(data), np.uint8)


def _webp(picture: NDArray[np.uint8]) -> bytes:
    file = io.BytesIO()
    Image.fromarray(picture).save(file, "WEBP", quality=95)
    return file.getvalue()


def _tuples(values: list[Any]) -> list[Any]:
    return [tuple(value) if isinstance(value, list) else value for value in values]


def _example(app: str, nodes: list[list[Any]], targets: dict[str, list[Any]]) -> Example:
    indices = {int(index): Target(*_tuples(target)) for index, target in targets.items()}
    return Example(app, [Node(*_tuples(node)) for node in nodes], indices)
