"""The parts of an English phrase, as far as they can be told without the head."""

from collections.abc import Sequence
from itertools import takewhile

from a11y_assist.errors import BadInput
from a11y_assist.model.referring.vocabulary import words_of

MOST_WORDS = 40
FILLER = frozenset(
    [
        "the",
        "a",
        "an",
        "this",
        "that",
        "my",
        "me",
        "your",
        "to",
        "of",
        "in",
        "on",
        "at",
        "for",
        "with",
        "and",
        "by",
        "is",
        "it",
        "which",
        "icon",
        "button",
    ]
)
_NEARNESS = frozenset(
    [
        "next",
        "beside",
        "besides",
        "near",
        "under",
        "below",
        "beneath",
        "underneath",
        "above",
        "after",
        "before",
        "of",
        "for",
    ]
)
_POSITION = frozenset(
    [
        "top",
        "bottom",
        "left",
        "right",
        "upper",
        "lower",
        "middle",
        "centre",
        "center",
        "corner",
        "side",
        "end",
        "bar",
        "toolbar",
        "row",
        "page",
        "screen",
    ]
)


def read_phrase(phrase: str) -> list[str]:
    words = words_of(phrase)
    if not words:
        raise BadInput('The phrase has no words. Say which control you mean, as in "the share button".')
    if len(words) > MOST_WORDS:
        raise BadInput(f"The phrase has more than {MOST_WORDS} words. Shorten it.")
    return words


def subject_words(words: Sequence[str]) -> list[str]:
    """ "the bin" of "the bin next to Rent"."""
    return [*words[:1], *takewhile(lambda word: word not in _NEARNESS, words[1:])]


def anchor_words(words: Sequence[str]) -> list[str]:
    """ "rent" of "the bin next to Rent"."""
    rest = words[len(subject_words(words)) :]
    return [word for word in rest if word not in FILLER and word not in _NEARNESS and word not in _POSITION]
