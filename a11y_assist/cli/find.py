"""`a11y-assist find`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from a11y_assist.adb.base import DEMO_SERIAL
from a11y_assist.cli.common import BAD_INPUT, PipelineOptions, Source, notify
from a11y_assist.errors import AssistError, BadInput

if TYPE_CHECKING:
    from a11y_assist.adb import Device
    from a11y_assist.results import Match

_NO_MATCH = "Nothing matches that phrase. `a11y-assist describe` lists the controls."


def find(
    phrase: Annotated[str, typer.Argument(metavar="PHRASE", help='In English, such as "the bin next to Rent".')],
    screens: Source,
    labelling: PipelineOptions,
    output_format: Annotated[Literal["text", "json"], typer.Option("--format", help="How to print.")] = "text",
    tap: Annotated[bool, typer.Option("--tap", help="Tap the best match on the device, unless it is unclear.")] = False,
) -> None:
    """Find the control that a phrase means, and tap it if asked."""
    from a11y_assist.adb import connect
    from a11y_assist.find.search import best_matches
    from a11y_assist.outputs.listings import print_matches
    from a11y_assist.outputs.wording import about_screen
    from a11y_assist.pipeline import Output

    if tap and (screens.paths or screens.device == DEMO_SERIAL):
        raise BadInput("A capture or recording cannot be tapped. Leave out --tap, or use a device.")
    pipeline = labelling.pipeline(Output(0), phrase=phrase)
    pipeline.load()  # before the capture, which a tap needs fresh
    if tap:
        with connect(screens.device, capture=screens.route, dpi=screens.dpi, notify=notify) as connected:
            results = [pipeline.run(connected.capture())]
            refusal = _tap(connected, results[0].matches)
    else:
        results, refusal = list(screens.results(pipeline)), None
    matches, problems = best_matches(results), [about_screen(it.source, it.error) for it in results if it.error]
    print_matches(matches, output_format, tapped=tap and not refusal)
    if refusal:
        raise AssistError(f"Not tapped: {refusal}")
    for problem in problems:
        notify(problem)
    if problems:
        raise typer.Exit(BAD_INPUT)
    if not matches:
        notify(_NO_MATCH)


def _tap(device: "Device", matches: Sequence["Match"]) -> str | None:
    """Taps the best match, or returns why it did not."""
    if not matches:
        return _NO_MATCH[0].lower() + _NO_MATCH[1:]
    if not matches[0].tap_point:
        return f"{matches[0].refusal}. Say more exactly which control, or bring it into view."
    device.tap(*matches[0].tap_point)
    return None
