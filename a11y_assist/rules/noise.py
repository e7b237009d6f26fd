"""Quietens, for every rule, the findings that an app's team can do nothing with."""

from collections.abc import Callable
from dataclasses import replace

from a11y_assist.results import Severity, SkipReason
from a11y_assist.rules.rule import RuleContext, Skip, Verdicts, Violation


def without_noise(check: Callable[[RuleContext], Verdicts], context: RuleContext) -> Verdicts:
    for verdict in check(context):
        if not isinstance(verdict, Violation):
            yield verdict
        elif verdict.element in context.embedded:
            yield Skip(verdict.element, SkipReason.EMBEDDED)
        elif "ratio" not in verdict.evidence and context.is_invisible(verdict.element):
            yield replace(verdict, message=f"{verdict.message} Nothing is drawn there.", severity=Severity.INFO)
        else:
            yield verdict
