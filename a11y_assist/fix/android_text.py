"""Android's rules for the text of a string resource."""

import re
import unicodedata
from xml.sax.saxutils import escape

_SPECIAL = re.compile(r"""[\\'"]|^[@?]""")
_NOT_XML = re.compile("[\ufffe\uffff]")
_QUOTING = re.compile(r'\\u([0-9a-fA-F]{4})|\\(.)|"')
_NAME_LENGTH = 40


def string_element(name: str, label: str) -> str:
    body = escape(_SPECIAL.sub(r"\\\g<0>", _NOT_XML.sub("", label)))
    # Otherwise aapt2 and lint take a percent sign for a placeholder.
    unformatted = ' formatted="false"' if "%" in label else ""
    return f'<string name="{name}"{unformatted}>{body}</string>'


def unescaped(body: str) -> str:
    """What a string's body, already free of XML's escapes, reads as."""

    def character(match: re.Match[str]) -> str:
        return chr(int(match[1], 16)) if match[1] else {"n": "\n", "t": "\t"}.get(match[2], match[2] or "")

    return _QUOTING.sub(character, " ".join(body.split()))


def string_name(label: str, element: str) -> str:
    """From the label's words or, where it is in another script, the control's id."""
    plain = "".join(letter for letter in unicodedata.normalize("NFKD", label) if not unicodedata.combining(letter))
    words = re.findall("[a-z0-9]+", plain.lower()) or re.findall("[a-z0-9]+", element.lower()) or ["label"]
    return f"a11y_{'_'.join(words)[:_NAME_LENGTH].rstrip('_')}"
