"""The audit in a terminal or a text file."""

from collections.abc import Iterable, Iterator

from a11y_assist.outputs.problems import Problem
from a11y_assist.outputs.summary import NOUNS, ReportOptions, Summary
from a11y_assist.outputs.terminal import Line, line
from a11y_assist.outputs.wording import element_name, provenance
from a11y_assist.results import ScreenResult, Severity

COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.INFO: "blue"}
_INDENT = (" " * 11, "")
_BULLET = ("  - ", "dim")


def render(results: Iterable[ScreenResult], options: ReportOptions) -> Iterator[str]:
    return (f"{each}\n" for each in report_lines(Summary(results, options.exploration)))


def report_lines(summary: Summary) -> Iterator[Line]:
    if summary.folder and summary.sections:
        yield from (line((f"Screens in {summary.folder}", "dim")), Line())
    for rule, problems in summary.sections:
        yield line((rule.id, "bold"), (f"  {rule.summary}", ""), (f"  WCAG {rule.wcag}", "dim"))
        for problem in problems:
            yield from _problem_lines(problem)
        yield Line()
    if exploration := summary.exploration:
        yield line(("Screens", "bold"))
        yield from (line((path, "dim"), margin=_BULLET) for path in summary.paths)
        yield from (Line(), line(("Exploration", "bold")))
        yield from (line((told, ""), margin=_BULLET) for told in (exploration.headline, *exploration.sentences()))
        yield Line()
    if summary.changed_labels:
        yield line(("Labels changed since the baseline", "bold"))
        yield from (line((change, ""), margin=_BULLET) for change in summary.changed_labels)
        yield Line()
    if summary.unreadable or summary.gaps:
        yield line(("Not checked", "bold"))
        yield from (line((error, "red"), margin=_BULLET) for error in summary.unreadable)
        yield from (line((gap, "dim"), margin=_BULLET) for gap in summary.gaps)
        yield Line()
    worst = COLOURS[summary.problems[0].finding.severity] if summary.problems else "green"
    yield line((f"{summary.headline}.", f"bold {worst if summary.tally.complete else 'red'}"))
    yield from (line((remark, "dim")) for remark in summary.remarks)
    if summary.sections:
        yield line((f"How to fix: a11y-assist rules {summary.sections[0].rule.id}", "dim"))


def _problem_lines(problem: Problem) -> Iterator[Line]:
    finding = problem.finding
    level = (f"  {NOUNS[finding.severity]:<9}", COLOURS[finding.severity])
    yield line((element_name(finding), "bold"), (f"  {finding.message}", ""), margin=level)
    if label := finding.offered_label:
        words = (f'"{label.text}"', "bold cyan")
        yield line(("Suggested label: ", "cyan"), words, (f" ({provenance(label)})", "dim"), margin=_INDENT)
    if others := problem.other_labels:
        yield line((others, "cyan"), margin=_INDENT)
    yield line((problem.where(most=3), "dim"), margin=_INDENT)
