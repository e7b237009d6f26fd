"""What the tasks share: the data, the frozen encoder, and where heads are kept."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from a11y_assist.inference.predictor import OnnxPredictor
from a11y_assist.screen import Screen
from a11y_assist.sources import Capture, find_captures
from models.data.splits import split_paths


class Workbench:
    def __init__(self, data: Path, model: Path | None, runs: Path) -> None:
        """Heads that testers use go beside the model, as ONNX. Baselines and the other heads go in `runs`."""
        self.data, self.runs = data, runs
        self.predictor = OnnxPredictor(model, "cpu")
        self.encoder = self.predictor.encoder

    def screens(self, split: str) -> Iterator[Screen]:
        """Yields a split's screens one at a time, as their pictures do not fit in memory."""
        return (capture.load() for capture in self._captures(split))

    def trees(self, split: str) -> Iterator[Screen]:
        """Yields a split's screens without their pictures, which take most of the time."""
        return (replace(capture, screenshot=None).load() for capture in self._captures(split))

    def _captures(self, split: str) -> Iterator[Capture]:
        return (capture for path in split_paths(self.data, split) for capture in find_captures(path))
