"""Counts results as they pass, and says whether the run holds."""

from collections import Counter
from dataclasses import dataclass, field

from a11y_assist.results import ScreenResult, Severity

NO_APP_SCREEN = "No screen of an app was seen, so nothing was checked. Unlock the device, open the app and try again."


@dataclass
class Tally:
    inspected: int = 0
    unreadable: int = 0
    hidden: int = 0
    findings: Counter[Severity] = field(default_factory=Counter)

    def add(self, result: ScreenResult) -> ScreenResult:
        self.inspected += result.inspectable
        self.unreadable += result.error is not None
        self.hidden += len(result.hidden)
        self.findings.update(finding.severity for finding in result.findings)
        return result

    @property
    def complete(self) -> bool:
        """Without this, having no findings proves nothing."""
        return self.inspected > 0 and not self.unreadable

    def fails(self, level: Severity | None) -> bool:
        return level is not None and any(severity.at_least(level) for severity in self.findings)
