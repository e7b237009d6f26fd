"""The line-by-line displays: plain text for people, pipes and screen readers, and JSON lines for programs."""

import sys
from collections.abc import Callable, Sequence
from typing import Self

from a11y_assist.outputs.json_report import SCHEMA, screen_object
from a11y_assist.outputs.summary import NOUNS
from a11y_assist.outputs.terminal import printable, printable_json
from a11y_assist.outputs.wording import finding_sentence
from a11y_assist.results import Finding
from a11y_assist.watch.state import Update, WatchState


class Display:
    shows_keys = False

    def __init__(self, state: WatchState, notify: Callable[[str], None]) -> None:
        self._state, self._notify = state, notify

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def screen(self, update: Update, fresh: Sequence[Finding]) -> None:
        """Shows a screen. `fresh` holds the findings that have not been shown before."""

    def answer(self, lines: Sequence[str]) -> None:
        """Shows what a key or a touch brought."""
        for line in lines:
            self._notify(line)

    def notice(self, message: str) -> None:
        self._notify(message)

    def state(self, message: str) -> None:
        """Shows a message that holds of the current screen, and goes with it."""
        self._notify(message)

    def refresh(self, changed: bool) -> None:
        """Redraws. It is called after every event, and now and then without one."""


class PlainDisplay(Display):
    """A display with no colour, boxes or cursor movement, which a screen reader would read out or trip over."""

    def screen(self, update: Update, fresh: Sequence[Finding]) -> None:
        result, narration, wording = update.result, update.narration, self._state.wording
        device = f" on {update.serial}" if len(self._state.devices) > 1 else ""
        lines = []
        if narration.new_screen:
            lines = ["", f"Screen{device}: {wording.title(result)} ({result.package}), {wording.verdict(result)}"]
        elif narration.stops or wording.gone(narration) or fresh:
            lines = [f"Changed{device}:", *(f"  {gone}" for gone in wording.gone(narration))]
        lines += [f"  {index + 1}. {wording.stop(control)}" for index, control in wording.narrated(result, narration)]
        self.answer(lines + [f"  {finding_line(finding)}" for finding in fresh])

    def answer(self, lines: Sequence[str]) -> None:
        _write("".join(f"{printable(line)}\n" for line in lines))


class JsonLinesDisplay(Display):
    def screen(self, update: Update, fresh: Sequence[Finding]) -> None:
        if update.changed:
            result, narration = update.result, update.narration
            told = {"new_screen": narration.new_screen, "narration": self._state.wording.utterances(result, narration)}
            _write(printable_json({"schema": SCHEMA, **screen_object(result), **told}) + "\n")


def finding_line(finding: Finding) -> str:
    return f"{NOUNS[finding.severity].capitalize()}, {finding.rule}: {finding_sentence(finding)}"


def _write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()
