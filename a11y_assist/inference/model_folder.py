"""The files of an exported model, and its record: what it was made with and which heads it has."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from a11y_assist.errors import BadInput
from a11y_assist.inference.guesses import Evidence
from a11y_assist.storage import read_versioned, write_atomically

SHIPPED_MODEL = Path(__file__).parent.parent / "data" / "model"
NETWORK_FILE = "model.onnx"
TOKENIZER_FILE = "tokenizer.json"
HEADS_FOLDER = "heads"
RANKER = "ranker"

_RECORD_FILE = "model.json"
_FORMAT = 2


@dataclass(frozen=True)
class ModelRecord:
    recipe: str
    crop_side: int
    icons: list[str]
    words: list[str]
    stock_labels: list[str]
    calibration: dict[str, float]
    """The logistic weight of each field of `Evidence`."""
    heads: list[str]
    """The networks in `heads/` that belong to this model. One that is listed must be there."""
    known_labels: dict[str, str] = field(default_factory=dict)
    """The ranker's labels, each with its stems."""
    usual_verbs: dict[str, str] = field(default_factory=dict)
    """For each icon class, the word that its labels most often start with."""

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            version, stored = read_versioned(folder / _RECORD_FILE, _FORMAT)
            record = cls(**(_from_format_1(stored, folder) if version == 1 else stored))
            Evidence(**record.calibration)
        except (OSError, ValueError, TypeError, KeyError) as error:
            raise BadInput(
                f"{folder} holds no readable {_RECORD_FILE}. Give --model a folder made by `python -m models train`."
            ) from error
        return record

    def save(self, folder: Path) -> None:
        write_atomically(folder / _RECORD_FILE, json.dumps({"format": _FORMAT, **asdict(self)}).encode() + b"\n")


def _from_format_1(stored: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Converts a record that has no ranker, no list of heads, and its weights in a list."""
    weights = dict(zip(("bias", "uibert", "icon", "open_ended", "copied"), stored["calibration"], strict=True))
    heads = sorted(path.stem for path in (folder / HEADS_FOLDER).glob("*.onnx"))
    return stored | {"calibration": weights | {"unclear": -5.0}, "heads": heads}  # it scaled by 1 - unclear
