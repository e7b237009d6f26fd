"""Keeps an app's text from acting on whatever shows it."""

import re

_BREAKS = re.compile(r"[\t\n\r\u2028\u2029]+")
# C0 and C1 controls start escape sequences; bidi embeddings, overrides and isolates reorder the text after them;
# surrogates (from undecodable file names) and non-characters are illegal in UTF-8 or XML.
_ACTIVE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """One line that a terminal or an XML file can hold, with control characters spelled out, as in `\\x1b`.

    Give it to rich inside a `Text`, never as a plain string, which rich reads as markup.
    """
    return _ACTIVE.sub(lambda match: ascii(match[0])[1:-1], _BREAKS.sub(" ", text))
