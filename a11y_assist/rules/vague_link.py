"""A link that does not say where it leads."""

import re

from a11y_assist.results import Severity
from a11y_assist.rules.rule import Rule, RuleContext, Verdicts, Violation

_VAGUE = {"click", "tap", "go", "here", "learn", "more", "this", "page", "link", "about"}
_MENU_NAMES = {"about", "more", "go", "learn", "link", "page"}


def check(context: RuleContext) -> Verdicts:
    for stop in context.screen.stops:
        if not (stop.label and stop.element.clickable):
            continue
        words = re.findall(r"\w+", stop.label.casefold())
        if words and _VAGUE.issuperset(words):
            usual = len(words) == 1 and words[0] in _MENU_NAMES
            message = f'"{stop.label}" does not say where it leads.'
            yield Violation(stop.element, message, {"name": stop.label}, Severity.INFO if usual else None)


RULE = Rule(
    id="vague-link",
    wcag="2.4.4",
    severity=Severity.WARNING,
    summary="A link's name, such as “Learn more”, does not say where it leads.",
    details="People who jump from control to control hear the name without the text around it. A dump shows no spans, "
    "so the whole names of clickable stops are tested. A usual menu entry, such as “About”, is only `info`.",
    fix_views="Name the destination in the text, or extend it in `android:contentDescription`.",
    fix_compose="Name the destination in the text, or extend it in `Modifier.semantics { contentDescription = … }`.",
    check=check,
    english_only=True,
)
