"""Holds a run's results against the baseline. The command line, the API and the pytest plugin all pass through it."""

from dataclasses import replace
from functools import reduce
from operator import or_
from pathlib import Path

from a11y_assist.baseline import IN_BASELINE, Baseline, Update
from a11y_assist.errors import BadInput
from a11y_assist.pipeline import Output, Settings
from a11y_assist.results import ScreenResult
from a11y_assist.rules import unvisited_screen


def gate_outputs(baseline: object, *, pictures: bool, tracing: bool = False) -> Output:
    """Returns what a pipeline must put in its results for a gate. `tracing` is for finding controls in the source."""
    wanted = {Output.SIGHTINGS: baseline, Output.PICTURE: pictures, Output.NAMELESS: tracing}
    return reduce(or_, (output for output, given in wanted.items() if given), Output.FINDINGS)


class Gate:
    def __init__(self, settings: Settings, baseline: Path | None, *, update: bool = False) -> None:
        """`settings` are those of the pipeline that makes the results. With `update`, it accepts what it is given."""
        self._config, self._package, self._path, self._update = settings.config, settings.package, baseline, update
        self._baseline = Baseline.load(baseline, missing_ok=update) if baseline else None

    def judge(self, result: ScreenResult) -> ScreenResult:
        """Returns a result with its known findings hidden and its regressions added."""
        if not self._baseline:
            return result
        return self._baseline.accept(result) if self._update else self._configured(self._baseline.apply(result))

    def unvisited(self) -> list[ScreenResult]:
        """Returns a result for each of the baseline's screens that was not seen. Call it once a whole run is over."""
        if not self._baseline or unvisited_screen.RULE.id in self._config.off:
            return []
        results = {}
        for screen in self._baseline.unvisited(self._package):
            screen.optional |= self._update
            if screen.optional and not screen.signature.frame and not screen.signature.content:
                continue  # no screen, but an accepted capture of something else
            finding = unvisited_screen.finding(screen.package, screen.signature)
            result = ScreenResult(str(self._path), screen.package, screen.signature.title, audited=False)
            if not screen.optional:
                results[screen.place] = self._configured(replace(result, findings=(finding,)))
            else:
                results.setdefault(screen.place, replace(result, hidden=(replace(finding, hidden_by=IN_BASELINE),)))
        return list(results.values())

    def save(self) -> Update:
        if not (self._baseline and self._path and self._update):
            raise BadInput("This auditor does not update a baseline. Make it with update_baseline=True.")
        return self._baseline.save(self._path)

    def _configured(self, result: ScreenResult) -> ScreenResult:
        shown, hidden = self._config.filter(it for it in result.findings if it.rule not in self._config.off)
        return replace(result, findings=shown, hidden=(*result.hidden, *hidden))
