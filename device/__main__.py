"""`python -m device`: run the stand-in phone, or redraw the demo app."""

import os
import time
from pathlib import Path
from typing import Annotated

import typer

from a11y_assist.adb.player import DEMO_APP, GRAPH_FILE, AppGraph
from a11y_assist.cli.common import BAD_INPUT, notify
from a11y_assist.errors import AssistError, BadInput
from a11y_assist.sources import DEMO_FOLDER, find_captures
from device import Fault, StandIn, load_slides

DEFAULT_DPI = 420


def main(
    folder: Annotated[
        Path,
        typer.Argument(help="A folder or zip of captures, or a folder with a graph.json.", show_default="the demo app"),
    ] = DEMO_FOLDER,
    interval: Annotated[float, typer.Option(min=0, help="Seconds a screen. With 0, only taps move on.")] = 2,
    port: Annotated[int, typer.Option(min=0, max=65535, help="adb lists it as emulator-(PORT - 1).")] = 5555,
    dpi: Annotated[int | None, typer.Option(min=1, show_default=f"the recording's, else {DEFAULT_DPI}")] = None,
    fault: Annotated[list[Fault] | None, typer.Option(help="Start with this fault. May be repeated.")] = None,
    draw_demo: Annotated[Path | None, typer.Option(metavar="DIR", help="Draw the demo there and in DIR-app.")] = None,
) -> None:
    """Show captures on a stand-in phone that adb takes for an emulator, until Ctrl-C."""
    if draw_demo:
        from device.demo import draw

        draw.draw_demo(draw_demo)
        draw.draw_app(draw_demo.with_name(f"{draw_demo.name}-app"), draw_demo)
        return
    try:
        standin = _stand_in(folder, port, dpi)
        standin.on_screen = lambda name: print(f"screen {name}", flush=True)
        if (folder / GRAPH_FILE).is_file():
            standin.install(AppGraph.load(folder))
        elif folder == DEMO_FOLDER:
            standin.install(AppGraph.load(DEMO_APP), playing=False)
    except AssistError as problem:
        notify(str(problem))
        raise typer.Exit(BAD_INPUT) from None
    standin.inject(*fault or ())
    with standin:
        command = f"explore {standin.app.graph.package}" if standin.app and standin.playing else "watch"
        shown = f"{standin.serial} shows {len(standin.slides)} screens."
        notify(f"{shown} Try: a11y-assist {command} --device {standin.serial}")
        while not (interval and standin.calls["dump"]):  # the walk waits for its first reader
            time.sleep(0.05)
        while True:
            time.sleep(interval)
            if not standin.playing:
                standin.advance()


def _stand_in(folder: Path, port: int, dpi: int | None) -> StandIn:
    slides = load_slides(folder)
    dpi = dpi or find_captures(folder)[0].load().dpi or DEFAULT_DPI
    try:
        return StandIn(slides, adb_port=int(os.environ.get("ANDROID_ADB_SERVER_PORT", 5037)), port=port, dpi=dpi)
    except OSError as error:
        raise BadInput(f"Port {port} is taken, perhaps by an emulator. Try --port {port + 2}.") from error


if __name__ == "__main__":
    typer.run(main)
