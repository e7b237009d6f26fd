"""One rule's results on a screen."""

from a11y_assist.inference.prediction import Prediction
from a11y_assist.rules.engine import check_screen


def found(rule, screen, **understood):
    findings, _ = check_screen(screen, Prediction(**understood))
    return [finding for finding, _ in findings if finding.rule == rule]


def severities(rule, screen, **understood):
    return [finding.severity for finding in found(rule, screen, **understood)]


def reasons(rule, screen, **understood):
    _, skipped = check_screen(screen, Prediction(**understood))
    return [skip.reason for skip in skipped if skip.rule == rule]
