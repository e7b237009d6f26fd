"""Whether a label may go among a module's default strings. Neither states its language as a rule."""

import re
import unicodedata
from collections import Counter
from functools import cache
from pathlib import Path

from a11y_assist.fix.resources import Resources
from a11y_assist.results import Origin, Suggestion
from a11y_assist.rules.english import WORD, seems_english

# A team's label is too short for statistics, but one that was accepted from the model is made of words like these.
_ENGLISH_LABEL_WORD = re.compile(
    "add|apply|attach|back|bookmarks?|call|cancel|cart|clear|close|collapse|copy|create|decrease|delete|dismiss|done"
    "|down|download|edit|expand|favou?rites?|forward|help|hide|history|home|increase|more|navigate|new|next|open"
    "|options|picture|play|previous|print|profile|redo|refresh|remove|reply|save|search|select|send|settings|share"
    "|show|skip|sort|the|undo|up|upload|voice"
)
_ONE_SCRIPT = {"HIRAGANA": "CJK", "KATAKANA": "CJK", "KATAKANA-HIRAGANA": "CJK", "FULLWIDTH": "LATIN"}
_SCRIPT_SHARE = 0.2


def fits_language(label: Suggestion, home: Path, resources: Resources) -> bool:
    english, scripts = _language_of(home, resources)
    used = _scripts(label.text)
    if scripts and used and not scripts & used.keys():
        return False
    if english:
        return True
    if label.origin is Origin.MODEL and not label.copied:
        return False
    return not any(map(_ENGLISH_LABEL_WORD.fullmatch, WORD.findall(label.text.casefold())))


@cache
def _language_of(home: Path, resources: Resources) -> tuple[bool, frozenset[str]]:
    """Whether the strings are English, and the scripts that they are written in."""
    strings = resources.strings(home)
    text = " ".join(strings.values())
    letters = _scripts(text)
    scripts = frozenset(script for script, count in letters.items() if count >= _SCRIPT_SHARE * letters.total())
    if len(scripts) > 1:  # product names and placeholders are Latin in any language
        scripts -= {"LATIN"}
    if stated := resources.stated_language(home):
        return stated == "en", scripts
    in_english = resources.strings(home.with_name("values-en"))
    differing = sum(strings.get(name, words) != words for name, words in in_english.items())
    return differing <= len(in_english) / 2 and seems_english(text), scripts


def _scripts(text: str) -> Counter[str]:
    names = (unicodedata.name(letter, "").partition(" ")[0] for letter in text if letter.isalpha())
    return Counter(_ONE_SCRIPT.get(name, name) for name in names)
