"""Writes the demo recording and the demo app. Needs resvg-py and the Roboto font."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from a11y_assist.adb.player import GRAPH_FILE, GRAPH_FORMAT
from a11y_assist.sources.dump import parse_dump
from device.demo import app
from device.demo.canvas import DPI, Canvas
from device.demo.screens import SCREENS
from device.demo.widgets import PACKAGE, page


def draw_demo(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, describe in enumerate(SCREENS, 1):
        canvas = Canvas()
        with page(canvas):
            describe(canvas)
        _save(canvas, folder / f"{number:02}-{describe.__name__.replace('_', '-')}")
    _write_recording_file(folder)


def draw_app(folder: Path, recording: Path) -> None:
    """Writes the screens that only `explore` finds, and the graph that joins them to those of the recording."""
    folder.mkdir(parents=True, exist_ok=True)
    drawings: dict[str, Callable[[Canvas], None]] = {it.__name__.replace("_", "-"): it for it in app.SCREENS}
    for varied, settings in app.VARIANTS.items():
        drawings |= {f"{varied.__name__}@{it}": partial(varied, setting=it) for it in settings}
    for name, describe in drawings.items():
        describe(canvas := Canvas())
        _save(canvas, folder / name)
    _write_recording_file(folder)

    def bounds(screen: str, control: str) -> list[list[int]]:
        dump = next(file for each in (folder, recording) if (file := each / f"{screen}.xml").exists())
        elements = (element for window in parse_dump(dump.read_bytes()) for element in window.walk())
        named = (it for it in elements if control in (it.id_name, it.description, it.text))
        return [
            list(next(it for it in (each, *each.ancestors()) if it.clickable or it.scrollable).box) for each in named
        ]

    edges: list[dict[str, object]] = []
    for screen, (back, links) in app.LINKS.items():
        edges.append({"from": screen, "key": "BACK", "to": back})
        for control, to in links.items():
            edges += ({"from": screen, "tap": box, "to": to} for box in bounds(screen, control))
        for control, harm in app.HARMS.get(screen, {}).items():
            edges += ({"from": screen, "tap": box, "to": screen, "harm": harm} for box in bounds(screen, control))
    edges += ({"from": it, "scroll": bounds(it, name)[0], "to": to} for it, (name, to) in app.SCROLLS.items())
    traps = {screen: bounds(screen, control)[0] for screen, control in app.TRAPS.items()}
    head = {"format": GRAPH_FORMAT, "package": PACKAGE, "start": app.SHOP, "include": ["../demo"], "traps": traps}
    lines = ",\n".join(map(json.dumps, edges))
    (folder / GRAPH_FILE).write_text(f'{json.dumps(head)[:-1]}, "edges": [\n{lines}\n]}}\n', encoding="utf-8")


def _save(canvas: Canvas, stem: Path) -> None:
    stem.with_suffix(".xml").write_text(canvas.xml(), encoding="utf-8")
    canvas.picture().save(stem.with_suffix(".png"), optimize=True)


def _write_recording_file(folder: Path) -> None:
    (folder / "recording.json").write_text(json.dumps({"format": 1, "dpi": DPI}) + "\n", encoding="utf-8")
