"""A table of strings: finds the one that says a label, or makes a new one in the table's language."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import ClassVar, NamedTuple

from a11y_assist.fix.patch import Edit, Patch, SourceFile
from a11y_assist.fix.reasons import Reason
from a11y_assist.fix.tables.mentions import Mentions
from a11y_assist.language.catalogue import catalogue_language, in_english, translate
from a11y_assist.language.detection import ENGLISH, detect_language, language_of_locale, script_of
from a11y_assist.language.meanings import meaning_of, split_meaning
from a11y_assist.language.words import FILLER, id_words, words_of
from a11y_assist.results import Origin, Suggestion

KEY_PREFIX = "a11y"
MACHINE_MADE = "Machine-translated by a11y-assist; please check."

# Set by judgement: a script with fewer of the letters is taken for product names.
_SCRIPT_SHARE = 0.2
_TELLING_LENGTH = 200  # on less text than this, CLD2 takes English for many things
_SAMPLE = 20_000
_KEY_LENGTH = 40
_LONGEST_LABEL = 60
_NOT_A_LABEL = re.compile(r"[%{}$<>\n?!:…\u2190-\u2bff\U0001f000-\U0001faff]|\.$")  # arrows and emoji are spoken too
_NEXT_BEST = {"navigation_drawer": "menu", "more_options": "menu", "close": "dismiss", "dismiss": "close"}
"""The meaning whose string will do, as it is translated already, where the project has none for a label's own."""
_EUROPEAN_PORTUGUESE = re.compile(r"pt[-_+]r?pt", re.IGNORECASE)


class Entry(NamedTuple):
    """A string for a label."""

    key: str
    text: str
    is_new: bool
    english: str | None = None
    """What a new string is translated from."""


class Translation(NamedTuple):
    file: SourceFile
    locale: str


class Additions(NamedTuple):
    """What was done about one translation of a table."""

    path: Path
    translated: list[str]
    untranslated: list[str]


