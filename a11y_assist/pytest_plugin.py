"""The `a11y` fixture. pytest loads this at every start, so the rest is imported only once a test asks for it."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from a11y_assist.api import Auditor, Report
    from a11y_assist.results import ScreenResult
    from a11y_assist.sources.session import Session


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("a11y-assist", "accessibility audits by the a11y fixture").addoption
    add("--a11y-report", metavar="FILE", type=_absolute, action="append", default=[], help="write every audited screen")
    add("--a11y-package", metavar="NAME", help="the app under test; a screen of anything else does not pass")
    add("--a11y-baseline", metavar="FILE", type=_absolute, help="fail only on findings that are not in this file")
    add("--a11y-update-baseline", action="store_true", help="accept the findings into the baseline")
    add("--a11y-config", metavar="FILE", type=_absolute, help="default: a11y-assist.toml where pytest starts")
    add("--a11y-fail-on", choices=("error", "warning", "info", "never"), default="error", help="default: error")
    add("--a11y-standard", choices=("android", "wcag22-aa"), help="default: the configuration's, or android")
    add("--a11y-no-model", action="store_true", help="run without the model")


def _absolute(name: str) -> Path:
    """Makes a path absolute, as a test may change the working directory."""
    return Path(name).absolute()


class ScreenChecker:
    """Audits screens for one test, and keeps them for `--a11y-report`."""

    def __init__(self, auditor: "Auditor", test: str, seen: "list[ScreenResult]") -> None:
        self._auditor, self._test, self._seen = auditor, test, seen

    def audit(self, session: "Session", name: str = "") -> "Report":
        """Audits the current screen of a uiautomator2 device or an Appium driver."""
        report = self._auditor.audit(session, f"{self._test} {name}".rstrip())
        self._seen += report.screens
        return report

    def check(self, session: "Session", name: str = "") -> "Report":
        """Audits the current screen, and fails the test unless the report passed."""
        __tracebackhide__ = True
        return self.audit(session, name).require_pass()


class _Run:
    """One pytest process's auditor, and the screens that it has seen."""

    def __init__(self, config: pytest.Config) -> None:
        from a11y_assist.api import Auditor
        from a11y_assist.config import CONFIG_FILE
        from a11y_assist.errors import BadInput
        from a11y_assist.outputs.formats import format_of, refuse_to_replace

        option: Any = config.option
        default_config = config.invocation_params.dir / CONFIG_FILE
        worker = getattr(config, "workerinput", {}).get("workerid")  # under pytest-xdist
        if worker and option.a11y_update_baseline:
            raise BadInput("Parallel workers would overwrite each other's baseline. Update it without -n.")
        self.reports = [path.with_name(f"{worker}-{path.name}") if worker else path for path in option.a11y_report]
        for path in self.reports:
            refuse_to_replace(path, filter(None, (option.a11y_baseline, option.a11y_config)))
        self.seen: list[ScreenResult] = []
        self.auditor = Auditor(
            package=option.a11y_package,
            config=option.a11y_config or (default_config if default_config.exists() else None),
            baseline=option.a11y_baseline,
            update_baseline=option.a11y_update_baseline,
            fail_on=option.a11y_fail_on,
            standard=option.a11y_standard,
            model=not option.a11y_no_model,
            pictures="html" in [format_of(path) for path in self.reports],
        )


_RUN = pytest.StashKey[_Run]()
_WORKERS = pytest.StashKey[list[list[str]]]()
"""Under pytest-xdist, the baseline's screens that each worker did not visit."""
_PROBLEMS = pytest.StashKey[list[str]]()


def _run_of(config: pytest.Config) -> _Run:
    if _RUN not in config.stash:
        config.stash[_RUN] = _Run(config)
    return config.stash[_RUN]


@pytest.fixture
def a11y(request: pytest.FixtureRequest) -> ScreenChecker:
    """Gives a checker: `a11y.check(driver)` fails the test if the current screen has accessibility faults."""
    from a11y_assist.errors import AssistError

    try:
        run = _run_of(request.config)
    except AssistError as error:
        raise pytest.fail.Exception(str(error), pytrace=False) from None
    return ScreenChecker(run.auditor, request.node.nodeid, run.seen)


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node: Any) -> None:
    node.config.stash.setdefault(_WORKERS, []).append(getattr(node, "workeroutput", {}).get("a11y_unvisited", []))


def pytest_sessionfinish(session: pytest.Session) -> None:
    """Writes the reports and the baseline, and fails a session that left screens of the baseline unvisited."""
    config = session.config
    if _WORKERS in config.stash:
        first, *others = config.stash[_WORKERS]
        problems = [message for message in first if all(message in other for other in others)]
    elif _RUN in config.stash or (config.getoption("a11y_baseline") and _ran_every_test(session)):
        problems = _finish(session)
    else:
        return
    if hasattr(config, "workeroutput"):
        config.workeroutput["a11y_unvisited"] = problems
    elif problems:
        config.stash[_PROBLEMS] = problems
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    for problem in config.stash.get(_PROBLEMS, []):
        terminalreporter.line(f"a11y-assist: {problem}", red=True)


def _finish(session: pytest.Session) -> list[str]:
    """Returns what fails the session, beyond its tests."""
    from a11y_assist.api import Report
    from a11y_assist.errors import AssistError
    from a11y_assist.outputs.formats import format_of, write_reports
    from a11y_assist.outputs.summary import ReportOptions, failing_level
    from a11y_assist.outputs.terminal import printable

    config = session.config
    level, updates = failing_level(config.option.a11y_fail_on), config.option.a11y_update_baseline
    try:
        run = _run_of(config)
        whole = _ran_every_test(session) and not (updates and session.testsfailed)
        unvisited = run.auditor.unvisited() if whole else ()
        screens = (*run.seen, *(() if hasattr(config, "workerinput") else unvisited))
        failed = write_reports({path: format_of(path) for path in run.reports}, lambda _: screens, ReportOptions(level))
        if updates and any(screen.inspectable for screen in run.seen):
            run.auditor.save_baseline()
    except AssistError as error:
        return [str(error)]
    failing = (it for it in Report(unvisited).findings if level and it.severity.at_least(level))
    return [*map(str, failed.values()), *(printable(finding.message) for finding in failing)]


def _ran_every_test(session: pytest.Session) -> bool:
    """Tells a whole run from one of chosen tests, which is not expected to visit every screen."""
    config = session.config
    narrowed = ("keyword", "markexpr", "deselect", "lf", "stepwise", "collectonly")
    chosen = any(config.getoption(name, None) for name in narrowed) or any("::" in it for it in config.args)
    return not (chosen or session.shouldstop or session.shouldfail or session.exitstatus == pytest.ExitCode.INTERRUPTED)
