"""Whether a suggestion would be accepted, and the shares that follow."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from a11y_assist.model.guesses import OPEN_ENDED_ICONS, TOGGLE_ICONS
from a11y_assist.results import CONFIDENT, Suggestion
from models.data.examples import Target

_FILLER = frozenset(["a", "an", "btn", "button", "icon", "image", "my", "the", "this", "your"])
_SYNONYMS = {
    "back": ["go back", "navigate back", "navigate up"],
    "clear": ["clear input", "clear query", "clear text"],
    "favorite": ["add to favorites", "add to favourites", "favourite"],
    "info": ["information", "more info", "more information"],
    "menu": ["main menu", "open menu"],
    "more": ["more actions", "more menu", "more options", "options", "overflow menu", "show more options"],
    "settings": ["open settings", "preferences", "setting"],
    "open drawer": [
        *("navigation drawer", "navigation menu", "open navigation", "open navigation drawer"),
        *("open navigation menu", "show navigation drawer"),
    ],
}
_MEANINGS = {phrase: meaning for meaning, phrases in _SYNONYMS.items() for phrase in phrases}

Answer = tuple[Target, Suggestion | None]


class Share(NamedTuple):
    percent: float
    of: int


def meaning(label: str) -> str:
    """Equal for labels that differ only in case, punctuation, filler words or a stock synonym."""
    words = " ".join(word for word in re.findall(r"\w+", label.casefold()) if word not in _FILLER) or label.strip()
    return _MEANINGS.get(words, words)


def accepted(target: Target, text: str) -> bool:
    return meaning(text) in map(meaning, target.labels)


def share(flags: Iterable[bool]) -> Share:
    counted = list(flags)
    return Share(round(100 * sum(counted) / max(1, len(counted)), 1), len(counted))


def label_figures(answers: Sequence[Answer]) -> dict[str, Share]:
    def right(chosen: Iterable[Answer]) -> Share:
        return share(bool(said and accepted(target, said.text)) for target, said in chosen)

    not_glyphs = TOGGLE_ICONS | OPEN_ENDED_ICONS - {"other"}
    glyphs = [(target, said) for target, said in answers if target.icon not in not_glyphs]
    sure = [(target, said) for target, said in answers if said and said.confidence >= CONFIDENT]
    return {
        "all": right(answers),
        "icons": right(glyphs),
        "toggles": right(answer for answer in answers if answer[0].icon in TOGGLE_ICONS),
        "icon_class": share(
            bool(said and said.icon == target.icon) for target, said in glyphs if target.icon != "other"
        ),
        "confident_precision": right(sure),
        "confident_coverage": Share(round(100 * len(sure) / max(1, len(answers)), 1), len(answers)),
    }
