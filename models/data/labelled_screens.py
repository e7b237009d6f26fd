"""The screens of a split that have labelled controls."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from a11y_assist.screen import Box, Screen
from a11y_assist.sources import find_captures
from models.data.controls import LabelledControl, read_controls
from models.data.splits import split_paths


class LabelledScreen(NamedTuple):
    app: str
    screen: Screen
    controls: dict[Box, LabelledControl]


def app_of(capture_name: str) -> str:
    """Captures are named PACKAGE_NN."""
    return capture_name.rpartition("_")[0]


def labelled_screens(data: Path, split: str, blanked: float = 1.0) -> Iterator[LabelledScreen]:
    """Yields each labelled screen. In the `blanked` share of the apps, its controls' descriptions are removed."""
    controls = read_controls(data / f"controls-{split}.jsonl")
    given: dict[str, set[str]] = defaultdict(set)
    for name, labelled in controls.items():
        given[app_of(name)].update(control.developer for control in labelled.values())
    hidden = {app: given[app] for number, app in enumerate(sorted(given)) if number % 10 < 10 * blanked}
    for capture in (capture for path in split_paths(data, split) for capture in find_captures(path)):
        if (name := Path(capture.source).stem) in controls:
            screen = capture.load()
            for element in screen.elements:  # nothing has read the screen yet, so it may still be edited
                if element.description.strip() in hidden.get(app_of(name), ()):
                    element.description = ""
            yield LabelledScreen(app_of(name), screen, controls[name])
