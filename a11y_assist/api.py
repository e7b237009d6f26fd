"""The Python API. It runs the same pipeline as the command line."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from PIL import Image

from a11y_assist.config import load_config
from a11y_assist.errors import BadInput
from a11y_assist.gate import Gate, gate_outputs
from a11y_assist.outputs.formats import FailOn, Format, refuse_to_replace, render, write_report
from a11y_assist.outputs.summary import ReportOptions, Tally, failing_level
from a11y_assist.outputs.wording import about_screen
from a11y_assist.pipeline import Output, Pipeline, Settings
from a11y_assist.privacy.fields import SecretFields
from a11y_assist.results import Embeddings, Finding, Match, ScreenResult, Severity
from a11y_assist.screen import DeviceState
from a11y_assist.sources.capture import Screenshot, build_screen
from a11y_assist.sources.session import Session, read_session

StrPath = str | PathLike[str]


class AuditFailed(AssertionError):
    """The error of a report that did not pass. Its message is the report, as text."""

    def __init__(self, report: "Report") -> None:
        super().__init__(report)
        self.report = report


@dataclass(frozen=True, repr=False)
class Report:
    screens: tuple[ScreenResult, ...]
    fail_on: Severity | None = Severity.ERROR

    @property
    def findings(self) -> tuple[Finding, ...]:
        """Every occurrence, less those that the baseline or the configuration hides."""
        return tuple(finding for screen in self.screens for finding in screen.findings)

    @property
    def passed(self) -> bool:
        """Whether `a11y-assist audit` would exit with 0: an app was seen, all was read, and nothing fails."""
        tally = Tally()
        for screen in self.screens:
            tally.add(screen)
        return tally.complete and not tally.fails(self.fail_on)

    def require_pass(self) -> "Report":
        """Raises AuditFailed unless it passed."""
        __tracebackhide__ = True
        if not self.passed:
            raise AuditFailed(self)
        return self

    def save(self, path: StrPath, format: Format | None = None) -> None:
        """Writes the report. Without `format`, the file's name gives it."""
        refuse_to_replace(Path(path))
        write_report(Path(path), self.screens, format, ReportOptions(self.fail_on))

    def __str__(self) -> str:
        return "".join(render("text", self.screens)).rstrip()

    def __repr__(self) -> str:
        return f"<Report: screens={len(self.screens)}, findings={len(self.findings)}, passed={self.passed}>"


class Auditor:
    """Audits screens. Keep one for many: it loads the model once, and remembers which fields hold passwords."""

    def __init__(
        self,
        *,
        package: str | None = None,
        config: StrPath | None = None,
        baseline: StrPath | None = None,
        update_baseline: bool = False,
        fail_on: FailOn | Severity = "error",
        dpi: int | None = None,
        model: bool | StrPath = True,
        provider: str = "auto",
        ocr: bool = False,
        pictures: bool = True,
        language: str | None = None,
        standard: str | None = None,
    ) -> None:
        """Takes the options of `a11y-assist audit`. `pictures` keeps screenshots for an HTML report."""
        if update_baseline and not baseline:
            raise BadInput("There is no baseline to update. Name its file too.")
        settings = Settings(
            use_model=model is not False,
            model_folder=None if isinstance(model, bool) else Path(model),
            provider=provider,
            ocr=ocr,
            language=language,
            package=package,
            outputs=gate_outputs(baseline, pictures=pictures),
            config=load_config(Path(config) if config else None).with_standard(standard),
        )
        self._pipeline, self._secrets = Pipeline(settings), SecretFields()
        self._fail_on, self._dpi = failing_level(fail_on), dpi
        self._gate = Gate(settings, Path(baseline) if baseline else None, update=update_baseline)

    def audit(self, session: Session, name: str = "screen") -> Report:
        """Audits the current screen, read through a test's own uiautomator2 device or Appium driver."""
        __tracebackhide__ = True
        return self._report(_run_dump(self._pipeline, name, *read_session(session), self._dpi, self._secrets))

    def check(self, session: Session, name: str = "screen") -> Report:
        """Audits the current screen, and raises AuditFailed unless the report passed."""
        __tracebackhide__ = True  # pytest then points at the test's own line
        return self.audit(session, name).require_pass()

    def audit_dump(
        self,
        xml: str | bytes,
        screenshot: bytes | Image.Image | None = None,
        *,
        name: str = "screen",
        dpi: int | None = None,
    ) -> Report:
        """Audits a dump and its screenshot that are already in memory."""
        __tracebackhide__ = True  # pytest prints a frame's arguments, and a dump may hold a password
        return self._report(_run_dump(self._pipeline, name, xml, screenshot, None, dpi or self._dpi, self._secrets))

    def audit_files(self, path: StrPath, *more: StrPath, jobs: int | None = 1, whole_app: bool = True) -> Report:
        """Audits captures, or folders or zips of them. `jobs=None` uses all cores.

        With `whole_app`, each screen of the baseline that this auditor has not seen is a finding.
        """
        paths = [Path(each) for each in (path, *more)]
        report = self._report(self._pipeline.run_files(paths, dpi=self._dpi, jobs=jobs))
        return replace(report, screens=(*report.screens, *self.unvisited())) if whole_app else report

    def unvisited(self) -> tuple[ScreenResult, ...]:
        """Returns a result, with its finding, for each screen of the baseline that this auditor has not seen.

        With `update_baseline`, it accepts that they are not visited.
        """
        return tuple(self._gate.unvisited())

    def save_baseline(self) -> None:
        """Writes the findings of every screen audited so far into the baseline. It needs `update_baseline`."""
        self._gate.save()

    def _report(self, results: Iterable[ScreenResult]) -> Report:
        return Report(tuple(map(self._gate.judge, results)), self._fail_on)


