"""Runs the pipeline on watched screens, and keeps the distinct ones for the recording and the report."""

import hashlib
import threading
from collections.abc import Callable

from a11y_assist.drawn import with_masks
from a11y_assist.errors import AssistError, BadInput, describe_bug
from a11y_assist.pipeline import Pipeline
from a11y_assist.results import ScreenResult
from a11y_assist.screen import Screen
from a11y_assist.twins.memory import Twins
from a11y_assist.watch.drawn_text import DrawnText
from a11y_assist.watch.journal import Journal
from a11y_assist.watch.narration import Seen
from a11y_assist.watch.recorder import Recorder


class Analysis:
    """Shared by the threads of all devices."""

    def __init__(
        self, pipeline: Pipeline, recorder: Recorder | None, journal: Journal | None, notify: Callable[[str], None]
    ) -> None:
        self._pipeline, self._recorder, self._journal, self._notify = pipeline, recorder, journal, notify
        self._running, self._writing = threading.Lock(), threading.Lock()
        self._warned: set[str] = set()
        self._twins = Twins(pipeline.settings.config)

    @property
    def busy(self) -> bool:
        return self._running.locked()

    def drawn_text(self) -> DrawnText:
        """One for each device."""
        return DrawnText(self._pipeline.read_blind)

    def run(self, screen: Screen, drawn: DrawnText) -> ScreenResult:
        with self._running:
            try:
                return self._twins.apply(self._pipeline.run(screen, drawn))
            except AssistError:
                raise
            except Exception as error:  # one odd screen must not end the day's watch
                return ScreenResult(screen.source, screen.package, screen.title, error=describe_bug(error))

    def keep(self, screen: Screen, result: ScreenResult, key: str) -> None:
        screen = with_masks(screen, result.withheld)
        if journal := self._journal:
            self._attempt("The report is missing screens.", lambda: journal.add(screen, result, key))
        if recorder := self._recorder:
            self._attempt("Screens are not being recorded.", lambda: recorder.save(screen, key))

    def _attempt(self, warning: str, write: Callable[[], None]) -> None:
        """A full disk is announced once, and does not end the narration."""
        with self._writing:
            try:
                write()
                self._warned.discard(warning)
            except BadInput as error:
                if warning not in self._warned:
                    self._warned.add(warning)
                    self._notify(f"{warning} {error}")


def content_key(screen: Screen, result: ScreenResult) -> str:
    """The same for two screens that differ only by a clock, or by where things are."""
    stops = [Seen.of(stop).timeless_content for stop in screen.stops]
    stops += [control.speech for control in result.elements if control.from_pixels]
    content = (screen.package, screen.display, screen.dpi, screen.image is None, stops, faults_of(result))
    return hashlib.blake2b(repr(content).encode(), digest_size=6).hexdigest()


def faults_of(result: ScreenResult) -> list[tuple[str, str]]:
    return sorted((finding.rule, finding.fingerprint) for finding in (*result.findings, *result.hidden))
