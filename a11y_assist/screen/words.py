"""What an app's text and resource ids say."""

import re
from functools import lru_cache

_UNSPOKEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc"
    "\ue000-\uf8ff\U000f0000-\U0010ffff]"
)
_ID_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


def spoken(text: str) -> str:
    """The text without padding, control and zero-width characters, and icon-font glyphs."""
    if not text:
        return text
    # Joiners shape Persian and emoji, so they go only where they stand alone.
    return " ".join(word for word in _UNSPOKEN.sub("", text).split() if word.strip("\u200c\u200d"))


@lru_cache(maxsize=8192)
def id_words(resource_id: str) -> tuple[str, ...]:
    """`com.shop:id/btnAddToCart2` gives btn, add, to, cart."""
    return tuple(word.lower() for word in _ID_WORD.findall(resource_id.rpartition("/")[2]))
