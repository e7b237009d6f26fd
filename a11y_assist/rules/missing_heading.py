"""A screen of text with no heading."""

from a11y_assist.results import Severity, SkipReason
from a11y_assist.rules.rule import Rule, RuleContext, Skip, Verdicts, Violation

# Set by judgement: about two lines make a paragraph, and a few of them a text that one would want to skim.
_PARAGRAPH_LENGTH = 80
_FEWEST_PARAGRAPHS = 3


def check(context: RuleContext) -> Verdicts:
    elements = context.screen.elements
    if not (context.from_agent or elements[0].important is not None):  # Appium reports both
        yield Skip(None, SkipReason.NEEDS_AGENT)
        return
    if any(element.heading or element.role_description.startswith("heading") for element in elements):
        return
    texts = [stop for stop in context.screen.stops if stop.label and not stop.element.tappable]
    texts = [stop for stop in texts if not context.screen.visibility.hidden(stop.element)]
    paragraphs = sum(len(stop.label or "") >= _PARAGRAPH_LENGTH for stop in texts)
    if paragraphs >= _FEWEST_PARAGRAPHS:
        message = f"This screen has {paragraphs} paragraphs and no heading, so a listener cannot skim it."
        yield Violation(texts[0].element, message, {"paragraphs": paragraphs})


RULE = Rule(
    id="missing-heading",
    wcag="1.3.1",
    severity=Severity.WARNING,
    summary="A screen of text has no heading.",
    details="Screen reader users skim by jumping from heading to heading. A screen with three or more paragraphs and "
    "no heading is reported on its first text. It needs a dump from the agent or Appium, on Android 9 or later. The "
    "headings may only be scrolled out of view.",
    fix_views='Set `android:accessibilityHeading="true"` on each title.',
    fix_compose="Add `Modifier.semantics { heading() }` to each title.",
    check=check,
    on_by_default=False,
)
