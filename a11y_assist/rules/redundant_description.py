"""A description that says the role, the state or the gesture."""

import re
from itertools import islice

from a11y_assist.language.words import spoken
from a11y_assist.results import Severity
from a11y_assist.rules.rule import Rule, RuleContext, Verdicts, Violation
from a11y_assist.screen import Element

_REDUNDANT = re.compile(
    r"\b(?:(?P<role>button|check ?box)|(?P<state>(?:un)?(?:checked|selected))|(?P<gesture>click|swipe|tap))\b",
    re.IGNORECASE,
)
# Before "selected", these make it speak of other things: "3 files selected", "Delete selected".
_OF_OTHERS = re.compile(
    r"\b(\d+( \w+)?|no \w+|none|nothing|all|the|last|add|archive|clear|copy|delete|download|edit|export|move|remove"
    r"|send|share|show) $",
    re.IGNORECASE,
)
_NEXT_WORD = re.compile(r"[ -]([^\W\d]+)")
_CONTROL_WORDS = {"tab", "button", "checkbox", "radio", "double"}
_NEARBY_NODES = 12
_CONTEXT = 40


def check(context: RuleContext) -> Verdicts:
    for element in context.exposed:
        if not element.description or not _REDUNDANT.search(element.description):
            continue
        description = spoken(element.description)
        unseen = _without_shown_words(description, element)
        matches = [match for match in _REDUNDANT.finditer(unseen) if not _is_adjective(match, element)]
        if not matches:
            continue
        message = f'"{description}" says "{matches[0][0]}"; leave the {matches[0].lastgroup} to the screen reader.'
        words = ", ".join(dict.fromkeys(match[0] for match in matches))
        # Flutter and the web put the words on show in the description, where such a word is often just prose.
        prose = not element.actionable and len(description.split()) > 4
        prose |= context.may_draw(element, description) and all(match["gesture"] for match in matches)
        yield Violation(
            element, message, {"description": description, "words": words}, Severity.INFO if prose else None
        )


def _without_shown_words(description: str, element: Element) -> str:
    """Leaves out the text of the control and of its children, since the words on show belong in the name."""
    for inner in islice(element.walk(), _NEARBY_NODES):
        if (shown := spoken(inner.text)) and _REDUNDANT.search(shown):
            if shown.casefold() == description.casefold():
                return ""
            description = description.replace(shown, "…")
    return description


def _is_adjective(match: re.Match[str], element: Element) -> bool:
    """Tells "Selected country" and "Checked baggage" from the control's own state, as in "Home, selected"."""
    if not match["state"]:
        return False
    before = match.string[max(0, match.start() - _CONTEXT) : match.start()]
    if _OF_OTHERS.search(before):
        return True
    following = _NEXT_WORD.match(match.string, match.end())
    if not following or following[1].casefold() in _CONTROL_WORDS:
        return False
    opens = before.rstrip()[-1:] in ".,:;" and not (element.selected or element.checkable)
    return following[1].islower() or opens


RULE = Rule(
    id="redundant-description",
    wcag="4.1.2",
    severity=Severity.WARNING,
    summary="A description repeats the role, the state or the gesture.",
    details="“Play button” is read as “Play button, button”, a state in a name goes stale, and “tap” is wrong for "
    "someone who double-taps or uses a switch. The words are button, checkbox, check box, checked, unchecked, "
    "selected, unselected, click, swipe and tap. Words that the control shows, and adjectives as in “Selected "
    "country”, are left alone. Where the description may be the text on show, as in Flutter, it is only `info`.",
    fix_views="Drop the word. Give state by `isSelected` or `ViewCompat.setStateDescription`, and name an action by "
    "`ViewCompat.replaceAccessibilityAction`.",
    fix_compose="Drop the word. Use `role`, `selected` and `stateDescription` in `semantics`, and `onClickLabel`.",
    check=check,
    english_only=True,
)
