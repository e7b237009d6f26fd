"""`a11y-assist describe`."""

import sys
from typing import Annotated, Literal

import typer

from a11y_assist.cli import options
from a11y_assist.cli.messages import BAD_INPUT, notify, with_warnings
from a11y_assist.phone.base import Route


def describe(
    paths: options.Paths = None,
    output_format: Annotated[Literal["text", "json"], typer.Option("--format", help="How to print.")] = "text",
    device: options.Device = None,
    dpi: options.Dpi = None,
    capture: options.CaptureRoute = Route.AUTO,
    model: options.ModelFolder = None,
    provider: options.Provider = "auto",
    no_model: options.NoModel = False,
    ocr: options.Ocr = False,
    config: options.ConfigFile = None,
    jobs: options.Jobs = None,
) -> None:
    """List what a screen reader says, with missing labels suggested."""
    from a11y_assist.batch import read_results
    from a11y_assist.gate import load_config
    from a11y_assist.outputs.formats import render
    from a11y_assist.outputs.tally import Tally
    from a11y_assist.outputs.terminal import Line, show
    from a11y_assist.outputs.transcript import transcript
    from a11y_assist.pipeline import Settings

    settings = Settings(
        not no_model, model, provider, ocr, run_rules=False, read_blind=True, config=load_config(config)
    )
    live, tally = sys.stdout.isatty(), Tally()
    read = read_results(
        paths, settings, notify=notify, device=device, route=capture, dpi=dpi, jobs=jobs, progress=not live
    )
    results = map(tally.add, read if live and output_format == "text" else with_warnings(read))
    if output_format == "json":
        sys.stdout.writelines(render("json", results))
    else:
        for result in results:
            show([*transcript(result), Line()])
    if tally.unreadable:
        raise typer.Exit(BAD_INPUT)
