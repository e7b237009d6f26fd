"""A custom accessibility action with no label."""

from a11y_assist.language.words import spoken
from a11y_assist.results import Severity, SkipReason
from a11y_assist.rules.rule import Rule, RuleContext, Skip, Verdicts, Violation


def check(context: RuleContext) -> Verdicts:
    if not context.from_agent:
        yield Skip(None, SkipReason.NEEDS_AGENT)
        return
    for element in context.exposed:
        if element.action_labels and (count := sum(not spoken(label) for label in element.custom_actions)):
            actions = "A custom action of this view has" if count == 1 else f"{count} custom actions of this view have"
            yield Violation(element, f"{actions} no label, so a listener cannot choose it.", {"count": count})


RULE = Rule(
    id="unnamed-action",
    wcag="4.1.2",
    severity=Severity.WARNING,
    summary="A custom accessibility action has no label.",
    details="A custom action, such as “Archive” in place of a swipe, is offered only by its label. Only the agent's "
    "dumps hold the actions.",
    fix_views="Pass a label to `ViewCompat.addAccessibilityAction`, or to the `AccessibilityActionCompat`.",
    fix_compose="Give the `CustomAccessibilityAction` a `label`.",
    check=check,
)
