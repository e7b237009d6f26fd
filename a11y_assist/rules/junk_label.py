"""A name that was never meant for people."""

import re

from a11y_assist.results import Remedy, Severity
from a11y_assist.rules.rule import Fault, Rule, Verdicts
from a11y_assist.rules.subject import Subject
from a11y_assist.screen import Element
from a11y_assist.screen.widgets import IMAGES
from a11y_assist.screen.words import spoken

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


def check(subject: Subject) -> Verdicts:
    for node in subject.elements:
        name = spoken(node.description or (node.text if node.widget in IMAGES else ""))
        if not name or len(name) > _LONGEST or node not in subject.stop_around:
            continue
        kind = junk_kind(name)
        if kind and not _shows(node, name):
            yield Fault(node, f'"{name}" is {kind}, not a name.', {"name": name, "kind": kind}, remedy=Remedy.LABEL)


def junk_kind(name: str) -> str | None:
    return next((kind for kind, pattern in _JUNK.items() if pattern.fullmatch(name)), None)


def _shows(node: Element, name: str) -> bool:
    """A user name or a file name is the right name for the view that shows it, and for the picture beside that."""
    family = (node.parent or node).children[max(0, node.branch - 2) : node.branch + 3]
    return any(other.widget not in IMAGES and spoken(other.text) == name for other in (*family, *node.children[:4]))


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
