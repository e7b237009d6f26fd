"""Puts common labels into other languages. The words are in `catalogue.tsv`."""

import re
from functools import cache
from pathlib import Path

from a11y_assist.errors import BadInput
from a11y_assist.language.detection import ENGLISH, language_of_locale
from a11y_assist.language.meanings import USUAL_WORDING, content_words, split_meaning

APP_LANGUAGE = "app"
"""The value of `--language` that follows each screen's own text."""

_TRADITIONAL_CHINESE = re.compile(r"zh.*[-_+]r?(hant|tw|hk|mo)\b", re.IGNORECASE)
_TAG = re.compile(r"[a-z]{2,3}([-_]\w{2,8})*", re.IGNORECASE)
# As the first word of a longer label these are seldom the action: "Call log", "Home address", "Back camera".
_NOT_A_PLAINER_LABEL = {"back", "call", "home", "lock", "menu", "pin", "star", "forward"}

_Row = dict[str, str]


@cache
def _rows() -> dict[tuple[str, ...], _Row]:
    lines = Path(__file__).with_name("catalogue.tsv").read_text("utf-8").splitlines()
    tags, *rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {content_words(row[0]): dict(zip(map(language_of_locale, tags), row, strict=True)) for row in rows}


def languages() -> list[str]:
    """Returns the ISO 639 codes of the catalogue's languages."""
    return list(next(iter(_rows().values())))


def catalogue_language(locale: str) -> str | None:
    """Returns the catalogue's language for a locale such as `pt-BR`, if it has one. Its Chinese is Simplified."""
    language = language_of_locale(locale)
    return language if language in languages() and not _TRADITIONAL_CHINESE.match(locale) else None


def require_language(tag: str | None) -> None:
    """Refuses a `--language` that there are no labels in."""
    if tag not in (None, APP_LANGUAGE) and not (tag and _TAG.fullmatch(tag) and catalogue_language(tag)):
        raise BadInput(f'There are no labels in the language "{tag}". Use app, or one of: {", ".join(languages())}.')


def translate(label: str, locale: str, *, plainer: bool = False) -> str | None:
    """Returns an English label in another language, or None where the catalogue lacks the words.

    With `plainer`, "Delete playlist" may come back as just "Delete".
    """
    language = catalogue_language(locale)
    if language in (None, ENGLISH):
        return language and label
    meaning, rest = split_meaning(label)
    row = _rows().get(content_words(label))
    if not row and meaning and (not rest or (plainer and meaning not in _NOT_A_PLAINER_LABEL)):
        row = _rows().get(content_words(USUAL_WORDING[meaning]))
    return row[language] if row and language else None


def in_english(label: str, locale: str | None = None) -> set[str]:
    """Returns the English labels that the catalogue translates as `label`, in one language or in any."""
    language = locale and catalogue_language(locale)
    rows = _by_translation().get(label.casefold(), [])
    return {row[ENGLISH] for tongue, row in rows if not locale or tongue == language}


@cache
def _by_translation() -> dict[str, list[tuple[str, _Row]]]:
    found: dict[str, list[tuple[str, _Row]]] = {}
    for row in _rows().values():
        for language, text in row.items():
            found.setdefault(text.casefold(), []).append((language, row))
    return found
