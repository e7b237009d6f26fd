"""What the tasks share: the data, the frozen encoder, and where heads are kept."""

from collections.abc import Iterator
from pathlib import Path

from a11y_assist.model.reader import ScreenReader
from a11y_assist.screen import Screen
from a11y_assist.sources import find_captures
from models.data.splits import split_paths


class Workbench:
    def __init__(self, data: Path, model: Path | None, runs: Path) -> None:
        """Heads that testers use go beside the model, as ONNX. Baselines and the other heads go in `runs`."""
        self.data, self.runs = data, runs
        self.reader = ScreenReader(model, "cpu")
        self.encoder = self.reader.encoder

    def screens(self, split: str) -> Iterator[Screen]:
        """One at a time, as the pictures of a split do not fit in memory."""
        return (capture.load() for path in split_paths(self.data, split) for capture in find_captures(path))
