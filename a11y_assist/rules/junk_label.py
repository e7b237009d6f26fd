"""A name that was never meant for people."""

import re

from a11y_assist.language.words import id_words, spoken
from a11y_assist.results import Remedy, Severity
from a11y_assist.rules.rule import Rule, RuleContext, Verdicts, Violation
from a11y_assist.screen import Element
from a11y_assist.screen.element import IMAGES

_PLACEHOLDER = re.compile(
    r"(null|undefined|todo|tbd|(content ?)?desc(ription)?|(image|img|icon|button|btn|graphic)( ?(view|button))?"
    r"|image desc(ription)?|placeholder|unlabell?ed|\[object object\]) ?\d*",
    re.IGNORECASE,
)
# What Java, Python, ICU, JavaScript and their translation libraries leave where a value was to go.
_UNFILLED = re.compile(
    r"%\d+\$[-+,.\d]*[a-z@]|(?<![\d%])%(\(\w+\))?(\.\d|0\d)?[sdf@](?![^\W_])|\{\w[\w.]*\}|\{\{ [\w.]+ \}\}"
    r"|\[object Object\]|(?<!\w)(null|undefined|NaN)(?=$|[,.:%']| (null|undefined)\b)"
)
_FILE_NAME = re.compile(r"\S+\.(png|jpe?g|webp|gif|svg|avif|heic|bmp)(\?\S*)?", re.IGNORECASE)
# A browser names a picture with no alt text by its address, or by the last part of it.
_ADDRESS = re.compile(
    r"((https?|file|content|android\.resource):/|(data|blob):\w+[/:]|www\.[\w.-]+/|[^\s?]*+\?\w+=)\S+"
    r"|(?=\S*[a-f])(?=\S*\d)[\da-f-]{16,}",
    re.IGNORECASE,
)
_IDENTIFIER = re.compile(
    r"@(null|\d{6,})|@\+?(string|id|drawable)/\w+|[\w.]+:id/\w+|[A-Za-z][A-Za-z\d]*(_[A-Za-z\d]+)+"
    r"|[a-z]{2,}([A-Z][a-z]+)+\d*"
)
# A brand may have inner capitals or a hyphen too, so one word like that is an id only with a programmer's word in it.
_ONE_WORD = re.compile(r"[A-Za-z][A-Za-z\d.:-]*[A-Za-z\d]")
_CODE_WORDS = {"btn", "button", "img", "lbl", "txt", "fab", "toolbar", "navbar", "imageview", "textview", "testid"}
_FIRST_CODE_WORDS = {"ic", "iv", "ib", "nav"}
_LAST_CODE_WORDS = {"icon", "image", "layout", "container", "wrapper", "label", "field", "input", "checkbox", "toggle"}
_LAST_CODE_WORDS |= {"cell", "item", "cta", "tab", "header"}
_VIEW_KINDS = {"image", "text", "recycler", "list", "scroll", "card", "web", "search", "grid"}
_LONGEST = 200


def check(context: RuleContext) -> Verdicts:
    for element in context.exposed:
        name = spoken(element.description or (element.text if element.widget in IMAGES else ""))
        if not name or element not in context.stop_around:
            continue
        if _ADDRESS.fullmatch(name[:_LONGEST]) and not _FILE_NAME.fullmatch(name[:_LONGEST]):
            kind = None if context.may_draw(element, name) else "an address"
        else:
            kind = junk_kind(name) if len(name) <= _LONGEST else None
        if kind and not _shows(element, name):
            message = f'"{name[:_LONGEST]}" is {kind}, not a name.'
            yield Violation(element, message, {"name": name[:_LONGEST], "kind": kind}, remedy=Remedy.LABEL)


def junk_kind(name: str) -> str | None:
    if _PLACEHOLDER.fullmatch(name):
        return "a placeholder"
    if _FILE_NAME.fullmatch(name):
        return "a file name"
    if _IDENTIFIER.fullmatch(name) or _is_test_id(name):
        return "an identifier"
    if _ADDRESS.fullmatch(name):
        return "an address"
    return "an unfilled template" if _UNFILLED.search(name) else None


def _is_test_id(name: str) -> bool:
    words = id_words(name) if _ONE_WORD.fullmatch(name) else ()
    if len(words) < 2:
        return False
    # Hyphens join ordinary words too, as in "Off-label" or "Sub-item", but those do not run to three parts.
    ends_as_code = words[-1] in _LAST_CODE_WORDS and (name.count("-") != 1 or words[-1] in ("icon", "image"))
    is_view = words[-1] == "view" and words[-2] in _VIEW_KINDS
    starts_as_code = words[0] in _FIRST_CODE_WORDS or name.startswith("test-")
    return ends_as_code or is_view or starts_as_code or not _CODE_WORDS.isdisjoint(words)


def _shows(element: Element, name: str) -> bool:
    """Tells whether the view, or one beside it, shows the name. A user name or file name is then the right name."""
    family = (element.parent or element).children[max(0, element.branch - 2) : element.branch + 3]
    return any(other.widget not in IMAGES and spoken(other.text) == name for other in (*family, *element.children[:4]))


RULE = Rule(
    id="junk-label",
    wcag="1.1.1",
    severity=Severity.WARNING,
    summary="A description is a file name, an address, an identifier or a placeholder.",
    details="“ic_share_24”, “BtnBack”, “banner.png”, a picture's URL, “Remove %1$s” and “null” pass a check for "
    "missing labels and tell the listener nothing. Words that the screen also shows, such as a user name, are left "
    "alone.",
    fix_views="Set `android:contentDescription` to what the control does, or to `@null` on decoration. Find views in "
    "tests by id.",
    fix_compose="Set `contentDescription` to what the control does, or to `null` on decoration. Find nodes in tests by "
    "`Modifier.testTag`.",
    check=check,
)
