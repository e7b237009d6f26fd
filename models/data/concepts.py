"""The pictures that apps use as icon buttons, and which icon-font names draw each."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

PEOPLE = "person", "person in circle"
"""The concepts that apps also show as a profile picture."""

_STYLE_PREFIX = re.compile(r"^(baseline|outline|round|sharp|twotone|ios|md)-")
_STYLE_SUFFIX = re.compile(
    r"-(outlined?|fill|filled|bold|regular|round|rounded|sharp|twotone|duotone|duo|solid|light|thin|linear|line|broken"
    r"|stroke|o|f|alt|simple|small|sm|large|lg|big|mini|micro|ltr|one|two|three|remix|\d+)$"
)
_SYNONYMS = {"add": "plus", "slash": "off", "slashed": "off", "disabled": "off"}
_DIRECTIONS = {"up", "down", "left", "right", "top", "bottom"}
_DECORATION = {"circle", "circled", "square", "logo", "brand", "social"}


@dataclass(frozen=True)
class Concept:
    name: str
    icon: str
    labels: tuple[str, ...]
    """What apps call such a button, the most widely acceptable first."""
    ids: tuple[str, ...]
    names: tuple[str, ...]
    """Icon names that draw it. `family:name` holds for one family of sets only, and beats a bare name."""


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("concepts.toml").read_text(encoding="utf-8"))


def load_concepts() -> list[Concept]:
    return [
        Concept(name, row["icon"], tuple(row["labels"]), tuple(row["ids"].split()), tuple(row["names"].split()))
        for name, row in _table()["concepts"].items()
    ]


def spellings(name: str) -> Iterator[str]:
    """Yields the name, then with one more style word taken off each time: `chart-line-bold`, `chart-line`, `chart`."""
    yield name
    for affix in (_STYLE_PREFIX, _STYLE_SUFFIX):
        while (shorter := affix.sub("", name)) != name:
            yield (name := shorter)


def name_words(name: str) -> tuple[str, ...]:
    """Normalises an icon's name.

    Equal for `add-user` and `user-plus`. Directions keep their order: `up-left` and `left-up` can differ.
    """
    words = [_SYNONYMS.get(word, word) for word in name.split("-")]
    return (*sorted(w for w in words if w not in _DIRECTIONS), *(w for w in words if w in _DIRECTIONS))


class ConceptIndex:
    """Finds the concept that an icon's name stands for."""

    UNKNOWN = -1
    MISLEADING = -2

    def __init__(self) -> None:
        self._numbers: dict[tuple[str, tuple[str, ...]], int] = {}
        groups = [(number, concept.names) for number, concept in enumerate(load_concepts())]
        for number, names in [*groups, (self.MISLEADING, _table()["misleading"].split())]:
            for qualified in names:
                family, _, name = qualified.rpartition(":")
                if self._numbers.setdefault((family, name_words(name)), number) != number:
                    raise ValueError(f"concepts.toml gives {qualified} two meanings")

    def find(self, name: str, *families: str) -> int:
        """Returns a position in `load_concepts()`, UNKNOWN or MISLEADING. Give the narrowest family first."""
        exact = [name_words(spelling) for spelling in spellings(name)]
        bare = "-".join(word for word in name.split("-") if word not in _DECORATION)
        for words in [*exact, *map(name_words, spellings(bare))]:
            for family in (*families, ""):
                if (family, words) in self._numbers:
                    return self._numbers[family, words]
        return self.UNKNOWN
