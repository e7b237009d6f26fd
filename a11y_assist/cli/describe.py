"""`a11y-assist describe`."""

import sys
from typing import Annotated, Literal

import typer

from a11y_assist.cli import options
from a11y_assist.cli.common import BAD_INPUT, PipelineOptions, Source, with_warnings


def describe(
    screens: Source,
    labelling: PipelineOptions,
    output_format: Annotated[Literal["text", "json"], typer.Option("--format", help="How to print.")] = "text",
    ocr: options.Ocr = False,
) -> None:
    """List what a screen reader says, with missing labels suggested."""
    from a11y_assist.outputs.formats import render
    from a11y_assist.outputs.listings import transcript
    from a11y_assist.outputs.summary import Tally
    from a11y_assist.outputs.terminal import Line, show
    from a11y_assist.pipeline import Output

    live, tally = sys.stdout.isatty(), Tally()
    read = screens.results(labelling.pipeline(Output.CANVAS_TEXT, ocr=ocr), progress=not live)
    results = map(tally.add, read if live and output_format == "text" else with_warnings(read))
    if output_format == "json":
        sys.stdout.writelines(render("json", results))
    else:
        for result in results:
            show([*transcript(result), Line()])
    if tally.unreadable:
        raise typer.Exit(BAD_INPUT)
