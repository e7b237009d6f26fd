"""`a11y-assist audit`."""

import sys
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from a11y_assist.cli import options
from a11y_assist.cli.messages import BAD_INPUT, FINDINGS, notify, with_warnings
from a11y_assist.errors import BadInput
from a11y_assist.outputs.formats import FailOn, Format, format_of, refuse_to_replace, render, write_report
from a11y_assist.phone.base import Route

if TYPE_CHECKING:
    from a11y_assist.gate import Baseline
    from a11y_assist.outputs.options import ReportOptions
    from a11y_assist.results import ScreenResult

OutputFormat = Annotated[Format | None, typer.Option("--format", help="[default: text, or as -o's name says]")]
Outputs = Annotated[
    list[Path] | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write .html, .json, .sarif, .xml, .md or .txt. Repeatable."),
]
FailingLevel = Annotated[
    FailOn,
    typer.Option("--fail-on", help="Exit with 1 on findings of this level or worse."),
]
BaselineFile = Annotated[
    Path | None, typer.Option("--baseline", metavar="FILE", help="Report only findings that are not in this file.")
]
UpdateBaseline = Annotated[bool, typer.Option("--update-baseline", help="Accept the findings into the baseline.")]
Source = Annotated[
    Path | None, typer.Option("--source", metavar="DIR", help="The app's source, for SARIF to point at its lines.")
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Send the captures to this Dask cluster.")
]


def audit(
    paths: options.Paths = None,
    output_format: OutputFormat = None,
    outputs: Outputs = None,
    fail_on: FailingLevel = "error",
    baseline_file: BaselineFile = None,
    update_baseline: UpdateBaseline = False,
    config: options.ConfigFile = None,
    source: Source = None,
    device: options.Device = None,
    dpi: options.Dpi = None,
    capture: options.CaptureRoute = Route.AUTO,
    model: options.ModelFolder = None,
    provider: options.Provider = "auto",
    no_model: options.NoModel = False,
    ocr: options.Ocr = False,
    jobs: options.Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Check screens for accessibility faults, and report them.

    Exits with 0 if clean, 1 on findings at or above --fail-on, and 2 if a screen could not be read or none was seen.
    """
    from a11y_assist.batch import read_results
    from a11y_assist.gate import CONFIG_FILE, Baseline, load_config
    from a11y_assist.gate.accept import accept
    from a11y_assist.outputs.tally import NO_APP_SCREEN, Tally
    from a11y_assist.outputs.wording import counted
    from a11y_assist.pipeline import Settings

    if update_baseline and not baseline_file:
        raise BadInput("--update-baseline needs a file to write. Add --baseline FILE.")
    reports = _reports(outputs or [], output_format, [*(paths or []), baseline_file, config or CONFIG_FILE])
    printed = None if reports else output_format or "text"
    pictures = "html" in (printed, *reports.values())
    settings = Settings(not no_model, model, provider, ocr, keep_pictures=pictures, config=load_config(config))
    report_options = _report_options(fail_on, source)
    baseline = Baseline.load(baseline_file, missing_ok=update_baseline) if baseline_file else None

    results: Iterable[ScreenResult] = read_results(
        paths,
        settings,
        notify=notify,
        device=device,
        route=capture,
        dpi=dpi,
        jobs=jobs,
        scheduler=scheduler,
        progress=not (printed == "json" and sys.stdout.isatty()),
    )
    if not (printed == "text" and sys.stdout.isatty()):
        results = with_warnings(results)
    if baseline:
        results = map(partial(accept, baseline) if update_baseline else baseline.apply, results)
    tally = Tally()
    _deliver(map(tally.add, results), printed, reports, report_options)

    if reports:
        hidden = f" ({tally.hidden:,} more hidden)" if tally.hidden else ""
        found = f"{counted(tally.findings.total(), 'finding')}{hidden} on {counted(tally.inspected, 'screen')}"
        notify(f"Wrote {', '.join(map(str, reports))}: {found}.")
    if not tally.inspected and not tally.unreadable:
        raise BadInput(NO_APP_SCREEN)
    if update_baseline and baseline and baseline_file and tally.inspected:
        _save(baseline, baseline_file)
    if not tally.complete:
        raise typer.Exit(BAD_INPUT)
    if tally.fails(report_options.fail_on):
        raise typer.Exit(FINDINGS)


def _reports(outputs: Sequence[Path], chosen: Format | None, inputs: Sequence[Path | None]) -> dict[Path, Format]:
    if chosen and len(outputs) > 1:
        raise BadInput("--format goes with one -o. Leave it out, and each file's name gives its format.")
    for output in outputs:
        refuse_to_replace(output, filter(None, inputs))
    return {output: chosen or format_of(output) for output in outputs}


def _report_options(fail_on: str, source: Path | None) -> "ReportOptions":
    from a11y_assist.outputs.options import ReportOptions, failing_level

    level = failing_level(fail_on)
    if not source:
        return ReportOptions(level)
    from a11y_assist.fix import SourceIndex

    index = SourceIndex(source)
    for problem in index.problems:
        notify(problem)
    return ReportOptions(level, index.locate)


def _deliver(
    results: "Iterable[ScreenResult]", printed: Format | None, reports: dict[Path, Format], how: "ReportOptions"
) -> None:
    if printed == "text":
        from a11y_assist.outputs.summary import Summary
        from a11y_assist.outputs.terminal import show
        from a11y_assist.outputs.text_report import report_lines

        show(report_lines(Summary(results)))
    elif printed:
        sys.stdout.writelines(render(printed, results, how))
    elif len(reports) > 1:
        results = list(results)
    for path, name in reports.items():
        write_report(path, results, name, how)


def _save(baseline: "Baseline", path: Path) -> None:
    update = baseline.save(path)
    notify(f"Wrote the baseline {path}: {update.added:,} added, {update.dropped:,} dropped, {update.total:,} in all.")
