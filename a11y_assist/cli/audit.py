"""`a11y-assist audit`."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from a11y_assist.cli import options
from a11y_assist.cli.common import BAD_INPUT, FINDINGS, PipelineOptions, Source, notify, with_warnings
from a11y_assist.errors import BadInput
from a11y_assist.outputs.formats import FailOn, Format, format_of, refuse_to_replace, render, write_report

if TYPE_CHECKING:
    from a11y_assist.baseline import Baseline
    from a11y_assist.outputs.summary import ReportOptions
    from a11y_assist.results import ScreenResult

OutputFormat = Annotated[Format | None, typer.Option("--format", help="[default: text, or as -o's name says]")]
Outputs = Annotated[
    list[Path] | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write .html, .json, .sarif, .xml, .md or .txt. Repeatable."),
]
FailingLevel = Annotated[FailOn, typer.Option("--fail-on", help="Exit with 1 on findings of this level or worse.")]
BaselineFile = Annotated[
    Path | None, typer.Option("--baseline", metavar="FILE", help="Report only findings that are not in this file.")
]
UpdateBaseline = Annotated[bool, typer.Option("--update-baseline", help="Accept the findings into the baseline.")]
SourceFolder = Annotated[
    Path | None, typer.Option("--source", metavar="DIR", help="The app's source, for SARIF to point at its lines.")
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Send the captures to this Dask cluster.")
]


def audit(
    screens: Source,
    labelling: PipelineOptions,
    output_format: OutputFormat = None,
    outputs: Outputs = None,
    fail_on: FailingLevel = "error",
    baseline_file: BaselineFile = None,
    update_baseline: UpdateBaseline = False,
    source: SourceFolder = None,
    ocr: options.Ocr = False,
    scheduler: Scheduler = None,
) -> None:
    """Check screens for accessibility faults, and report them.

    Exits with 0 if clean, 1 on findings at or above --fail-on, and 2 if a screen could not be read or none was seen.
    """
    from a11y_assist.baseline import Baseline
    from a11y_assist.config import CONFIG_FILE
    from a11y_assist.outputs.summary import NO_APP_SCREEN, Tally
    from a11y_assist.outputs.wording import counted
    from a11y_assist.pipeline import Output

    if update_baseline and not baseline_file:
        raise BadInput("--update-baseline needs a file to write. Add --baseline FILE.")
    reports = _reports(
        outputs or [], output_format, [*(screens.paths or []), baseline_file, labelling.config or CONFIG_FILE]
    )
    printed = None if reports else output_format or "text"
    wanted = Output.FINDINGS | Output.PICTURE if "html" in (printed, *reports.values()) else Output.FINDINGS
    pipeline = labelling.pipeline(wanted, ocr=ocr)
    report_options = _report_options(fail_on, source)
    baseline = Baseline.load(baseline_file, missing_ok=update_baseline) if baseline_file else None

    progress = not (printed == "json" and sys.stdout.isatty())
    results = screens.results(pipeline, scheduler=scheduler, progress=progress)
    if not (printed == "text" and sys.stdout.isatty()):
        results = with_warnings(results)
    if baseline:
        results = map(baseline.accept if update_baseline else baseline.apply, results)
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
    from a11y_assist.outputs.summary import ReportOptions, failing_level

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
