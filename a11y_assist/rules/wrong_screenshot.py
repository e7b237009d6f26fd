"""A screenshot that was set aside, as it shows another screen than its dump."""

from a11y_assist.results import Severity
from a11y_assist.rules.rule import Rule, RuleContext, Verdicts, Violation


def check(context: RuleContext) -> Verdicts:
    if context.screen.in_sync is False:
        message = "Its screenshot seems to show another screen, so contrast was not checked."
        yield Violation(context.screen.windows.app[0], message)


RULE = Rule(
    id="wrong-screenshot",
    wcag="1.4.3",
    severity=Severity.WARNING,
    summary="Contrast could not be checked, as the screenshot shows another screen than the dump.",
    details="The two were probably taken on either side of an animation or a change of screen. It follows the "
    "setting of `text-contrast`, unless it has its own.",
    fix_views="Wait for the screen to settle, and capture it again.",
    fix_compose="The same.",
    check=check,
    whole_screen=True,
)
