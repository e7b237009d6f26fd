"""`a11y-assist explore`."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from a11y_assist.adb import DEMO_SERIAL, Route
from a11y_assist.adb.driver import Driver, Setting
from a11y_assist.cli import options
from a11y_assist.cli.audit import AuditRun, GateOptions
from a11y_assist.cli.common import PipelineOptions, notify
from a11y_assist.errors import BadInput

if TYPE_CHECKING:
    from a11y_assist.explore.run import Progress
    from a11y_assist.pipeline import Pipeline
    from a11y_assist.privacy.fields import SecretFields

App = Annotated[
    str | None,
    typer.Argument(
        metavar="APP", show_default=False, help="A package name or an APK. [default: go on from the screen in front]"
    ),
]
Steps = Annotated[
    int | None,
    typer.Option("--steps", min=1, metavar="N", help="Stop after N taps, keys and launches. [default: 500 a pass]"),
]
Duration = Annotated[float | None, typer.Option("--duration", min=0.1, metavar="SECONDS", help="Stop after this long.")]
Seed = Annotated[int, typer.Option("--seed", metavar="N", help="Another seed tries the controls in another order.")]
Also = Annotated[
    list[Setting] | None, typer.Option("--also", help="Visit the screens again under this setting. Repeatable.")
]
Record = Annotated[Path | None, typer.Option("--record", metavar="DIR", help="Save each screen there, for `audit`.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask before tapping on a real phone.")]
Replace = Annotated[bool, typer.Option("--replace", help="Install the APK over another build, keeping its data.")]

_INTERRUPTED = 130
_LOG_SECONDS = 10


def explore(
    app: App = None,
    *,
    device: options.Device = None,
    steps: Steps = None,
    duration: Duration = None,
    seed: Seed = 0,
    also: Also = None,
    record: Record = None,
    yes: Yes = False,
    replace: Replace = False,
    gating: GateOptions,
    dpi: options.Dpi = None,
    route: options.CaptureRoute = Route.AUTO,
    labelling: PipelineOptions,
) -> None:
    """Launch an app, visit its screens unattended, and audit each.

    It leaves alone what may send, call, buy, delete or sign out, and lists it. Exits as `audit` does.
    """
    from a11y_assist.adb.install import PACKAGE_NAME, package_of
    from a11y_assist.config import load_explore_config
    from a11y_assist.explore.run import Plan, Run, package_in_front
    from a11y_assist.explore.secrets import TypedValues
    from a11y_assist.sources.recording import Recorder

    apk = Path(app) if app and app.lower().endswith(".apk") else None
    if app and not apk and (not PACKAGE_NAME.fullmatch(app) or Path(app).is_file()):
        raise BadInput(f'"{app}" is neither a package name, such as com.example.shop, nor a file that ends in .apk.')
    package = package_of(apk) if apk else app
    audit = AuditRun(gating, labelling, package=package, inputs=[apk] if apk else [])
    config = load_explore_config(labelling.config)
    audit.pipeline.load()
    with _driver(device, route, dpi, audit.pipeline, TypedValues(config.fills)) as driver:
        if driver.restore_settings():
            notify(f"Put back a setting of {driver.serial} that an earlier run had left changed.")
        driver.require_ready(None if apk else package)
        take_over = package is None and device != DEMO_SERIAL
        package = package or package_in_front(driver)
        if not (
            driver.is_emulator or yes or _agreed(f"{driver.serial} is a real device. Tap through {package} on it?")
        ):
            raise BadInput(
                f"{driver.serial} is no emulator, and a tap there can reach real accounts. Add --yes to explore it."
            )
        if apk:
            driver.install(apk, package, lambda: replace or _agreed(f"Install {apk} over the {package} that is there?"))
        plan = Plan(
            package=package,
            config=config,
            take_over=take_over,
            steps=steps,
            duration=duration,
            seed=seed,
            also=list(dict.fromkeys(also or ())),
            recorder=Recorder(record) if record else None,
        )
        with _progress_line() as show:
            run = Run(driver, audit.pipeline, plan, show)
            run.explore()
    account = run.account()
    if gating.outputs:
        notify(f"{account.headline} {account.warning}".rstrip())
    try:
        audit.conclude(run.results(), exploration=account)
    except typer.Exit:
        if not account.broke_off:
            raise
    if run.failure:
        raise run.failure
    if account.broke_off:
        raise typer.Exit(_INTERRUPTED)


def _driver(serial: str | None, route: Route, dpi: int | None, pipeline: "Pipeline", secrets: "SecretFields") -> Driver:
    if serial == DEMO_SERIAL:
        from a11y_assist.adb.player import DEMO_APP, AppGraph, PlayedDriver

        return PlayedDriver(AppGraph.load(DEMO_APP), dpi, secrets)
    from a11y_assist.adb.live_driver import AdbDriver

    return AdbDriver(serial, route, dpi, notify, pipeline.in_sync, secrets)


def _agreed(question: str) -> bool:
    return sys.stdin.isatty() and typer.confirm(question, err=True)


@contextmanager
def _progress_line() -> "Iterator[Callable[[Progress], None]]":
    """Keeps one line up to date on a terminal. A log gets a new line now and then."""
    if not sys.stderr.isatty():
        due = time.monotonic() + _LOG_SECONDS

        def log(progress: "Progress") -> None:
            nonlocal due
            if time.monotonic() >= due:
                due = time.monotonic() + _LOG_SECONDS
                notify(_worded(progress))

        yield log
        return
    from rich.console import Console
    from rich.live import Live

    with Live(console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False) as line:
        yield lambda progress: line.update(_worded(progress), refresh=True)


def _worded(progress: "Progress") -> str:
    from a11y_assist.outputs.wording import counted

    step = f"Step {progress.steps:,}" + (f" of at most {progress.most_steps:,}" if progress.most_steps else "")
    doing = f"now with {progress.setting}" if progress.setting else f"{counted(progress.untried, 'control')} to try"
    return f"{step}: {counted(progress.screens, 'screen')}, {doing}"
