"""Arguments and options that several commands share. Give each its default in the command's signature."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from a11y_assist.adb.base import Route

Paths = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="PATH",
        show_default=False,
        help="A capture (NAME.xml with NAME.png beside it), or a folder or zip of them. [default: the device]",
    ),
]
Device = Annotated[
    str | None,
    typer.Option("--device", metavar="SERIAL", help="As `adb devices` lists it. `demo` is a built-in recording."),
]
Dpi = Annotated[
    int | None,
    typer.Option("--dpi", min=1, metavar="N", help="The screen's density, where no device or recording gives it."),
]
CaptureRoute = Annotated[
    Route,
    typer.Option(
        "--capture",
        help="Read the device through our agent, uiautomator2 (fast; it opens a port) or `uiautomator dump` (plain).",
    ),
]
ModelFolder = Annotated[
    Path | None, typer.Option("--model", metavar="DIR", help="An exported model to use in place of the built-in one.")
]
Provider = Annotated[Literal["auto", "cpu", "cuda"], typer.Option("--provider", help="Where the model runs.")]
NoModel = Annotated[bool, typer.Option("--no-model", help="Run without the model: faster, but with no guessed labels.")]
Ocr = Annotated[bool, typer.Option("--ocr", help="Read each whole screenshot for text. About a second a screen.")]
ConfigFile = Annotated[
    Path | None,
    typer.Option(
        "--config", metavar="FILE", help="Severities, suppressions and team labels. [default: a11y-assist.toml]"
    ),
]
Standard = Annotated[
    Literal["android", "wcag22-aa"] | None,
    typer.Option(
        "--standard",
        help="Touch targets need 48 dp for android and 24 dp for wcag22-aa. [default: the configuration's, or android]",
    ),
]
Language = Annotated[
    str | None,
    typer.Option(
        "--language",
        metavar="TAG",
        help="Suggest labels in a language such as de or pt-BR; `app` follows each screen's text. "
        "[default: the app's where a device, recording or project tells it, else en]",
    ),
]
Jobs = Annotated[
    int | None, typer.Option("--jobs", "-j", min=1, metavar="N", help="Worker processes. [default: all cores]")
]
