"""The `a11y` fixture. pytest loads this at every start, so the rest is imported only once a test asks for it."""

from collections.abc import Iterator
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
    add("--a11y-baseline", metavar="FILE", type=_absolute, help="fail only on findings that are not in this file")
    add("--a11y-update-baseline", action="store_true", help="accept the findings into the baseline")
    add("--a11y-config", metavar="FILE", type=_absolute, help="default: a11y-assist.toml where pytest starts")
    add("--a11y-fail-on", choices=("error", "warning", "info", "never"), default="error", help="default: error")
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


@pytest.fixture(scope="session")
def _a11y_run(pytestconfig: pytest.Config) -> "Iterator[tuple[Auditor, list[ScreenResult]]]":
    from a11y_assist.api import Auditor, Report
    from a11y_assist.config import CONFIG_FILE
    from a11y_assist.errors import AssistError
    from a11y_assist.outputs.formats import format_of, refuse_to_replace
    from a11y_assist.outputs.summary import failing_level

    option: Any = pytestconfig.option
    default_config = pytestconfig.invocation_params.dir / CONFIG_FILE
    worker = getattr(pytestconfig, "workerinput", {}).get("workerid")  # under pytest-xdist
    if worker and option.a11y_update_baseline:
        pytest.fail("Parallel workers would overwrite each other's baseline. Update it without -n.", pytrace=False)
    reports = [path.with_name(f"{worker}-{path.name}") if worker else path for path in option.a11y_report]
    try:
        for path in reports:
            refuse_to_replace(path, filter(None, (option.a11y_baseline, option.a11y_config)))
        auditor = Auditor(
            config=option.a11y_config or (default_config if default_config.exists() else None),
            baseline=option.a11y_baseline,
            update_baseline=option.a11y_update_baseline,
            fail_on=option.a11y_fail_on,
            model=not option.a11y_no_model,
            pictures="html" in [format_of(path) for path in reports],
        )
    except AssistError as error:
        raise pytest.fail.Exception(str(error), pytrace=False) from None
    seen: list[ScreenResult] = []
    yield auditor, seen
    for path in reports:
        Report(tuple(seen), failing_level(option.a11y_fail_on)).save(path)
    if option.a11y_update_baseline and any(screen.inspectable for screen in seen):
        auditor.save_baseline()


@pytest.fixture
def a11y(request: pytest.FixtureRequest, _a11y_run: "tuple[Auditor, list[ScreenResult]]") -> ScreenChecker:
    """Gives a checker: `a11y.check(driver)` fails the test if the current screen has accessibility faults."""
    auditor, seen = _a11y_run
    return ScreenChecker(auditor, request.node.nodeid, seen)
