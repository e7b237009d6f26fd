"""What the commands share: exit statuses, messages, and reading results from captures or a device."""

import inspect
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple

from a11y_assist.adb import DEMO_SERIAL, Route, connect
from a11y_assist.cli import options
from a11y_assist.errors import BadInput
from a11y_assist.outputs.terminal import printable

if TYPE_CHECKING:
    from a11y_assist.pipeline import Output, Pipeline
    from a11y_assist.results import ScreenResult

FINDINGS = 1
BAD_INPUT = 2


class Source(NamedTuple):
    """Where a command's screens come from: the captures at `paths`, or else the device's current screen."""

    paths: options.Paths = None
    device: options.Device = None
    dpi: options.Dpi = None
    route: options.CaptureRoute = Route.AUTO
    jobs: options.Jobs = None

    @property
    def is_live(self) -> bool:
        """Whether a device is read. The demo is read as the captures that it is."""
        if self.paths and self.device:
            raise BadInput("Both PATH and --device were given. Give captures or a device, not both.")
        return not self.paths and self.device != DEMO_SERIAL

    def results(
        self, pipeline: "Pipeline", *, scheduler: str | None = None, progress: bool = True
    ) -> "Iterator[ScreenResult]":
        if not self.is_live:
            yield from pipeline.run_files(
                self.paths, dpi=self.dpi, jobs=self.jobs, scheduler=scheduler, progress=progress
            )
            return
        with connect(self.device, capture=self.route, dpi=self.dpi, notify=notify, in_sync=pipeline.in_sync) as device:
            screen = device.capture()
        yield from pipeline.run_apps(screen)

    def app_results(self, pipeline: "Pipeline") -> "list[ScreenResult]":
        """Returns all results, and raises BadInput unless one of them shows an app."""
        results = list(with_warnings(self.results(pipeline)))
        if not any(result.inspectable for result in results):
            raise BadInput("No screen of an app was read. Open the app, or give captures of it.")
        return results


class PipelineOptions(NamedTuple):
    """The options that say how labels are suggested."""

    model: options.ModelFolder = None
    provider: options.Provider = "auto"
    no_model: options.NoModel = False
    config: options.ConfigFile = None
    language: options.Language = None

    def pipeline(
        self,
        outputs: "Output",
        *,
        ocr: bool = False,
        phrase: str | None = None,
        package: str | None = None,
        standard: str | None = None,
    ) -> "Pipeline":
        from a11y_assist.config import load_config
        from a11y_assist.pipeline import Pipeline, Settings

        settings = Settings(
            outputs=outputs,
            config=load_config(self.config).with_standard(standard),
            ocr=ocr,
            phrase=phrase,
            package=package,
            language=self.language,
        )
        return Pipeline(replace(settings, use_model=not self.no_model, model_folder=self.model, provider=self.provider))


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Lets a command take a NamedTuple such as Source, whose fields typer then sees as the command's own options."""
    own = inspect.signature(command).parameters
    groups = {name: it.annotation for name, it in own.items() if hasattr(it.annotation, "_fields")}
    flat = (inspect.signature(groups[name]).parameters.values() if name in groups else [it] for name, it in own.items())

    @wraps(command, assigned=("__name__", "__doc__"))
    def run(**given: Any) -> None:
        gathered = {name: group(*map(given.pop, group._fields)) for name, group in groups.items()}
        command(**gathered, **given)

    parameters = [it.replace(kind=it.KEYWORD_ONLY) for each in flat for it in each]
    run.__dict__["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {it.name: it.annotation for it in parameters}
    return run


def notify(message: str) -> None:
    """Prints one line on stderr."""
    print(printable(message), file=sys.stderr, flush=True)


def with_warnings(results: "Iterable[ScreenResult]") -> "Iterator[ScreenResult]":
    """Passes results on, telling of each unreadable screen, and of each kind of flaw in a capture once."""
    from a11y_assist.outputs.wording import about_screen

    told: set[str] = set()
    for result in results:
        for message in [result.error] if result.error else [note for note in result.notes if note not in told]:
            notify(about_screen(result.source, message))
        told.update(result.notes)
        yield result
