"""The Python API. It runs the same pipeline as the command line."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from warnings import warn

from PIL import Image

from a11y_assist.batch import read_results
from a11y_assist.errors import BadInput
from a11y_assist.gate import Baseline, load_config
from a11y_assist.gate.accept import accept
from a11y_assist.outputs.formats import FailOn, Format, refuse_to_replace, render, write_report
from a11y_assist.outputs.options import ReportOptions, failing_level
from a11y_assist.outputs.tally import Tally
from a11y_assist.pipeline import Pipeline, Settings
from a11y_assist.results import Finding, ScreenResult, Severity
from a11y_assist.screen import build_screen
from a11y_assist.screen.secrets import SecretFields
from a11y_assist.sources.session import Session, read_session
from a11y_assist.twins.memory import Twins

StrPath = str | PathLike[str]


class AuditFailed(AssertionError):
    """Its message is the report, as text."""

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
        """As `a11y-assist audit` exiting with 0: an app was seen, all was read, and nothing reaches `fail_on`."""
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
        """Without `format`, the file's name gives it."""
        refuse_to_replace(Path(path))
        write_report(Path(path), self.screens, format, ReportOptions(self.fail_on))

    def __str__(self) -> str:
        return "".join(render("text", self.screens)).rstrip()

    def __repr__(self) -> str:
        return f"<Report: screens={len(self.screens)}, findings={len(self.findings)}, passed={self.passed}>"


class Auditor:
    """Keep one for many screens: it loads the model once, and remembers which fields hold passwords."""

    def __init__(
        self,
        *,
        config: StrPath | None = None,
        baseline: StrPath | None = None,
        update_baseline: bool = False,
        fail_on: FailOn | Severity = "error",
        dpi: int | None = None,
        model: bool | StrPath = True,
        provider: str = "auto",
        ocr: bool = False,
        pictures: bool = True,
    ) -> None:
        """The options are those of `a11y-assist audit`. `pictures` keeps screenshots for an HTML report."""
        if update_baseline and not baseline:
            raise BadInput("There is no baseline to update. Name its file too.")
        settings = Settings(
            use_model=model is not False,
            model_folder=None if isinstance(model, bool) else Path(model),
            provider=provider,
            ocr=ocr,
            keep_pictures=pictures,
            config=load_config(Path(config) if config else None),
        )
        self._pipeline, self._secrets = Pipeline(settings), SecretFields()
        self._twins = Twins(settings.config)
        self._fail_on, self._dpi = failing_level(fail_on), dpi
        self._baseline = Baseline.load(Path(baseline), missing_ok=update_baseline) if baseline else None
        self._baseline_to_update = Path(baseline) if baseline and update_baseline else None

    def audit(self, session: Session, name: str = "screen") -> Report:
        """The current screen, read through a test's own uiautomator2 device or Appium driver."""
        xml, screenshot, dpi = read_session(session, self._dpi)
        return self.audit_dump(xml, screenshot, name=name, dpi=dpi)

    def check(self, session: Session, name: str = "screen") -> Report:
        """As `audit`, but raises AuditFailed unless the report passed."""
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
        """A dump and its screenshot, already in memory."""
        __tracebackhide__ = True  # pytest prints a frame's arguments, and a dump may hold a password
        dump = xml.encode(errors="replace") if isinstance(xml, str) else xml
        picture = screenshot.copy() if isinstance(screenshot, Image.Image) else screenshot
        try:
            screen = build_screen(name, dump, picture, dpi=dpi or self._dpi, secrets=self._secrets)
        except BadInput as error:
            return self._report([ScreenResult(name, error=str(error))])
        return self._report([self._twins.apply(self._pipeline.run(screen))])

    def audit_files(self, path: StrPath, *more: StrPath, jobs: int | None = 1) -> Report:
        """Captures, or folders or zips of them. `jobs=None` uses all cores."""
        paths = [Path(each) for each in (path, *more)]
        return self._report(read_results(paths, self._pipeline.settings, notify=warn, dpi=self._dpi, jobs=jobs))

    def save_baseline(self) -> None:
        """With `update_baseline`, writes the findings of every screen audited so far into the baseline."""
        if not (self._baseline and self._baseline_to_update):
            raise BadInput("This auditor does not update a baseline. Make it with update_baseline=True.")
        self._baseline.save(self._baseline_to_update)

    def _report(self, results: Iterable[ScreenResult]) -> Report:
        if baseline := self._baseline:
            results = (accept(baseline, each) if self._baseline_to_update else baseline.apply(each) for each in results)
        return Report(tuple(results), self._fail_on)
