"""Finds password fields, and drops their values and every echo of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import takewhile

from a11y_assist.privacy.signs import Surroundings, stated_secrets
from a11y_assist.privacy.words import PASSWORD
from a11y_assist.screen import Element
from a11y_assist.screen.element import WITHHELD

_KEYWORD = rf"(?i)(?<![a-z])({PASSWORD}|pin|cvv)(?![a-z])"
_PROMPT_MARKS = " .…:*"
_DOTS = "•●*·∙"
# The length of the shortest usual PIN.
_DISTINCTIVE_LENGTH = 4

_WORDED: tuple[str, ...] = ("text", "description", "hint", "error", "tooltip", "pane_title")
_WORDED += ("state_description", "role_description", "action_labels", "window_title")
_INSIDE_WORD = re.compile(r"(?<=[A-Za-z])[A-Za-z]|(?<=\d)\d")
_LONGEST_SPELLED = 12


class SecretFields:
    """Remembers password fields, so that one stays secret after "Show password" clears its flag."""

    def __init__(self, known: "SecretFields | None" = None) -> None:
        """`known` is what was learnt before. It is read, and never added to."""
        self._seen: set[Hashable] = set()
        self._known: set[Hashable] = known._seen if known else set()

    def withhold(self, *fields: Element, windows: Sequence[Element] = ()) -> None:
        """Drops the values of those fields that are secret, and their echoes in the fields' families and `windows`."""
        ids = Counter(field.resource_id for field in fields)
        values: dict[Element, str] = {}
        surroundings = Surroundings(windows)
        for field in fields:
            name = field.package, field.hint, field.resource_id
            positions = _positions(field, name)
            known = any(key in self._seen or key in self._known for key in (name, *positions))
            if field.shown_as_dots or field.secret or known or surroundings.mark_secret(field):
                self._seen.update(positions)
                # A form built from one component gives its e-mail and password fields the same id.
                if field.resource_id and ids[field.resource_id] == 1:
                    self._seen.add(name)
                if value := _drop_value(field):
                    values[field] = value
        stated = list(stated_secrets(windows))
        if not (values or stated):
            return
        Echoes(values.values()).remove(_families(values))
        # Far from its field, "1" is just a number, and "Enter password" is the hint again.
        distinctive = (value for value in values.values() if len(value) >= _DISTINCTIVE_LENGTH and not _prompts(value))
        Echoes((*distinctive, *stated)).remove(element for window in windows for element in window.walk())


def _drop_value(field: Element) -> str:
    """Returns the value, if it could be recognised elsewhere."""
    value, field.text, field.secret = field.text, "", True
    if not value or value == field.hint:
        return ""
    field.text_withheld = True
    readable = value.strip(_DOTS)
    if field.hint or not readable:
        field.secret_length = len(value)
    # Android shows the last character typed for a moment. The flag may stay on while the whole value shows.
    field.shows_secret = not field.shown_as_dots or (len(readable) > 1 and not _prompts(value))
    return value if readable and not re.fullmatch(_KEYWORD, value.strip(_PROMPT_MARKS)) else ""


def _prompts(value: str) -> bool:
    """Tells whether it reads as a hint, which stock dumps give as an empty field's text."""
    return bool(re.search(_KEYWORD, value)) and value.rstrip(_PROMPT_MARKS).replace(" ", "").isalpha()


def _families(values: dict[Element, str]) -> set[Element]:
    """Returns the fields with their descendants and ancestors. Blanks the cells that show a code one character each."""
    below: set[Element] = set()
    above: set[Element] = set()
    for field, value in values.items():
        above.update(list(takewhile(lambda element: element not in above, field.ancestors())))
        for element in () if field in below else field.walk():
            below.add(element)
            if len(element.text) == 1 and element.text in value:
                element.text, element.shows_secret = _DOTS[0], True
    return below | above


def _positions(field: Element, name: Hashable) -> tuple[Hashable, Hashable]:
    """Returns a field's path and its box. The keyboard changes only the box, and an error message only the path."""
    path = hash(tuple(element.branch for element in (field, *field.ancestors())))
    return (name, path), (name, field.box)


class Echoes:
    """Looks values up by their first character and length, so that the time does not grow with their number."""

    def __init__(self, values: Iterable[str]) -> None:
        self._values = {form for value in values for form in _forms(value) if form}
        self._lengths: dict[str, list[int]] = defaultdict(list)
        for first, length in sorted({(value[0], len(value)) for value in self._values}, reverse=True):
            self._lengths[first].append(length)

    def remove(self, elements: Iterable[Element]) -> None:
        for element in elements if self._values else ():
            for name in _WORDED:
                if (words := getattr(element, name)) and (cleaned := self._without(words)) != words:
                    setattr(element, name, cleaned)
                    element.shows_secret |= name == "text" or not element.children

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
