"""Tells the language, script and direction of a text."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

import pycld2

from a11y_assist.language.words import spoken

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


ENGLISH = "en"
_OLD_CODES = {"iw": "he", "in": "id", "ji": "yi"}  # as CLD2 and Android before version 15 write them


class Script(NamedTuple):
    name: str
    languages: tuple[str, ...]
    """Those written in it, the likeliest first. Empty for Latin, which the default voice reads."""

    def writes(self, locale: str) -> bool:
        """Tells whether a voice for a locale such as `uk`, `pt-br` or `zh_TW` reads this script."""
        language = language_of_locale(locale)
        if self.languages:
            return language in self.languages
        return not any(language in script.languages for script in _SCRIPTS.values())


LATIN = Script("LATIN", ())
_JAPANESE = Script("JAPANESE", ("ja",))
_SCRIPTS = {name: Script(name, tuple(languages.split())) for name, languages in _LANGUAGES.items()}
_SCRIPTS |= dict.fromkeys(("HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA"), _JAPANESE)


def split_by_script(text: str) -> list[tuple[str, Script]]:
    """Digits, spaces and punctuation stay with the letters before them."""
    scripts = [script_of(character) for character in text]
    if _JAPANESE in scripts:  # beside kana, Chinese characters are kanji
        scripts = [_JAPANESE if script is _SCRIPTS["CJK"] else script for script in scripts]
    current = next(filter(None, scripts), LATIN)
    runs, start = [], 0
    for index, script in enumerate(scripts):
        if script and script is not current:
            runs.append((text[start:index], current))
            start, current = index, script
    return [*runs, (text[start:], current)]


def script_of(character: str) -> Script | None:
    """Returns the script of a letter, or None for any other character."""
    if not character.isalpha():
        return None
    return _SCRIPTS.get(unicodedata.name(character, "").removeprefix("HALFWIDTH ").partition(" ")[0], LATIN)


def detect_language(text: str) -> str | None:
    """Returns the ISO 639 code of a text's language, or None for a word or two in plain ASCII letters."""
    clean = "".join(filter(str.isprintable, spoken(text)))  # CLD2 refuses text with a control character
    telling = len(clean.split()) > 2 or not "".join(filter(str.isalpha, clean)).isascii()
    _, _, ((_, code, _, _), *_) = pycld2.detect(clean, isPlainText=True, bestEffort=telling)
    return None if code == "un" or code.startswith("xx") else language_of_locale(code)


def language_of_locale(locale: str) -> str:
    """Returns the ISO 639 code in a locale such as `pt-BR` or `zh_TW`."""
    language = re.split("[-_+]", locale.lower())[0]
    return _OLD_CODES.get(language, language)


def is_right_to_left(text: str) -> bool:
    """Tells whether most of a text's letters are written from right to left."""
    if text.isascii():
        return False
    classes = Counter(map(unicodedata.bidirectional, text))
    return classes["R"] + classes["AL"] > classes["L"]
