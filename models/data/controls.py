"""Files of labelled controls: one JSON object a line."""

import json
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from a11y_assist.errors import BadInput
from a11y_assist.screen import Box


class LabelledControl(NamedTuple):
    screen: str
    bounds: Box
    label: str
    icon: str = ""
    alternates: tuple[str, ...] = ()
    developer: str = ""
    """The app's own description."""
    phrase: str = ""

    @property
    def acceptable(self) -> tuple[str, ...]:
        developer = "" if "_" in self.developer else self.developer  # an id is no label
        return tuple(filter(None, dict.fromkeys((self.label, developer, *self.alternates))))


def read_controls(path: Path) -> dict[str, dict[Box, LabelledControl]]:
    """Reads controls by the capture's name, then by bounds. A missing file means that nothing is labelled."""
    controls: dict[str, dict[Box, LabelledControl]] = defaultdict(dict)
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines() if path.exists() else (), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            row |= {"bounds": Box(*row["bounds"]), "alternates": tuple(row.get("alternates", ()))}
            control = LabelledControl(**row)
        except (ValueError, TypeError, KeyError) as error:
            raise BadInput(f"Line {number} of {path} is no control: it needs screen, bounds and label.") from error
        controls[control.screen][control.bounds] = control
    return controls
