"""`a11y-assist doctor`."""

from itertools import chain
from typing import Annotated

import typer

from a11y_assist.cli import options
from a11y_assist.cli.common import BAD_INPUT
from a11y_assist.cli.watch import Rate, Voice, VoiceEngine

_COLOURS = {"ok": "green", "warning": "yellow", "failed": "bold red", "skipped": "dim"}


def doctor(
    device: options.Device = None,
    model: options.ModelFolder = None,
    provider: options.Provider = "auto",
    speak: Annotated[bool, typer.Option("--speak", help="Say a sentence, to try the voice.")] = False,
    self_test: Annotated[
        bool, typer.Option("--self-test", help="Try capturing the device, and print a report with no private data.")
    ] = False,
    engine: VoiceEngine = "auto",
    voice: Voice = None,
    rate: Rate = None,
) -> None:
    """Check adb, the device, the model and the voice, and say how to mend what does not work.

    Exits with 2 if a check fails.
    """
    from a11y_assist.doctor import Status, check_capturing, check_device, check_model, check_voice
    from a11y_assist.outputs.terminal import line, show
    from a11y_assist.pipeline import Settings
    from a11y_assist.voice import EngineName, VoiceSettings

    usual = chain(
        check_device(device),
        check_model(Settings(model_folder=model, provider=provider)),
        check_voice(VoiceSettings(EngineName(engine), voice, rate), aloud=speak),
    )
    failed = False
    for check in check_capturing(device) if self_test else usual:
        failed |= check.status is Status.FAILED
        show([line((check.detail, ""), margin=(f"{check.subject:<10}{check.status:<9}", _COLOURS[check.status]))])
    if failed:
        raise typer.Exit(BAD_INPUT)
