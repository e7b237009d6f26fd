"""The report formats, and writing one to a file."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from a11y_assist.errors import BadInput
from a11y_assist.storage import write_atomically

if TYPE_CHECKING:  # the command line imports this module for `--help`
    from a11y_assist.outputs.summary import ReportOptions
    from a11y_assist.results import ScreenResult

Format = Literal["text", "json", "html", "sarif", "junit", "markdown"]
"""Each is rendered by `render(results, options)` in the module `<format>_report`."""

FailOn = Literal["error", "warning", "info", "never"]

_ENDINGS: dict[str, Format] = {
    ".html": "html",
    ".htm": "html",
    ".sarif": "sarif",
    ".sarif.json": "sarif",
    ".json": "json",
    ".xml": "junit",
    ".md": "markdown",
    ".markdown": "markdown",
    ".txt": "text",
}


def format_of(path: Path) -> Format:
    for ending, name in _ENDINGS.items():
        if path.name.lower().endswith(ending):
            return name
    raise BadInput(f"The name {path} gives no format. End it in .html, .json, .sarif, .xml (JUnit), .md or .txt.")


def refuse_to_replace(report: Path, inputs: Iterable[Path] = ()) -> None:
    """Raises BadInput if writing a report would destroy an input, or a screen dump: JUnit's name also ends in .xml."""
    head = b""
    if report.is_file() and os.access(report, os.R_OK):
        with report.open("rb") as file:
            head = file.read(512).replace(b"\0", b"")  # so that UTF-16 reads as ASCII
    if b"<hierarchy" in head or report.resolve() in (path.resolve() for path in inputs):
        raise BadInput(f"{report} is a capture or another input, and the report would replace it. Choose another name.")


def render(name: Format, results: "Iterable[ScreenResult]", options: "ReportOptions | None" = None) -> Iterator[str]:
    """Yields the report in pieces. HTML shows pictures where the results were made with `Output.PICTURE`."""
    from a11y_assist.outputs.summary import ReportOptions

    yield from import_module(f"{__package__}.{name}_report").render(results, options or ReportOptions())


def write_reports(
    reports: Mapping[Path, Format],
    results: "Callable[[Format], Iterable[ScreenResult]]",
    options: "ReportOptions | None" = None,
) -> dict[Path, BadInput]:
    """Writes every report that can be written, and returns the error of each that cannot."""
    failed = {}
    for path, name in reports.items():
        try:
            write_report(path, results(name), name, options)
        except BadInput as error:
            failed[path] = error
    return failed


def write_report(
    path: Path, results: "Iterable[ScreenResult]", name: Format | None = None, options: "ReportOptions | None" = None
) -> None:
    """Replaces the file only once the whole report is written. Without `name`, the file's name gives the format."""
    write_atomically(path, (piece.encode() for piece in render(name or format_of(path), results, options)))
