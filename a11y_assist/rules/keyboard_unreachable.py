"""A control that takes taps, but that the Tab key never reaches."""

from a11y_assist.results import Severity
from a11y_assist.rules.keyboard_trap import is_trapped, unreached
from a11y_assist.rules.rule import Rule, RuleContext, Verdicts, Violation


def check(context: RuleContext) -> Verdicts:
    behind_a_trap = is_trapped(context)
    for element in unreached(context):
        if not element.focusable:
            yield Violation(element, "It takes taps but is not focusable, so a keyboard cannot reach it.")
        elif not behind_a_trap:
            yield Violation(element, "Tab goes round the screen without stopping here.")


RULE = Rule(
    id="keyboard-unreachable",
    wcag="2.1.1",
    severity=Severity.WARNING,
    summary="A control takes taps, but the Tab key never reaches it.",
    details="People who use a keyboard cannot operate it. `explore --also keyboard` presses Tab until the focus comes "
    "round again. What the arrow keys usually reach, such as the rows of a `ListView` and the other buttons of a radio "
    "group, is not reported.",
    fix_views='Set `android:focusable="true"`, and check the `android:nextFocusForward` of the views before it.',
    fix_compose="Use `Modifier.clickable`, which is focusable, in place of `pointerInput`.",
    check=check,
    on_by_default=False,
)
