"""Runs the pipeline on everything that a command was pointed at."""

import os
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path

from a11y_assist.batch.work import Job, Share, known_secrets
from a11y_assist.errors import BadInput
from a11y_assist.phone import DEMO_SERIAL, Notify, Route, connect
from a11y_assist.pipeline import Pipeline, Settings
from a11y_assist.results import ScreenResult
from a11y_assist.sources import DEMO_FOLDER, Capture, find_captures
from a11y_assist.twins.memory import Twins

_SHARE_SIZE = 4
_FEW_SHARES = 3
"""A worker that would get fewer takes longer to start than it saves."""


def read_results(
    paths: Sequence[Path] | None,
    settings: Settings,
    *,
    notify: Notify,
    device: str | None = None,
    route: Route = Route.AUTO,
    dpi: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Generator[ScreenResult, None, None]:
    """A result for each capture under `paths`, in order; without paths, for the device's current screen.

    What cannot be read gives a result with `error`, so that it does not lose the rest.
    """
    twins = Twins(settings.config)
    if reads_device(paths, device):
        pipeline = Pipeline(settings)
        with connect(device, capture=route, dpi=dpi, notify=notify, in_sync=pipeline.in_sync) as phone:
            screen = phone.capture()
        yield twins.apply(pipeline.run(screen))
        return
    captures, unusable = gather(paths)
    yield from unusable
    job = Job(settings, dpi, known_secrets(captures))
    size = 1 if settings.ocr else _SHARE_SIZE
    shares = [captures[start : start + size] for start in range(0, len(captures), size)]
    with closing(_run(job, shares, jobs, scheduler)) as done:
        shown = progress and len(shares) > _FEW_SHARES and sys.stderr.isatty()
        yield from twins.apply_to_all(chain.from_iterable(_with_progress_bar(done, len(captures)) if shown else done))


def reads_device(paths: Sequence[Path] | None, device: str | None) -> bool:
    """The demo is read as the captures that it is."""
    if paths and device:
        raise BadInput("Both PATH and --device were given. Give captures or a device, not both.")
    return not paths and device != DEMO_SERIAL


def _run(
    job: Job, shares: Sequence[Share], jobs: int | None, scheduler: str | None
) -> Generator[list[ScreenResult], None, None]:
    workers = min(jobs or _cores(), len(shares) // _FEW_SHARES)
    if scheduler:
        from a11y_assist.batch.cluster import run_on_cluster

        yield from run_on_cluster(job, shares, scheduler)
    elif workers > 1:
        from a11y_assist.batch.pool import run_in_pool

        yield from run_in_pool(job, shares, workers)
    else:
        yield from map(job.run, shares)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _with_progress_bar(done: Iterator[list[ScreenResult]], total: int) -> Iterator[list[ScreenResult]]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # Refreshed here and not by a thread, as workers are forked while it shows.
    bar = Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False)
    with bar:
        task = bar.add_task("Reading screens", total=total)
        for results in done:
            bar.update(task, advance=len(results), refresh=True)
            yield results


def gather(paths: Sequence[Path] | None) -> tuple[list[Capture], list[ScreenResult]]:
    """The captures, and a result for each path that gives none."""
    captures: list[Capture] = []
    unusable = []
    for path in paths or [DEMO_FOLDER]:
        try:
            captures += find_captures(path)
        except BadInput as error:
            unusable.append(ScreenResult(str(path), error=str(error)))
    if not captures:
        raise BadInput(unusable[0].error)
    return list(dict.fromkeys(captures)), unusable  # `shots/*` names each capture twice
