"""`a11y-assist watch`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from a11y_assist.adb.base import Route
from a11y_assist.cli import options
from a11y_assist.cli.audit import Outputs
from a11y_assist.cli.common import PipelineOptions, notify
from a11y_assist.errors import BadInput

Devices = Annotated[
    list[str] | None,
    typer.Option("--device", metavar="SERIAL", help="As `adb devices` lists it, or `demo`. Repeat to watch several."),
]
Speak = Annotated[bool, typer.Option("--speak", help="Narrate aloud.")]
AsIs = Annotated[bool, typer.Option("--as-is", help="Narrate only what a TalkBack user hears today.")]
WatchFormat = Annotated[
    Literal["text", "plain", "jsonl"],
    typer.Option(
        "--format",
        envvar="A11Y_ASSIST_WATCH_FORMAT",
        help="text is a live view in a terminal; plain is line by line, for screen readers; jsonl is for programs.",
    ),
]
Record = Annotated[
    Path | None, typer.Option("--record", metavar="DIR", help="Save each distinct screen there, for `audit DIR`.")
]
Package = Annotated[str | None, typer.Option("--package", metavar="NAME", help="Watch this app alone.")]
AllApps = Annotated[bool, typer.Option("--all-apps", help="Put every app in the report, not only the one most seen.")]
OnDemand = Annotated[
    bool, typer.Option("--on-demand", help="Capture only when Enter is pressed, and let go of the device between.")
]
Duration = Annotated[float | None, typer.Option("--duration", min=0, metavar="SECONDS", help="Stop after this long.")]
VoiceEngine = Annotated[
    Literal["auto", "espeak-ng", "speech-dispatcher", "say", "windows", "piper"],
    typer.Option(
        "--engine",
        envvar="A11Y_ASSIST_ENGINE",
        metavar="NAME",
        help="espeak-ng, speech-dispatcher, say, windows or piper.",
    ),
]
Voice = Annotated[
    str | None,
    typer.Option(
        "--voice", envvar="A11Y_ASSIST_VOICE", metavar="NAME", help="The engine's voice; for Piper, an .onnx file."
    ),
]
Rate = Annotated[
    int | None, typer.Option("--rate", envvar="A11Y_ASSIST_RATE", min=80, max=900, metavar="N", help="Words a minute.")
]


def watch(
    labelling: PipelineOptions,
    devices: Devices = None,
    speak: Speak = False,
    as_is: AsIs = False,
    output_format: WatchFormat = "text",
    outputs: Outputs = None,
    record: Record = None,
    package: Package = None,
    all_apps: AllApps = False,
    on_demand: OnDemand = False,
    duration: Duration = None,
    engine: VoiceEngine = "auto",
    voice: Voice = None,
    rate: Rate = None,
    dpi: options.Dpi = None,
    capture: options.CaptureRoute = Route.AUTO,
    ocr: options.Ocr = False,
    standard: options.Standard = None,
) -> None:
    """Follow a device: narrate each screen, name its unlabelled controls and show its problems.

    Ends on q, Ctrl-C or SIGTERM, and then writes the reports named with -o.
    """
    from a11y_assist.pipeline import Output
    from a11y_assist.voice import EngineName, VoiceSettings
    from a11y_assist.watch import run

    if package and all_apps:
        raise BadInput("--package keeps to one app and --all-apps reports every app. Give one of them.")
    plan = run.Plan(
        pipeline=labelling.pipeline(Output.FINDINGS, ocr=ocr, standard=standard),
        serials=list(dict.fromkeys(devices)) if devices else [None],
        route=capture,
        dpi=dpi,
        package=package,
        on_demand=on_demand,
        duration=duration,
        output_format=output_format,
        as_is=as_is,
        voice=VoiceSettings(EngineName(engine), voice, rate) if speak else None,
        record=record,
        reports=outputs or [],
        all_apps=all_apps,
    )
    run.watch(plan, notify)
