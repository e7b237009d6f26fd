"""Holds the screens for the report, on disk, so that a day's watching takes no more memory than a minute's."""

import pickle
import tempfile
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from a11y_assist.errors import BadInput
from a11y_assist.outputs.formats import Format, format_of, render, write_reports
from a11y_assist.outputs.wording import counted
from a11y_assist.pipeline import report_picture
from a11y_assist.results import ScreenResult
from a11y_assist.screen import Screen
from a11y_assist.watch.narration import problem_of

MOST_SCREENS = 300
"""An app's screens past this many are reported only if they bring a new problem."""


@dataclass
class _App:
    seen: int = 0
    offsets: dict[str, int] = field(default_factory=dict)
    """Where each kept screen is in the file, by its key."""
    problems: set[str] = field(default_factory=set)
    left_out: bool = False


class ReportSpool:
    def __init__(self, reports: list[Path], all_apps: bool) -> None:
        self._reports = {path: format_of(path) for path in reports}
        self.has_pictures = "html" in self._reports.values()
        self._all_apps = all_apps
        self._apps: dict[str, _App] = defaultdict(_App)
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 - it has no name, and goes with the process
        self._lock = threading.Lock()
        self.failures: list[str] = []
        """Why each report that `write` could not write failed."""
        for name in self._reports.values():  # loads the writers now, as the end must be quick
            "".join(render(name, []))

    def add(self, screen: Screen, result: ScreenResult, key: str) -> None:
        """Raises BadInput if the disk is full."""
        problems = set(map(problem_of, result.findings))
        with self._lock:
            app = self._apps[result.package]
            app.seen += 1
            if key in app.offsets:
                return
            if len(app.offsets) >= MOST_SCREENS and problems <= app.problems:
                app.left_out = True
                return
            picture = report_picture(screen) if self.has_pictures else None
            try:
                offset = self._file.seek(0, 2)
                pickle.dump(replace(result, picture=picture), self._file)
                self._file.flush()
            except OSError as error:
                raise BadInput(f"Cannot write to {tempfile.gettempdir()}: {error.strerror}. Make room.") from error
            app.offsets[key] = offset
            app.problems |= problems

    def write(self) -> str | None:
        """Writes the reports, and says what is in them. With no screens, it leaves earlier reports alone."""
        with self._lock:
            ranked = sorted(self._apps, key=lambda package: -self._apps[package].seen)
            chosen = ranked if self._all_apps else ranked[:1]
            offsets = sorted(offset for package in chosen for offset in self._apps[package].offsets.values())
            if not offsets:
                return None
            written = self._write(offsets)
        if not written:
            return None
        told = f"Wrote {', '.join(map(str, written))}: {counted(len(offsets), 'screen')} of {', '.join(chosen)}"
        if others := len(ranked) - len(chosen):
            told += f", the app most seen. It leaves out {counted(others, 'other app')}; see --package and --all-apps"
        if any(self._apps[package].left_out for package in chosen):
            told += f". Past {MOST_SCREENS} screens of an app, it has only those with a new problem"
        return f"{told}."

    def _write(self, offsets: list[int]) -> list[Path]:
        """Returns the files written. A watch cannot be run again, so a report that fails goes to a temporary folder."""

        def results(name: Format) -> Iterator[ScreenResult]:
            return self._results(offsets, numbered=name != "json")

        failed = write_reports(self._reports, results)
        self.failures = list(map(str, failed.values()))
        written = [path for path in self._reports if path not in failed]
        with suppress(OSError):
            for path in failed:
                spare = Path(tempfile.mkdtemp(prefix="a11y-assist-"), path.name)
                if not write_reports({spare: self._reports[path]}, results):
                    written.append(spare)
        return written

    def _results(self, offsets: list[int], numbered: bool) -> Iterator[ScreenResult]:
        """Yields the kept results. People need each screen numbered, where programs are promised the bare serial."""
        for number, offset in enumerate(offsets, 1):
            self._file.seek(offset)
            result: ScreenResult = pickle.load(self._file)
            yield replace(result, source=f"{result.source} screen {number}") if numbered else result
