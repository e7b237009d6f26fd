"""A name that was never meant for people."""

import re

from a11y_assist.language.words import spoken
from a11y_assist.results import Remedy, Severity
from a11y_assist.rules.rule import Rule, RuleContext, Verdicts, Violation
from a11y_assist.screen import Element
from a11y_assist.screen.element import IMAGES

_JUNK = {
    "a placeholder": re.compile(
        r"(null|undefined|todo|tbd|(content ?)?desc(ription)?|(image|img|icon|button|btn|graphic)( ?(view|button))?"
        r"|image desc(ription)?|placeholder|unlabell?ed|\[object object\]) ?\d*",
        re.IGNORECASE,
    ),
    "a file name": re.compile(r"\S+\.(png|jpe?g|webp|gif|svg)(\?\S*)?", re.IGNORECASE),
    "an identifier": re.compile(
        r"@(null|\d{6,})|@\+?(string|id|drawable)/\w+|[\w.]+:id/\w+|[A-Za-z][A-Za-z\d]*(_[A-Za-z\d]+)+"
        r"|[a-z]{2,}([A-Z][a-z]+)+\d*"
    ),
}
_LONGEST = 200


def check(context: RuleContext) -> Verdicts:
    for element in context.elements:
        name = spoken(element.description or (element.text if element.widget in IMAGES else ""))
        if not name or len(name) > _LONGEST or element not in context.stop_around:
            continue
        kind = junk_kind(name)
        if kind and not _shows(element, name):
            yield Violation(
                element, f'"{name}" is {kind}, not a name.', {"name": name, "kind": kind}, remedy=Remedy.LABEL
            )


def junk_kind(name: str) -> str | None:
    return next((kind for kind, pattern in _JUNK.items() if pattern.fullmatch(name)), None)


def _shows(element: Element, name: str) -> bool:
    """Tells whether the view, or one beside it, shows the name. A user name or file name is then the right name."""
    family = (element.parent or element).children[max(0, element.branch - 2) : element.branch + 3]
    return any(other.widget not in IMAGES and spoken(other.text) == name for other in (*family, *element.children[:4]))


RULE = Rule(
    id="junk-label",
    wcag="1.1.1",
    severity=Severity.WARNING,
    summary="A description is a file name, an identifier or a placeholder.",
    details="“ic_share_24”, “banner.png”, “image” and “null” pass a check for missing labels and tell the listener "
    "nothing. Words that the screen also shows, such as a user name, are left alone.",
    fix_views="Set `android:contentDescription` to what the control does, or to `@null` on decoration. Find views in "
    "tests by id.",
    fix_compose="Set `contentDescription` to what the control does, or to `null` on decoration. Find nodes in tests by "
    "`Modifier.testTag`.",
    check=check,
)