class StringTable:
    """This base class stores nothing, and stands for a project that writes its text as literals."""

    MENTION: ClassVar = re.compile(rb"""[.'"]([A-Za-z_][\w.-]*)""")
    """Finds the names in code that may hold a key."""

    def __init__(self, entries: Mapping[str, str], language: str | None = None) -> None:
        self.entries, self._stated_language = entries, language
        self.file: SourceFile | None = None
        """Where new strings go."""
        self.english: Mapping[str, str] = {}
        """Its English translation, where it is not in English itself."""
        self.taken: Set[str] = entries.keys()
        self.unreadable = False
        self._added: dict[str, Entry] = {}

    @cached_property
    def language(self) -> str:
        """The locale of its strings. "und" is one that is not English, and cannot be told."""
        if self._stated_language:
            return self._stated_language
        text = " ".join(self.entries.values())[:_SAMPLE]
        detected = detect_language(text) or ENGLISH
        if len(text) >= _TELLING_LENGTH or not text.isascii():
            return detected
        differing = sum(self.entries.get(key, words) != words for key, words in self.english.items())
        if not catalogue_language(detected) or any(map(meaning_of, self.entries.values())):
            return ENGLISH
        return "und" if detected == ENGLISH and differing > len(self.english) / 2 else detected

    @cached_property
    def labels(self) -> dict[tuple[str, ...], list[str]]:
        """The keys of the strings that could be a label, by their words, and by their words in English."""
        found = defaultdict(list)
        for key, text in (*self.entries.items(), *self.english.items()) if self.file else ():
            if key in self.entries and len(text) <= _LONGEST_LABEL and not _NOT_A_LABEL.search(text):
                found[_words(text)].append(key)
        found.pop((), None)
        return dict(found)

    @cached_property
    def mentions(self) -> Mentions:
        keys = {key for key in self.entries if not key.startswith(KEY_PREFIX)}
        return Mentions(self.MENTION, keys, self._users())

    def entry_for(self, label: Suggestion) -> Entry | None:
        """Returns a string that says the same, or else a new one. None if the label is in another language."""
        if key := self._key_of(label.text, synonyms=label.origin is not Origin.TEAM):
            return Entry(key, self.entries[key], False)
        text, english = self._in_own_language(label)
        if text and (key := self._key_of(text, synonyms=False)):
            return Entry(key, self.entries[key], False)
        return self.new_entry(text, english) if text else None

    def new_entry(self, text: str, english: str | None = None) -> Entry:
        keys = (self._key(key_words(english or text), number) for number in count(1))
        key = next(key for key in keys if self._is_free(key, text))
        return Entry(key, text, True, english)

    def obstacle(self, entry: Entry, patch: Patch) -> Reason | None:
        if self.unreadable:
            return Reason.STRINGS_UNREADABLE
        return patch.obstacle(self.file) if entry.is_new and self.file else None

    def use(self, entry: Entry) -> None:
        if entry.is_new and self.file:
            self._added[entry.key] = entry

    def add_to(self, patch: Patch) -> Iterator[Additions]:
        """Adds the new strings that were used to a patch, in every language that there are words for."""
        if not (self._added and self.file):
            return
        patch.add(self.file, [self._append(self.file, {key: it.text for key, it in self._added.items()}, "")])
        translations = list(self._translations())
        has_brazilian = any(re.match(r"pt[-_+]r?br", it.locale, re.IGNORECASE) for it in translations)
        for file, locale in translations:
            # The catalogue's Portuguese is Brazil's.
            european = _EUROPEAN_PORTUGUESE.match(locale) or (locale == "pt" and has_brazilian)
            usable = catalogue_language(locale) and not european and not patch.obstacle(file)
            texts = {
                key: text
                for key, entry in self._added.items()
                if usable and entry.english and (text := translate(entry.english, locale))
            }
            if texts:
                patch.add(file, [self._append(file, texts, MACHINE_MADE)])
            yield Additions(file.path, list(texts), [key for key in self._added if key not in texts])

    def definition(self, entry: Entry) -> str:
        """Returns the line that defines a string in this table's file."""
        return ""

    def _users(self) -> Iterator[tuple[Path, bytes]]:
        """Yields the files that may use its strings."""
        return iter(())

    def _translations(self) -> Iterator[Translation]:
        return iter(())

    def _append(self, file: SourceFile, texts: Mapping[str, str], remark: str) -> Edit:
        raise NotImplementedError

    def _key(self, words: list[str], number: int) -> str:
        return "_".join([KEY_PREFIX, *words, *([str(number)] if number > 1 else [])])

    def _is_free(self, key: str, text: str) -> bool:
        return self._added[key].text == text if key in self._added else key not in self.taken

    def _key_of(self, text: str, *, synonyms: bool) -> str | None:
        if not self.file:
            return None
        words, (meaning, rest) = _words(text), split_meaning(text)
        keys = self.labels.get(words) or self._by_text.get(text)
        if not keys and synonyms and meaning and meaning != "clear" and not rest:  # "Clear field" is only for fields
            keys = self._by_meaning.get(meaning) or self._by_meaning.get(_NEXT_BEST.get(meaning, ""))

        def rank(key: str) -> tuple[list[bool], bool, int]:
            """The key that says least else is the least likely to be of a homonym, like a card's "Back"."""
            own = self.entries[key]
            lacking = [word not in _words(own) for word in words]
            return lacking, own.isupper(), len(set(id_words(key)) - set(words))

        return min(keys, key=rank) if keys else None

    @cached_property
    def _by_text(self) -> dict[str, list[str]]:
        return {text: [key] for key, text in self.entries.items()}

    @cached_property
    def _by_meaning(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = defaultdict(list)
        for words, keys in self.labels.items():
            meaning, rest = split_meaning(" ".join(words))
            if meaning and not rest and FILLER.isdisjoint(words):
                found[meaning] += keys
        return found

    def _in_own_language(self, label: Suggestion) -> tuple[str | None, str | None]:
        """Returns a label in the table's language and in English, as far as either is known."""
        language = language_of_locale(self.language)
        if own := in_english(label.text, language):
            return label.text, label.text if language == ENGLISH else min(own)
        if label.language != ENGLISH and len(foreign := in_english(label.text)) == 1:
            return translate(min(foreign), self.language), min(foreign)
        if label.language == ENGLISH and language != ENGLISH:
            plainer = label.origin is not Origin.TEAM
            return translate(label.text, self.language, plainer=plainer), label.text
        used = _scripts(label.text)
        fits = not (self._scripts and used) or self._scripts & used.keys()
        return label.text if fits else None, label.text if language == ENGLISH else None

    @cached_property
    def _scripts(self) -> set[str]:
        letters = _scripts(" ".join(self.entries.values())[:_SAMPLE])
        scripts = {script for script, number in letters.items() if number >= _SCRIPT_SHARE * letters.total()}
        return scripts - {"LATIN"} or scripts  # product names and placeholders are Latin in any language


def key_words(text: str) -> list[str]:
    """Returns the words for a new string's key."""
    plain = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return " ".join(re.findall("[a-z0-9]+", plain.lower()))[:_KEY_LENGTH].split() or ["label"]


def _words(text: str) -> tuple[str, ...]:
    return tuple(word for word in words_of(text) if word not in ("a", "an", "the"))


def _scripts(text: str) -> Counter[str]:
    """Counts a text's letters by script. Japanese mixes kana with Chinese characters, so those count as one."""
    return Counter(script.name.replace("JAPANESE", "CJK") for script in map(script_of, text) if script)
