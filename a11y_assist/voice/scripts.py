"""Splits text by writing system, so that each part gets a voice that can read it."""

import re
import unicodedata
from typing import NamedTuple


class Script(NamedTuple):
    name: str
    languages: tuple[str, ...]
    """Those written in it, the likeliest first. Empty for Latin, which the default voice reads."""

    def writes(self, locale: str) -> bool:
        """Whether a voice for a locale such as `uk`, `pt-br` or `zh_TW` reads this script."""
        language = re.split("[-_+]", locale.lower())[0]
        if self.languages:
            return language in self.languages
        return not any(language in script.languages for script in _SCRIPTS.values())


LATIN = Script("LATIN", ())
_JAPANESE = Script("JAPANESE", ("ja",))
# By the first word of a letter's Unicode name.
_LANGUAGES = {
    "ARABIC": "ar fa ur sd ug",
    "ARMENIAN": "hy",
    "BENGALI": "bn as",
    "CJK": "zh cmn yue ja",
    "CYRILLIC": "ru uk bg sr be kk ky mk tt",
    "DEVANAGARI": "hi mr ne",
    "ETHIOPIC": "am",
    "GEORGIAN": "ka",
    "GREEK": "el",
    "GUJARATI": "gu",
    "GURMUKHI": "pa",
    "HANGUL": "ko",
    "HEBREW": "he",
    "KANNADA": "kn",
    "MALAYALAM": "ml",
    "MYANMAR": "my",
    "ORIYA": "or",
    "SINHALA": "si",
    "TAMIL": "ta",
    "TELUGU": "te",
    "THAI": "th",
}
_SCRIPTS = {name: Script(name, tuple(languages.split())) for name, languages in _LANGUAGES.items()}
_SCRIPTS |= dict.fromkeys(("HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA"), _JAPANESE)


def split_by_script(text: str) -> list[tuple[str, Script]]:
    """Digits, spaces and punctuation stay with the letters before them."""
    scripts = [_script_of(character) for character in text]
    if _JAPANESE in scripts:  # beside kana, Chinese characters are kanji
        scripts = [_JAPANESE if script is _SCRIPTS["CJK"] else script for script in scripts]
    current = next(filter(None, scripts), LATIN)
    runs, start = [], 0
    for place, script in enumerate(scripts):
        if script and script is not current:
            runs.append((text[start:place], current))
            start, current = place, script
    return [*runs, (text[start:], current)]


def _script_of(character: str) -> Script | None:
    if not character.isalpha():
        return None
    return _SCRIPTS.get(unicodedata.name(character, "").removeprefix("HALFWIDTH ").partition(" ")[0], LATIN)
