"""Splits an app's text and resource ids into words."""

import re
import unicodedata
from functools import lru_cache

from Stemmer import Stemmer

_UNSPOKEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc"
    "\ue000-\uf8ff\U000f0000-\U0010ffff]"
)
_SEPARATORS = " ,;|·•-\ufe0e\ufe0f"
_STRAY_SEPARATOR = re.compile(f"^,|,$|, ?,|^[{re.escape(_SEPARATORS)}]+$")
_ID_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, Japanese and Chinese are matched by character
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+|\d+(?:st|nd|rd|th)?|[+#*%=@?×÷]")
_LATIN_ACCENT = re.compile("[\u0300-\u036f]|['’]s\\b|['’]")

FILLER = frozenset("a an the this that my your btn button ib ic icon image imageview img iv view".split())  # noqa: SIM905
"""Words that add nothing to a label, a phrase or an id."""
ID_FILLER = FILLER | {"action", "b", "bt", "container", "fab", "id", "item", "layout", "menu", "obfuscated", "tv"}
"""Words that add nothing to an id, though some of them can be a label."""
PREPOSITIONS = frozenset({"and", "at", "by", "for", "in", "of", "on", "to", "with"})

TIME = re.compile(r"\d+([:：]\d\d)+([.,]\d+)?(\s?[ap]\.?m\b)?", re.IGNORECASE)
_COUNTER = re.compile(
    rf"{TIME.pattern}|\d+([.,]\d+)?\s?%|\d+\s?(h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)\b", re.IGNORECASE
)


def spoken(text: str) -> str:
    """Returns the text without padding, control and zero-width characters, and icon-font glyphs."""
    if not text:
        return text
    # Joiners shape Persian and emoji, so they go only where they stand alone.
    plain, removed = _UNSPOKEN.subn("", text)
    words = " ".join(word for word in plain.split() if word.strip("\u200c\u200d"))
    # React Native joins its children's texts with commas, those that are glyphs or empty too.
    if (removed or text.startswith(", ")) and _STRAY_SEPARATOR.search(words):
        return ", ".join(part for part in re.split(r" ?,(?: |$)", words) if part.strip(_SEPARATORS))
    return words


@lru_cache(maxsize=8192)
def id_words(resource_id: str) -> tuple[str, ...]:
    """Splits an id into words: `com.shop:id/btnAddToCart2` gives btn, add, to, cart."""
    return tuple(word.lower() for word in _ID_WORD.findall(resource_id.rpartition("/")[2]))


def words_of(text: str) -> list[str]:
    plain = _LATIN_ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold())
    return _WORD.findall(unicodedata.normalize("NFC", plain))


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """Returns the stem of a lower-case English word."""
    return str(Stemmer("english").stemWord(word))  # a stemmer keeps state, so threads cannot share one


def without_counters(text: str) -> str:
    """Replaces each time, duration and percentage with "#", since those change by themselves."""
    return _COUNTER.sub("#", text)


def letters(text: str) -> str:
    """Returns only the letters and digits, in one case, which is all that OCR can be held to."""
    return "".join(filter(str.isalnum, text.casefold()))
