"""Writes the demo recording. Needs resvg-py and the Roboto font."""

import json
from pathlib import Path

from device.demo.canvas import DPI, Canvas
from device.demo.screens import SCREENS
from device.demo.widgets import page


def draw_demo(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, describe in enumerate(SCREENS, 1):
        canvas = Canvas()
        with page(canvas):
            describe(canvas)
        stem = folder / f"{number:02}-{describe.__name__.replace('_', '-')}"
        stem.with_suffix(".xml").write_text(canvas.xml(), encoding="utf-8")
        canvas.picture().save(stem.with_suffix(".png"), optimize=True)
    (folder / "recording.json").write_text(json.dumps({"format": 1, "dpi": DPI}) + "\n", encoding="utf-8")
