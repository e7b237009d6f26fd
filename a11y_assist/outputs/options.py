"""What a report needs to know beyond the results."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from a11y_assist.results import Severity


@dataclass(frozen=True)
class ReportOptions:
    fail_on: Severity | None = Severity.ERROR
    """JUnit marks findings from this level up as failures."""
    locate: Callable[[str], Sequence[tuple[Path, int]]] = lambda _: []
    """The source files and lines that declare a resource id, for SARIF."""


def failing_level(fail_on: str) -> Severity | None:
    return None if fail_on == "never" else Severity(fail_on)
