"""Decides which text read from pixels could be a password. With no field to go by, doubt withholds."""

import re
from collections.abc import Sequence
from string import ascii_lowercase, digits

from a11y_assist.privacy.words import names_secret
from a11y_assist.screen import Box, Screen, Widget
from a11y_assist.screen.screenshot import find_keyboard

Words = tuple[Box, str]

# A filled field loses its placeholder, so the button or the address beside it may be the only sign of a password.
_CREDENTIALS = re.compile(
    r"(log|sign)[ -]?(in|on|up)|regist|create (an )?account|unlock|forgot|user ?name|\w@\w|wi-?fi|ssid"
    r"|(verification|one[ -]time|access|backup|recovery|digit|enter( the| your)?) code|(seed|recovery) (phrase|words)"
    r"|(private|api|network|security) key|token|card number|pa[s5]{1,2}w?[o0]r?d"
    r"|anmeld|connexion|connecter|iniciar sesi|entrar|accedi|登录|登入|注册|验证码|ログイン",
    re.IGNORECASE,
)
_FORM_WORDS = re.compile(
    r"(?:(?:a|account|address|an|and|apple|back|cancel|card|close|code|confirm|continue|create|current|cv[cv]|done"
    r"|e-?mail|enter|exit|facebook|forgot|google|help|hide|in|log|login|me|menu|name|new|next|now|number|ok|old|on"
    r"|options|or|out|password|phone|pin|play|quit|register|remember|reset|save|security|settings|show|sign|skip"
    r"|start|submit|to|unlock|up|user|username|verify|with|your|密码|登录|注册)(?:\s+|[\s.:?…]*$))+",
    re.IGNORECASE,
)
_PROSE = re.compile(r"[^\W\d_]+([ ,'’-]+[^\W\d_]+)*,? [^\W\d_]+[.!?]?")
_MIXED = re.compile(r"(?<!\S)(?=\S{6})(?=\S*[A-Za-z]{2})\S*?(\d|[!#$%&*+=?@^_~]\w)|[•●*]{3}")
"""A word of six or more with letters and also a digit or a symbol within, or a row of dots."""
# Set by judgement, to err towards withholding.
_REACH = 8
"""In a caption's heights, above and below it."""
_LETTER_KEYS, _DIGIT_KEYS = 12, 8


def takes_typing(screen: Screen) -> bool:
    """Tells whether a keyboard is up. A one-window dump leaves it out, so there the picture is asked."""
    if screen.windows.keyboards or any(
        element.focused and element.widget is Widget.FIELD for element in screen.elements
    ):
        return True
    return not screen.windows.others and screen.image is not None and find_keyboard(screen.image) is not None


def shows_keys(lines: Sequence[Words]) -> bool:
    """Tells whether the lines are a number pad, or a keyboard that the app draws itself. A calendar has no 0."""
    marks = {word for _, text in lines for word in text.lower().split()}
    number_pad = "0" in marks and len(marks.intersection(digits)) >= _DIGIT_KEYS
    return number_pad or len(marks.intersection(ascii_lowercase)) >= _LETTER_KEYS


def could_be_secret(lines: Sequence[Words], screen: Screen) -> list[bool]:
    """Judges each line. On a screen that asks for credentials, only form words and distant prose are safe."""
    in_tree = [
        (element.box, f"{element.text} {element.description} {element.hint}")
        for element in screen.elements
        if element.visible
    ]
    captions = [box for box, text in (*lines, *in_tree) if names_secret(text) or _CREDENTIALS.search(text)]
    captions += [element.box for element in screen.elements if element.secret]
    if not captions:
        return [bool(_MIXED.search(text)) for _, text in lines]
    return [
        not _FORM_WORDS.fullmatch(text)
        and (not _PROSE.fullmatch(text) or any(_within_reach(box, caption) for caption in captions))
        for box, text in lines
    ]


def _within_reach(line: Box, caption: Box) -> bool:
    return max(line.top - caption.bottom, caption.top - line.bottom) <= _REACH * max(caption.height, line.height)
