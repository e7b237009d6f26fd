"""A description that says the role, the state or the gesture."""

import re

from a11y_assist.language.words import spoken
from a11y_assist.results import Severity
from a11y_assist.rules.rule import Rule, RuleContext, Verdicts, Violation

_REDUNDANT = re.compile(
    r"\b(?:(?P<role>button|check ?box)|(?P<state>(?<!\d )(?:un)?(?:checked|selected))|(?P<gesture>click|swipe|tap))\b",
    re.IGNORECASE,
)


def check(context: RuleContext) -> Verdicts:
    for element in context.elements:
        if not element.description or not (found := _REDUNDANT.search(element.description)):
            continue
        description = spoken(element.description)
        if description.casefold() == spoken(element.text).casefold():  # the words on show belong in the name
            continue
        message = f'"{description}" says "{found[0]}"; leave the {found.lastgroup} to the screen reader.'
        words = ", ".join(dict.fromkeys(match[0] for match in _REDUNDANT.finditer(description)))
        # Flutter and the web put plain text in the description, where such a word is often just prose.
        severity = None if element.actionable or len(description.split()) <= 4 else Severity.INFO
        yield Violation(element, message, {"description": description, "words": words}, severity)


RULE = Rule(
    id="redundant-description",
    wcag="4.1.2",
    severity=Severity.WARNING,
    summary="A description repeats the role, the state or the gesture.",
    details="“Play button” is read as “Play button, button”, a state in a name goes stale, and “tap” is wrong for "
    "someone who double-taps or uses a switch. The words are button, checkbox, check box, checked, unchecked, "
    "selected, unselected, click, swipe and tap. In a longer sentence with no action it is only `info`.",
    fix_views="Drop the word. Give state by `isSelected` or `ViewCompat.setStateDescription`, and name an action by "
    "`ViewCompat.replaceAccessibilityAction`.",
    fix_compose="Drop the word. Use `role`, `selected` and `stateDescription` in `semantics`, and `onClickLabel`.",
    check=check,
    english_only=True,
)
