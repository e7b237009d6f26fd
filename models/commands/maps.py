"""`map`."""

from pathlib import Path
from typing import Annotated

import typer

from models.commands.options import ModelFolder


def draw(
    paths: Annotated[list[Path] | None, typer.Argument(help="Captures, or folders or zips. Default: the demo.")] = None,
    model: ModelFolder = None,
    out: Annotated[Path, typer.Option(help="The folder for screens.png and icons.png.")] = Path("runs", "maps"),
) -> None:
    """Draw t-SNE maps of the embeddings of screens and of icons."""
    from a11y_assist.batch.screens import read_screens
    from a11y_assist.cli.messages import notify
    from a11y_assist.model.reader import ScreenReader
    from models.maps import draw_maps

    for path in draw_maps(read_screens(paths, None, notify), ScreenReader(model, "cpu"), out):
        typer.echo(path)
