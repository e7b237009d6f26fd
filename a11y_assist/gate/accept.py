"""Takes findings into a baseline."""

from dataclasses import replace

from a11y_assist.gate.baseline import IN_BASELINE, Baseline
from a11y_assist.results import ScreenResult


def accept(baseline: Baseline, result: ScreenResult) -> ScreenResult:
    """Records the result for the next `save`, and gives it as the updated baseline will leave it."""
    baseline.record(result)
    accepted = (replace(finding, hidden_by=IN_BASELINE) for finding in result.findings)
    return replace(result, findings=(), hidden=(*result.hidden, *accepted))
