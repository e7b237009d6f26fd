"""`layout`."""

import io
from pathlib import Path
from typing import Annotated

import typer

from a11y_assist.errors import BadInput
from a11y_assist.storage import write_atomically
from models.commands.options import HEAD_RUNS, HeadRuns


def layout(
    capture: Annotated[Path | None, typer.Argument(help="A screen to complete. Default: sample whole layouts.")] = None,
    keep: Annotated[int, typer.Option(min=0, help="How many of the screen's blocks to start from.")] = 5,
    count: Annotated[int, typer.Option(min=1, max=120, help="How many layouts to draw.")] = 11,
    temperature: Annotated[float | None, typer.Option(min=0.05, max=5, help="Higher is wilder. Default: 0.7.")] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32)] = 0,
    output: Annotated[Path, typer.Option("--output", "-o", help="A PNG file.")] = Path("runs", "layout.png"),
    runs: HeadRuns = HEAD_RUNS,
) -> None:
    """Sample layouts, or complete a screen's, and draw them. Train first, with `heads --task layout`."""
    from a11y_assist.sources import find_captures
    from models.tasks.layout import TEMPERATURE, load_writer
    from models.tasks.layout.drawing import draw_layouts
    from models.tasks.layout.layouts import layout_of
    from models.tasks.layout.network import complete

    if output.suffix.lower() != ".png" or output.with_suffix(".xml").exists():
        raise BadInput(f"Cannot draw to {output}. Give -o a name that ends in .png and is no capture's screenshot.")
    writer, real = load_writer(runs), []
    if capture:
        found = find_captures(capture)
        if len(found) > 1:
            raise BadInput(f"{capture} holds {len(found)} screens. Give one dump.")
        if not (real := layout_of(found[0].load())):
            raise BadInput(f"{capture} is on its side or shows no views, so it has no layout to complete.")
    start = real[:keep]
    layouts = complete(writer, start, count, seed, temperature or TEMPERATURE)
    picture = io.BytesIO()
    draw_layouts([real, *layouts] if real else layouts, given=len(start)).save(picture, "PNG")
    write_atomically(output, picture.getvalue())
    typer.echo(f"Drew {output}{'. The first is the real screen, and solid blocks were given' if real else ''}.")
