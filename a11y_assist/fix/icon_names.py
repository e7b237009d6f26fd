"""Reads the names in code as plain words: the icons `MoreVert` and `dots-vertical` both stand for "More options"."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from a11y_assist.fix.sites import Icon
from a11y_assist.language.words import ID_FILLER, id_words

_TABLE = tomllib.loads(Path(__file__).with_name("icon_names.toml").read_text("utf-8"))
_NOISE = frozenset(_TABLE["noise"].split())
_PLUMBING = ID_FILLER | set(_TABLE["plumbing"].split())
_CLASSES = {
    frozenset(name.split("-")): icon_class
    for icon_class, row in _TABLE["icons"].items()
    for name in row["names"].split()
}


class Reading(NamedTuple):
    label: str
    is_clear: bool
    """The icon is seldom used for anything else, or the code around it says the same."""
    is_supported: bool = False
    """The code says the same."""
    is_vague: bool = False
    """Like a cross, it has so many uses that a row or a handler which does not confirm it leaves it open."""


def spelled_out(name: str) -> list[str]:
    return [_TABLE["abbreviations"].get(word, word) for word in id_words(name)]


def telling_words(name: str) -> list[str]:
    """Returns the words of an id or a function's name that may say what a control does."""
    return [word for word in spelled_out(name) if word not in _PLUMBING]


def name_words(name: str) -> list[str]:
    words = id_words(name)
    return [word for word in words if word not in _NOISE] or [word for word in words if word == "image"]


def class_of(icon: Icon) -> str | None:
    words = frozenset(name_words(icon.name))
    return _CLASSES.get(words) or _CLASSES.get(words - {"menu"})  # as in ic_menu_share


def labels_of(icon: Icon) -> list[str]:
    """Returns every label that an icon of this name is commonly given."""
    icon_class = class_of(icon)
    flags = (flag for flag in _TABLE["flags"].values() if icon_class in flag["icons"].split())
    return (
        [*_TABLE["icons"][icon_class]["labels"], *(it for flag in flags for it in flag["labels"])] if icon_class else []
    )


def read_name(icon: Icon, cues: Sequence[str]) -> Reading | None:
    """Returns what an icon's name stands for, given the words of its control's id and handler, in order."""
    if not (icon_class := class_of(icon)):
        return None
    flag_words = set(id_words(icon.condition))
    for flag in _TABLE["flags"].values():
        if icon_class in flag["icons"].split() and flag_words & set(flag["words"].split()) and "not" not in flag_words:
            of_password = icon_class == "visibility" and {"password", "pwd", "pass"} & {*cues, *flag_words}
            return Reading(flag["labels"][not icon.when] + " password" * bool(of_password), True, True)
    row = _TABLE["icons"][icon_class]
    if said := [label for label in row["labels"] if set(id_words(label)) - {"to", "as"} <= set(cues)]:
        return Reading(min(said, key=lambda label: (-label.count(" "), cues.index(id_words(label)[0]))), True, True)
    for label in row["labels"]:
        if any(word in cues for word in _TABLE["cues"].get(label, "").split()):
            return Reading(label, True, True)
    return Reading(row["labels"][0], row.get("usual", True), is_vague=row.get("vague", False))
