"""Maps a label to its meaning, so that code never has to compare English words. The table is `meanings.toml`."""

import tomllib
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from a11y_assist.language.detection import ENGLISH, detect_language
from a11y_assist.language.words import FILLER, words_of

TOGGLE_ICONS = frozenset({"checkbox", "radio", "switch"})
OPEN_ENDED_ICONS = frozenset({"color", "logo", "picture", "text", "other"})
"""Icon classes that say nothing of a control's label."""


class Drawn(StrEnum):
    """How the two states of a control differ on the screen."""

    SWAPPED = "swapped"
    TINTED = "tinted"
    ANY = "any"


class TwoStates(NamedTuple):
    """A kind of control whose label changes with its state, such as play and pause."""

    meanings: list[str]
    icons: list[str]
    drawn: Drawn


def content_words(label: str) -> tuple[str, ...]:
    """Returns a label's words in lower case, without filler words."""
    return tuple(word for word in words_of(label) if word not in FILLER)


_TABLE = tomllib.loads(Path(__file__).with_name("meanings.toml").read_text("utf-8"))
_MEANINGS: dict[tuple[str, ...], str] = {
    content_words(wording): meaning for meaning, wordings in _TABLE["meanings"].items() for wording in wordings
}
USUAL_WORDING: dict[str, str] = {meaning: wordings[0] for meaning, wordings in _TABLE["meanings"].items()}
_LONGEST_WORDING = max(map(len, _MEANINGS))
_TWO_STATES = [TwoStates(row["meanings"], row["icons"], Drawn(row["drawn"])) for row in _TABLE["two_states"].values()]
STATES_BY_MEANING = {meaning: states for states in _TWO_STATES for meaning in states.meanings}
STATES_BY_ICON = {icon: states for states in _TWO_STATES for icon in states.icons}


def split_meaning(label: str) -> tuple[str | None, tuple[str, ...]]:
    """Returns the meaning that an English label starts with, and the other words: `delete` and ("account",)."""
    words = content_words(label)
    length = next((length for length in range(_LONGEST_WORDING, 0, -1) if words[:length] in _MEANINGS), 0)
    return _MEANINGS.get(words[:length]), words[length:]


def meaning_of(label: str) -> str | None:
    return split_meaning(label)[0]


@lru_cache(maxsize=2**14)
def label_key(label: str) -> str:
    """Returns a key that is equal for labels that differ only in case, punctuation, filler words or wording."""
    known, rest = split_meaning(label)
    return f"<{known}>" if known and not rest else " ".join(content_words(label)) or label.strip()


def language_of_label(label: str) -> str | None:
    """Returns the language of a label. The table answers first, as one word is too short for statistics."""
    return ENGLISH if label.isascii() and meaning_of(label) else detect_language(label)
