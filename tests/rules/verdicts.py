"""One rule's results on a screen."""

from a11y_assist.rules import check_screen
from a11y_assist.understanding import Understanding


def found(rule, screen, **understood):
    findings, _ = check_screen(screen, Understanding(**understood))
    return [finding for finding, _ in findings if finding.rule == rule]


def severities(rule, screen, **understood):
    return [finding.severity for finding in found(rule, screen, **understood)]


def reasons(rule, screen, **understood):
    _, skipped = check_screen(screen, Understanding(**understood))
    return [skip.reason for skip in skipped if skip.rule == rule]
