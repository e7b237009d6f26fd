"""Quietens, for every rule, the findings that an app's team can do nothing with."""

from dataclasses import replace

from a11y_assist.results import Severity, SkipReason
from a11y_assist.rules.rule import Rule, RuleContext, Skip, Verdicts, Violation

_OF_WHAT_IS_SEEN = {"missing-label", "small-target", "duplicate-bounds", "unreachable-action"}
"""Rules whose findings matter little on a view that draws nothing, such as a spacer or a shadow."""
_OF_COLOURS = {"text-contrast", "image-contrast"}


def without_noise(rule: Rule, context: RuleContext) -> Verdicts:
    for verdict in rule.check(context):
        if not isinstance(verdict, Violation):
            yield verdict
        elif verdict.element in context.embedded:
            yield Skip(verdict.element, SkipReason.EMBEDDED)
        elif rule.id in _OF_COLOURS and context.is_dimmed(verdict.element):
            yield Skip(verdict.element, SkipReason.OBSCURED, "dimmed by a scrim")
        elif rule.id in _OF_WHAT_IS_SEEN and context.is_invisible(verdict.element):
            yield replace(verdict, message=f"{verdict.message} Nothing is drawn there.", severity=Severity.INFO)
        else:
            yield verdict
