"""Parses an English phrase, and holds what the `find` head knows of words."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache
from itertools import takewhile
from pathlib import Path
from zlib import crc32

import numpy as np

from a11y_assist.errors import BadInput
from a11y_assist.inference.encoder import Encoder, unit
from a11y_assist.inference.features import Kind
from a11y_assist.inference.inputs import Node
from a11y_assist.language.words import FILLER, PREPOSITIONS, stem, words_of
from a11y_assist.results import Vector
from a11y_assist.screen import Widget
from a11y_assist.storage import read_versioned, write_atomically

HEAD = "find"
_FORMAT = 2

_SPELLING_WIDTH = 256
_ANY_WORDS = ("table", "river", "open", "seven", "happy", "music", "doctor", "below", "price", "winter", "send", "cat")


COLOURS = ("black", "grey", "white", "red", "orange", "yellow", "green", "blue", "purple", "pink")
COLOUR_WORDS = {
    **{colour: (colour,) for colour in COLOURS},
    **{"gray": ("grey",), "dark": ("black",), "gold": ("yellow", "orange"), "golden": ("yellow", "orange")},
    **{"brown": ("orange",), "teal": ("green", "blue"), "cyan": ("blue",), "violet": ("purple",)},
    **dict.fromkeys(("colourful", "colorful"), COLOURS[3:]),
}

MOST_WORDS = 40
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
SHORT_ORDINALS = ("1st", "2nd", "3rd", *(f"{number}th" for number in range(4, 11)))
RANKS = {"last": -1, **{word: rank for words in (ORDINALS, SHORT_ORDINALS) for rank, word in enumerate(words)}}
ROLE_NOUNS = {
    Widget.IMAGE: ("image", "picture", "icon", "photo", "logo"),
    Widget.IMAGE_BUTTON: ("icon", "button", "symbol", "option"),
    Widget.SWITCH: ("switch", "toggle"),
    Widget.CHECKBOX: ("checkbox", "check box", "box", "tick box"),
    Widget.RADIO: ("radio button", "circle"),
    Widget.FIELD: ("field", "text field", "text box", "input", "box"),
    Widget.SLIDER: ("slider", "seek bar"),
    Widget.SPINNER: ("dropdown", "drop down"),
    Widget.BUTTON: ("button", "option"),
    Widget.TEXT: ("text", "option"),
}
NEGATIONS = frozenset(words_of("not dont except but without never other"))
SIDE_BY_SIDE = frozenset(words_of("next beside besides"))
PLAIN_TEXT = frozenset(words_of("text title heading header label caption word words"))
GRAMMAR_WORDS = FILLER - {"image", "view"} | PREPOSITIONS | {"is", "it", "me", "which"}
"""The words of a phrase that name nothing. "The image" does name a role, and "view" an action."""
_NEARNESS = frozenset(words_of("next beside besides near under below beneath underneath above after before of for"))
_POSITION = frozenset(
    words_of("top bottom left right upper lower middle centre center corner side end bar toolbar row page screen")
)
_COMMANDS = words_of("tap click press select choose pick open go turn off untick hit big small little round")
_FRAMING = {
    *GRAMMAR_WORDS,
    *_NEARNESS,
    *_POSITION,
    *RANKS,
    *COLOUR_WORDS,
    *_COMMANDS,
    "tab",
    "item",
    "one",
    "link",
}.union(*(words_of(" ".join(nouns)) for nouns in ROLE_NOUNS.values()))


def read_phrase(phrase: str) -> list[str]:
    words = words_of(phrase)
    if not words:
        raise BadInput('The phrase has no words. Say which control you mean, as in "the share button".')
    if len(words) > MOST_WORDS:
        raise BadInput(f"The phrase has more than {MOST_WORDS} words. Shorten it.")
    return words


def subject_words(words: Sequence[str]) -> list[str]:
    """Returns the words that name the control: "the bin" of "the bin next to Rent"."""
    return [*words[:1], *takewhile(lambda word: word not in _NEARNESS, words[1:])]


def anchor_words(words: Sequence[str]) -> list[str]:
    """Returns the words that name its neighbour: "rent" of "the bin next to Rent"."""
    rest = words[len(subject_words(words)) :]
    return [word for word in rest if word not in GRAMMAR_WORDS and word not in _NEARNESS and word not in _POSITION]


def naming_words(words: Sequence[str]) -> list[str]:
    """Returns the words that say more than a role, colour or position: "bluetooth" in "the Bluetooth switch"."""
    return [word for word in words if word not in _FRAMING]


@dataclass(frozen=True)
class Vocabulary:
    common: Sequence[str]
    """The words that have an embedding of their own in the head."""
    icons: Mapping[str, Mapping[str, float]]
    """By stem: the icon classes that people call so, such as `delete` for "bin"."""
    related: Mapping[str, Sequence[str]]
    """By stem: the stems that apps use in the labels and ids of such icons."""

    @cached_property
    def numbers(self) -> dict[str, int]:
        """The embedding row of each common word. 0 is padding, and 1 any other word."""
        return {word: number for number, word in enumerate(self.common, 2)}

    @classmethod
    @lru_cache(maxsize=2)
    def load(cls, head: Path) -> "Vocabulary":
        path = head.with_suffix(".json")
        try:
            version, stored = read_versioned(path, _FORMAT)
            return cls(**stored) if version == _FORMAT else cls(**stored).restemmed()
        except (OSError, ValueError, TypeError) as error:
            raise BadInput(f"{path} is missing or damaged. Reinstall, or check --model.") from error

    def restemmed(self) -> "Vocabulary":
        """Converts format 1, whose stems had lost any final "e", to Snowball's stems."""

        def stems(old: str) -> list[str]:
            return sorted({stem(old), stem(f"{old}e")})

        icons = {new: classes for old, classes in self.icons.items() for new in stems(old)}
        related = {
            new: [it for each in others for it in stems(each)]
            for old, others in self.related.items()
            for new in stems(old)
        }
        return Vocabulary(self.common, icons, related)

    def save(self, head: Path) -> None:
        stored = json.dumps({"format": _FORMAT, **asdict(self)}, separators=(",", ":"))
        write_atomically(head.with_suffix(".json"), stored.encode() + b"\n")


