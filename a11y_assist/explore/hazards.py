"""Tells from words whether a control may do harm. The words are in `hazards.toml`."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from a11y_assist.language.detection import script_of
from a11y_assist.outputs.exploration import Reason

_TABLE: dict[str, dict[str, str]] = tomllib.loads(Path(__file__).with_name("hazards.toml").read_text("utf-8"))
_HARMS = (Reason.DELETE, Reason.BUY, Reason.SIGN_OUT, Reason.SEND, Reason.CALL, Reason.GRANT)
LANGUAGES = frozenset(language for harm in _HARMS for language in _TABLE[harm.name.lower()])

_IGNORED = re.compile("[\u0300-\u036f\u064b-\u0655\u093c\u200c'’]")  # accents, Arabic vowels and hamza, and apostrophes
_LETTERS = str.maketrans("ıłđيك", "ildیک")
_SPACED = re.compile("[\0-\u052f]*")  # up to Cyrillic
# In English these words are as often nouns, and then name a screen.
_NOUNS = re.compile(
    r"\b(order|call|post|purchase|payment|book|comment|report|transfer|upload|archive|trash|request|block|trade)"
    r" (history|logs?|lists?|details?|settings|status|summary|tracking|methods?|card|row|item|title|tab|image|cover)\b"
    r"|\b(sort|track|view|your|address|phone|date|time|number|file|exchange|frame|heart|fast|go|arrow|navigate)"
    r" (order|book|format|rate|forward)\b|\border by\b"
)


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Returns a text in lower case, without accents, and with single spaces for punctuation."""
    bare = _IGNORED.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_LETTERS)
    composed = unicodedata.normalize("NFC", bare)
    return " ".join("".join(it if unicodedata.category(it)[0] in "LMN" else " " for it in composed).split())


@cache
def _pattern(section: str) -> re.Pattern[str]:
    """One alternation for each way of matching, which is many times faster than one for each entry."""
    ways: dict[tuple[str, str], list[str]] = {}
    for entry in (entry.strip() for entries in _TABLE[section].values() for entry in entries.split(",")):
        words = plain(entry)
        spaced = _SPACED.fullmatch(words)
        ends = (r"\b" if spaced and not starred else "" for starred in (entry[0] == "*", entry[-1] == "*"))
        ways.setdefault((next(ends), next(ends)), []).append(re.escape(words))
    return re.compile("|".join(f"{start}(?:{'|'.join(words)}){end}" for (start, end), words in ways.items()))


@lru_cache(maxsize=4096)
def harm_in(text: str) -> Reason | None:
    words = _NOUNS.sub(" ", plain(text))
    return next((harm for harm in _HARMS if _pattern(harm.name.lower()).search(words)), None)


def confirms(text: str) -> bool:
    return bool(_pattern("confirm").search(plain(text)))


def answers(text: str) -> bool:
    return bool(_pattern("answer").match(plain(text)))


def sends_a_form(text: str) -> bool:
    return bool(_pattern("on_a_form").search(plain(text)))


def declines(text: str) -> bool:
    return bool(_pattern("decline").fullmatch(plain(text)))


def is_readable(text: str, language: str | None) -> bool:
    """Tells whether the table has words for a text's script, and for the language of its screen."""
    scripts = {script for character in text if not character.isascii() and (script := script_of(character))}
    known = all(not script.languages or LANGUAGES.intersection(script.languages) for script in scripts)
    return known and language in (None, "no", *LANGUAGES)