class Model:
    """Finds controls by a phrase, and gives embeddings. Keep one for many screens, as it loads the model once.

    A source is a uiautomator2 device, an Appium driver, or the path of a capture or of a folder or zip of them.
    """

    def __init__(
        self,
        folder: StrPath | None = None,
        *,
        provider: str = "auto",
        config: StrPath | None = None,
        language: str | None = None,
    ) -> None:
        """Loads the built-in model, or the exported one in `folder`. `config` gives the team's labels."""
        self._settings = Settings(
            outputs=Output(0),
            language=language,
            config=load_config(Path(config) if config else None),
            model_folder=Path(folder) if folder else None,
            provider=provider,
        )
        self._predictor, self._secrets = Pipeline(self._settings).predictor, SecretFields()

    def find(self, phrase: str, source: Session | StrPath) -> list[Match]:
        """Returns the stops that an English phrase may mean, best first; none if nothing fits."""
        from a11y_assist.find.search import best_matches

        return best_matches(self._results(replace(self._settings, phrase=phrase), source))

    def embed(self, source: Session | StrPath) -> Iterator[Embeddings]:
        """Yields the vectors of each screen in turn."""
        results = self._results(replace(self._settings, outputs=Output.EMBEDDINGS), source)
        return (result.embeddings for result in results if result.embeddings)

    def _results(self, settings: Settings, source: Session | StrPath) -> Iterator[ScreenResult]:
        __tracebackhide__ = True
        pipeline = Pipeline(settings, self._predictor)
        pipeline.load()
        if isinstance(source, str | PathLike):
            return map(_require_readable, pipeline.run_files([Path(source)]))
        return iter(
            [*map(_require_readable, _run_dump(pipeline, "screen", *read_session(source), None, self._secrets))]
        )


def _run_dump(
    pipeline: Pipeline,
    name: str,
    xml: str | bytes,
    screenshot: Screenshot,
    state: DeviceState | None,
    dpi: int | None,
    secrets: SecretFields,
) -> list[ScreenResult]:
    __tracebackhide__ = True  # pytest prints a frame's arguments, and a dump may hold a password
    dump = xml.encode(errors="replace") if isinstance(xml, str) else xml
    picture = screenshot.copy() if isinstance(screenshot, Image.Image) else screenshot
    try:
        screen = build_screen(
            name, dump, picture, state=state, dpi=dpi, secrets=secrets, package=pipeline.settings.package
        )
    except BadInput as error:
        return [ScreenResult(name, error=str(error))]
    return pipeline.run_apps(screen)


def _require_readable(result: ScreenResult) -> ScreenResult:
    if result.error:
        raise BadInput(about_screen(result.source, result.error))
    return result
