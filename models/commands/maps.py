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
    from a11y_assist.cli.common import notify
    from a11y_assist.inference.predictor import OnnxPredictor
    from a11y_assist.sources.capture import gather_captures
    from models.maps import draw_maps

    captures, unusable = gather_captures(paths)
    for problem in unusable.values():
        notify(problem)
    for path in draw_maps((capture.load() for capture in captures), OnnxPredictor(model, "cpu"), out):
        typer.echo(path)
