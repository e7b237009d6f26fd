"""A team's choices: which rules count and how much, what is suppressed, and its own labels."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from a11y_assist.gate.labels import TeamLabel
from a11y_assist.results import Finding, Severity


@dataclass(frozen=True, slots=True)
class Suppression:
    """One rule on one element, which is given by its id or by the finding's fingerprint."""

    rule: str
    reason: str
    id: str = ""
    fingerprint: str = ""

    def covers(self, finding: Finding) -> bool:
        ids = "", finding.spot.element, finding.resource_id.rpartition(":id/")[2]
        return finding.rule == self.rule and self.id in ids and self.fingerprint in ("", finding.fingerprint)


@dataclass(frozen=True)
class Config:
    """Plain data, so that it can be sent to a worker process."""

    severities: Mapping[str, Severity] = field(default_factory=dict)
    on: frozenset[str] = frozenset()
    """Giving a rule a severity turns it on too."""
    off: frozenset[str] = frozenset()
    suppressions: tuple[Suppression, ...] = ()
    labels: tuple[TeamLabel, ...] = ()

    def sift(self, findings: Iterable[Finding]) -> tuple[tuple[Finding, ...], tuple[Finding, ...]]:
        """The findings to report and those to hide, at the team's severities."""
        shown, hidden = [], []
        for finding in findings:
            if finding.rule in self.severities:
                finding = replace(finding, severity=self.severities[finding.rule])
            if suppression := next((item for item in self.suppressions if item.covers(finding)), None):
                hidden.append(replace(finding, hidden_by=f"suppressed: {suppression.reason}"))
            else:
                shown.append(finding)
        return tuple(shown), tuple(hidden)
