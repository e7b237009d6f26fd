"""A description that says the role, the state or the gesture."""

import re

from a11y_assist.results import Severity
from a11y_assist.rules.rule import Fault, Rule, Verdicts
from a11y_assist.rules.subject import Subject
from a11y_assist.screen.words import spoken

_REDUNDANT = re.compile(
    r"\b(?:(?P<role>button|check ?box)|(?P<state>(?<!\d )(?:un)?(?:checked|selected))|(?P<gesture>click|swipe|tap))\b",
    re.IGNORECASE,
)


def check(subject: Subject) -> Verdicts:
    for node in subject.elements:
        if not node.description or not (found := _REDUNDANT.search(node.description)):
            continue
        description = spoken(node.description)
        if description.casefold() == spoken(node.text).casefold():  # the words on show belong in the name
            continue
        message = f'"{description}" says "{found[0]}"; leave the {found.lastgroup} to the screen reader.'
        words = ", ".join(dict.fromkeys(match[0] for match in _REDUNDANT.finditer(description)))
        # Flutter and the web put plain text in the description, where such a word is often just prose.
        severity = None if node.actionable or len(description.split()) <= 4 else Severity.INFO
        yield Fault(node, message, {"description": description, "words": words}, severity)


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
