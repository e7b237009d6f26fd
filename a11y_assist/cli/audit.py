"""`a11y-assist audit`, and the reports, baseline and exit status that every auditing command shares."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from a11y_assist.cli import options
from a11y_assist.cli.common import BAD_INPUT, FINDINGS, PipelineOptions, Source, notify, with_warnings
from a11y_assist.errors import BadInput
from a11y_assist.outputs.formats import (
    FailOn,
    Format,
    format_of,
    refuse_to_replace,
    render,
    write_report,
    write_reports,
)

if TYPE_CHECKING:
    from a11y_assist.outputs.exploration import Exploration
    from a11y_assist.outputs.summary import ReportOptions, Tally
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
    Path | None,
    typer.Option("--source", metavar="DIR", help="The app's source, for SARIF's lines and the HTML's code."),
]
Package = Annotated[
    str | None,
    typer.Option("--package", metavar="NAME", help="The app to audit. It is an error if no screen shows it."),
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Send the captures to this Dask cluster.")
]


class GateOptions(NamedTuple):
    """The options that say where reports go, and what fails a run."""

    output_format: OutputFormat = None
    outputs: Outputs = None
    fail_on: FailingLevel = "error"
    baseline_file: BaselineFile = None
    update_baseline: UpdateBaseline = False
    source: SourceFolder = None
    standard: options.Standard = None


def audit(
    screens: Source,
    labelling: PipelineOptions,
    gating: GateOptions,
    package: Package = None,
    ocr: options.Ocr = False,
    scheduler: Scheduler = None,
) -> None:
    """Check screens for accessibility faults, and report them.

    Exits with 0 if clean, 1 on findings at or above --fail-on, and 2 if a screen could not be read or none was seen.
    """
    run = AuditRun(gating, labelling, package=package, ocr=ocr, inputs=screens.paths or [])
    results = screens.results(run.pipeline, scheduler=scheduler, progress=run.shows_progress)
    run.conclude(results, whole_app=not screens.is_live)


class AuditRun:
    """Checks a command's options at the start. Feed `conclude` with the results of `pipeline`."""

    def __init__(
        self,
        gating: GateOptions,
        labelling: PipelineOptions,
        *,
        package: str | None = None,
        ocr: bool = False,
        inputs: Sequence[Path] = (),
    ) -> None:
        """`inputs` are files that no report may replace."""
        from a11y_assist.config import CONFIG_FILE
        from a11y_assist.gate import Gate, gate_outputs

        if gating.update_baseline and not gating.baseline_file:
            raise BadInput("--update-baseline needs a file to write. Add --baseline FILE.")
        protected = [*inputs, gating.baseline_file, labelling.config or CONFIG_FILE]
        self._gating, self._reports = gating, _reports(gating.outputs or [], gating.output_format, protected)
        self._printed = None if self._reports else gating.output_format or "text"
        html = "html" in (self._printed, *self._reports.values())
        outputs = gate_outputs(gating.baseline_file, pictures=html, tracing=html and bool(gating.source))
        self.pipeline = labelling.pipeline(outputs, ocr=ocr, package=package, standard=gating.standard)
        self.shows_progress = not (self._printed == "json" and sys.stdout.isatty())
        self._options = _report_options(gating.fail_on, gating.source)
        self._gate = Gate(self.pipeline.settings, gating.baseline_file, update=gating.update_baseline)

    def conclude(
        self, results: "Iterable[ScreenResult]", *, whole_app: bool = True, exploration: "Exploration | None" = None
    ) -> None:
        """Applies the baseline, delivers the reports, and raises the exit status unless it is 0.

        With `whole_app`, each screen of the baseline that the results lack is a finding. An exploration that broke
        off updates no baseline.
        """
        from a11y_assist.outputs.summary import NO_APP_SCREEN, Tally

        if not (self._printed == "text" and sys.stdout.isatty()):
            results = with_warnings(results)
        tally, self._options = Tally(), replace(self._options, exploration=exploration)
        failed = self._deliver(map(tally.add, self._judged(results, whole_app, tally)))
        for error in failed.values():
            notify(str(error))
        if written := [path for path in self._reports if path not in failed]:
            notify(f"Wrote {', '.join(map(str, written))}: {_found(tally)}.")
        if not tally.inspected and not tally.unreadable:
            package = self.pipeline.settings.package
            raise BadInput(
                f"No screen of {package} was seen, so nothing was checked. Check its name, and that it was in front."
                if package
                else NO_APP_SCREEN
            )
        if self._gating.update_baseline and tally.inspected and not (exploration and exploration.broke_off):
            update = self._gate.save()
            counts = f"{update.added:,} added, {update.dropped:,} dropped, {update.total:,} in all"
            notify(f"Wrote the baseline {self._gating.baseline_file}: {counts}.")
        if failed or not tally.complete:
            raise typer.Exit(BAD_INPUT)
        if tally.fails(self._options.fail_on):
            raise typer.Exit(FINDINGS)

    def _judged(self, results: "Iterable[ScreenResult]", whole_app: bool, tally: "Tally") -> "Iterator[ScreenResult]":
        yield from map(self._gate.judge, results)
        if whole_app and (tally.complete or not self._gating.update_baseline):  # a broken run excuses no screen
            yield from self._gate.unvisited()

    def _deliver(self, results: "Iterable[ScreenResult]") -> dict[Path, BadInput]:
        """Returns the error of each report that could not be written."""
        if self._printed == "text":
            from a11y_assist.outputs.summary import Summary
            from a11y_assist.outputs.terminal import show
            from a11y_assist.outputs.text_report import report_lines

            show(report_lines(Summary(results, self._options.exploration)))
        elif self._printed:
            sys.stdout.writelines(render(self._printed, results, self._options))
        elif len(self._reports) == 1:  # streamed, so that a JSON report holds no screens in memory
            ((path, name),) = self._reports.items()
            write_report(path, results, name, self._options)
        else:
            held = list(results)
            return write_reports(self._reports, lambda _: held, self._options)
        return {}


def _found(tally: "Tally") -> str:
    from a11y_assist.outputs.wording import counted

    hidden = f" ({tally.hidden:,} more hidden)" if tally.hidden else ""
    return f"{counted(tally.findings.total(), 'finding')}{hidden} on {counted(tally.inspected, 'screen')}"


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
    from a11y_assist.fix.project import Project
    from a11y_assist.fix.tracing import Tracer

    index = SourceIndex(source)
    for problem in index.problems:
        notify(problem)
    return ReportOptions(level, index.locate, Tracer(Project(index)))