class WordVectors:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        # All OCR tokens share a part, which would make any two words seem alike.
        self._shared = np.mean(self._tokens(_ANY_WORDS), axis=0)
        self._meanings: dict[str, Vector] = {"": np.zeros_like(self._shared)}
        self._spellings: dict[str, Vector] = {"": np.zeros(_SPELLING_WIDTH, np.float32)}

    def learn(self, words: Iterable[str]) -> None:
        """Encodes the words that are new. Many at once cost far less than a few at a time."""
        new = sorted(set(words).difference(self._meanings))
        for word, token in zip(new, self._tokens(new), strict=True):
            self._meanings[word], self._spellings[word] = unit(token - self._shared), _spelling(word)

    def __call__(self, words: Sequence[str]) -> tuple[Vector, Vector]:
        """Meanings and spellings, a unit row for each word."""
        self.learn(words)
        return np.array([self._meanings[word] for word in words]), np.array([self._spellings[word] for word in words])

    def _tokens(self, words: Sequence[str]) -> list[Vector]:
        """Encodes each word as an OCR token, which is how UIBert feeds a phrase."""
        if not words:
            return []
        tokens = self._encoder.encode([Node((0, 0, 0, 0), ocr=word) for word in words], []).unfused
        return [tokens[Kind.OCR, index] for index in range(len(words))]


def _spelling(word: str) -> Vector:
    """Hashes a word's letter triples, so that a typo or an id's "fav" still matches."""
    marked = f"^^{word}"
    triples = [crc32(marked[at : at + 3].encode(errors="replace")) % _SPELLING_WIDTH for at in range(len(word))]
    return unit(np.bincount(triples, minlength=_SPELLING_WIDTH).astype(np.float32))
