"""Runs the pipeline on everything that a command was pointed at."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from a11y_assist.batch.work import Job, known_secrets
from a11y_assist.errors import BadInput
from a11y_assist.phone import DEMO_SERIAL, Notify, Route, connect
from a11y_assist.pipeline import Pipeline, Settings
from a11y_assist.results import ScreenResult
from a11y_assist.sources import DEMO_FOLDER, Capture, find_captures


def read_results(
    paths: Sequence[Path] | None,
    settings: Settings,
    *,
    notify: Notify,
    device: str | None = None,
    route: Route = Route.AUTO,
    dpi: int | None = None,
    jobs: int | None = None,
) -> Iterator[ScreenResult]:
    """A result for each capture under `paths`, in order; without paths, for the device's current screen.

    What cannot be read gives a result with `error`, so that it does not lose the rest.
    """
    if paths and device:
        raise BadInput("Both PATH and --device were given. Give captures or a device, not both.")
    if not paths and device != DEMO_SERIAL:
        with connect(device, capture=route, dpi=dpi, notify=notify) as phone:
            screen = phone.capture()
        yield Pipeline(settings).run(screen)
        return
    captures, unusable = _gather(paths or [DEMO_FOLDER])
    yield from unusable
    yield from map(Job(settings, dpi, known_secrets(captures)).run, captures)


def _gather(paths: Sequence[Path]) -> tuple[list[Capture], list[ScreenResult]]:
    captures: list[Capture] = []
    unusable = []
    for path in paths:
        try:
            captures += find_captures(path)
        except BadInput as error:
            unusable.append(ScreenResult(str(path), error=str(error)))
    if not captures:
        raise BadInput(unusable[0].error)
    return list(dict.fromkeys(captures)), unusable  # `shots/*` names each capture twice
