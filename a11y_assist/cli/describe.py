"""`a11y-assist describe`."""

import sys
from typing import Annotated, Literal

import typer

from a11y_assist.cli import options
from a11y_assist.cli.messages import BAD_INPUT, notify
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
    """List a screen reader's stops in order, with a label suggested where one is missing."""
    from a11y_assist.batch import read_results
    from a11y_assist.outputs import json_report
    from a11y_assist.outputs.terminal import Line, show
    from a11y_assist.outputs.transcript import transcript
    from a11y_assist.pipeline import Settings

    settings = Settings(use_model=not no_model, model_folder=model, provider=provider, ocr=ocr, run_rules=False)
    unreadable = []

    def noted(result):  # type: ignore[no-untyped-def]
        if result.error:
            unreadable.append(result.source)
            notify(f"{result.source}: {result.error}")
        return result

    results = map(noted, read_results(paths, settings, notify=notify, device=device, route=capture, dpi=dpi, jobs=jobs))
    if output_format == "json":
        sys.stdout.writelines(json_report.render(results))
    else:
        for result in results:
            show([*transcript(result), Line()])
    if unreadable:
        raise typer.Exit(BAD_INPUT)
