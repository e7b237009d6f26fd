"""`a11y-assist find`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from a11y_assist.cli import options
from a11y_assist.cli.messages import BAD_INPUT, notify
from a11y_assist.errors import AssistError, BadInput
from a11y_assist.phone.base import DEMO_SERIAL, Route

if TYPE_CHECKING:
    from a11y_assist.find.matches import Match
    from a11y_assist.phone import Phone

_NO_MATCH = "Nothing matches that phrase. `a11y-assist describe` lists the controls."


def find(
    phrase: Annotated[str, typer.Argument(metavar="PHRASE", help='In English, such as "the bin next to Rent".')],
    paths: options.Paths = None,
    output_format: Annotated[Literal["text", "json"], typer.Option("--format", help="How to print.")] = "text",
    tap: Annotated[bool, typer.Option("--tap", help="Tap the best match on the device, unless it is unclear.")] = False,
    device: options.Device = None,
    dpi: options.Dpi = None,
    capture: options.CaptureRoute = Route.AUTO,
    model: options.ModelFolder = None,
    provider: options.Provider = "auto",
) -> None:
    """Find the control that a phrase means, and tap it if asked."""
    from a11y_assist.batch import reads_device
    from a11y_assist.batch.screens import read_screens
    from a11y_assist.find.matches import Search
    from a11y_assist.model.reader import ScreenReader
    from a11y_assist.outputs.matches import print_matches
    from a11y_assist.phone import connect

    if tap and (paths or device == DEMO_SERIAL):
        raise BadInput("A capture or recording cannot be tapped. Leave out --tap, or use a device.")
    search = Search(phrase, ScreenReader(model, provider))  # before the capture, which a tap needs fresh
    problems: list[str] = []
    if reads_device(paths, device):
        with connect(device, capture=capture, dpi=dpi, notify=notify) as phone:
            matches = search.on(phone.capture())
            refusal = _tap(phone, matches) if tap else None
    else:
        matches, refusal = search.across(read_screens(paths, dpi, problems.append)), None
    print_matches(matches, output_format, tapped=tap and not refusal)
    if refusal:
        raise AssistError(f"Not tapped: {refusal}")
    for problem in problems:
        notify(problem)
    if problems:
        raise typer.Exit(BAD_INPUT)
    if not matches:
        notify(_NO_MATCH)


def _tap(phone: "Phone", matches: Sequence["Match"]) -> str | None:
    """Why it did not."""
    if not matches:
        return _NO_MATCH[0].lower() + _NO_MATCH[1:]
    if not matches[0].tap_point:
        return f"{matches[0].refusal}. Say more exactly which control, or bring it into view."
    phone.tap(*matches[0].tap_point)
    return None
