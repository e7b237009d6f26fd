"""Removes a password from the other places where an app repeats it."""

import re
from collections import defaultdict
from collections.abc import Iterable

from a11y_assist.screen.element import Element

WITHHELD = "(withheld)"
"""Takes the value's place, so that a node which said only the value does not become nameless."""

_WORDED = ("text", "description", "hint", "error", "tooltip", "pane_title")
_INSIDE_WORD = re.compile(r"(?<=[A-Za-z])[A-Za-z]|(?<=\d)\d")
_LONGEST_SPELLED = 12


class Echoes:
    """Looks values up by their first character and length, so that the time does not grow with their number."""

    def __init__(self, values: Iterable[str]) -> None:
        self._values = {form for value in values for form in _forms(value) if form}
        self._lengths: dict[str, list[int]] = defaultdict(list)
        for first, length in sorted({(value[0], len(value)) for value in self._values}, reverse=True):
            self._lengths[first].append(length)

    def remove(self, nodes: Iterable[Element]) -> None:
        for node in nodes if self._values else ():
            for name in _WORDED:
                if (words := getattr(node, name)) and (cleaned := self._without(words)) != words:
                    setattr(node, name, cleaned)
                    node.shows_secret |= name == "text" or not node.children

    def _without(self, words: str) -> str:
        kept, done = [], 0
        for start, first in enumerate(words):
            if first not in self._lengths or start < done or _INSIDE_WORD.match(words, start):
                continue
            for end in (start + length for length in self._lengths[first]):
                # Half-typed, "Passw" must leave "Password" alone: cutting it out would give it away.
                if words[start:end] in self._values and not _INSIDE_WORD.match(words, end):
                    kept += [words[done:start], WITHHELD]
                    done = end
                    break
        return "".join([*kept, words[done:]])


def _forms(value: str) -> tuple[str, ...]:
    """Apps space out a code, so that a screen reader says it digit by digit."""
    value = value.strip()
    return (value, " ".join(value), ", ".join(value)) if len(value) <= _LONGEST_SPELLED else (value,)
