"""Scores the suggestions of an exported model on a split, through the pipeline that users run."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from a11y_assist.inference.predictor import OnnxPredictor
from a11y_assist.results import Suggestion
from a11y_assist.sources import find_captures
from models.data.controls import LabelledControl, read_controls
from models.data.examples import Target
from models.data.splits import split_paths


class Scored(NamedTuple):
    app: str
    control: LabelledControl
    suggestion: Suggestion | None

    @property
    def answer(self) -> tuple[Target, Suggestion | None]:
        return Target(self.control.icon, self.control.acceptable), self.suggestion


def score_labels(predictor: OnnxPredictor, data: Path, split: str, ids: bool) -> Iterator[Scored]:
    """Scores a split's controls, with their developers' descriptions blanked on every screen of the app."""
    controls = read_controls(data / f"controls-{split}.jsonl")
    captures = (capture for path in split_paths(data, split) for capture in find_captures(path))
    screens = [(name, capture.load()) for capture in captures if (name := Path(capture.source).stem) in controls]
    given: dict[str, set[str]] = defaultdict(set)
    for name, screen in screens:
        given[screen.package].update(control.developer for control in controls[name].values())
    for name, screen in screens:
        for element in screen.elements:  # nothing has read the screen yet, so it may still be edited
            element.description = "" if element.description.strip() in given[screen.package] else element.description
            element.resource_id = element.resource_id if ids else ""
        suggestions = predictor.predict(screen).suggestions
        nameless = {stop.box: suggestions.get(stop.element) for stop in screen.stops if not stop.label}
        yield from (Scored(screen.package, control, nameless.get(box)) for box, control in controls[name].items())
