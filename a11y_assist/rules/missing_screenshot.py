"""A screenshot that should have been there, but is absent or cannot be used."""

from dataclasses import replace

from a11y_assist.results import Finding, ScreenResult, Severity
from a11y_assist.rules.rule import Rule, RuleContext, Verdicts, Violation, screen_finding
from a11y_assist.screen import Box


def check(context: RuleContext) -> Verdicts:
    if lost := context.screen.lost_picture:
        severity = None if lost.avoidable else Severity.WARNING
        yield Violation(context.screen.windows.app[0], _message(lost.reason), severity=severity)


def finding(result: ScreenResult) -> Finding:
    """Reports a screen that had a screenshot in the baseline."""
    name = result.package, result.signature.title, sorted(result.signature.frame)
    return as_regression(screen_finding(RULE, _message("There is no screenshot"), Box(0, 0, *result.size), name))


def as_regression(finding: Finding) -> Finding:
    return replace(finding, severity=Severity.ERROR, message=f"{finding.message} In the baseline it had a screenshot.")


def _message(reason: str) -> str:
    return f"{reason}, so contrast and drawn text were not checked."


RULE = Rule(
    id="missing-screenshot",
    wcag="1.4.3",
    severity=Severity.ERROR,
    summary="The checks that read pixels could not run, as the screenshot is missing or damaged.",
    details="A dump needs no screenshot unless the run's other captures have one, or the baseline's screen had one. It "
    "is a warning where none could be taken, as of a secure window or a screen that keeps moving. It follows the "
    "setting of `text-contrast`, unless it has its own.",
    fix_views="Capture the screen again. For a secure window, test a build without `FLAG_SECURE`.",
    fix_compose="The same.",
    check=check,
    whole_screen=True,
)
