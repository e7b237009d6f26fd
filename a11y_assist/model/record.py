"""What goes with a set of weights. Training writes it and inference reads it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from a11y_assist.errors import BadInput
from a11y_assist.storage import require_format, write_atomically

SHIPPED_MODEL = Path(__file__).parent.parent / "data" / "model"
NETWORK_FILE = "model.onnx"
TOKENIZER_FILE = "tokenizer.json"
HEADS_FOLDER = "heads"
UNCLEAR = "unclear"
"""The icon head's class for blanks, fragments and whole panes. It is never given as an icon."""
_RECORD_FILE = "model.json"
_FORMAT = 1


@dataclass(frozen=True)
class ModelRecord:
    recipe: str
    crop_side: int
    icons: list[str]
    words: list[str]
    stock_labels: list[str]
    calibration: list[float]
    """The logistic weights of `Guess.evidence`."""

    @classmethod
    def load(cls, folder: Path) -> Self:
        path = folder / _RECORD_FILE
        try:
            stored = dict(json.loads(path.read_bytes()))
            require_format(stored.pop("format", None), _FORMAT, path)
            return cls(**stored)
        except (OSError, ValueError, TypeError) as error:
            raise BadInput(
                f"{folder} holds no readable {_RECORD_FILE}. Give --model a folder made by `python -m models train`."
            ) from error

    def save(self, folder: Path) -> None:
        write_atomically(folder / _RECORD_FILE, json.dumps({"format": _FORMAT, **asdict(self)}).encode() + b"\n")
