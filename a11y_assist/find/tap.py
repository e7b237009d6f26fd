"""Decides whether a match is safe to tap, and where. A wrong tap can delete something."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from a11y_assist.find.candidates import Candidate
from a11y_assist.find.features import LITERAL_MATCHES
from a11y_assist.find.phrase import GRAMMAR_WORDS, NEGATIONS, SIDE_BY_SIDE, Vocabulary, anchor_words, naming_words
from a11y_assist.language.words import stem, words_of
from a11y_assist.results import Vector
from a11y_assist.screen import Box, Element, Screen

# Set by judgement, to err towards not tapping.
_SOME_MATCH = 0.35

_CENTRE_FIRST = (0.5, 0.3, 0.7, 0.12, 0.88)
_FINGERTIP = 6


class TapGuard:
    def __init__(
        self, words: Sequence[str], candidates: Sequence[Candidate], matches: Vector, vocabulary: Vocabulary
    ) -> None:
        self._words, self._candidates = words, candidates
        fits = matches[..., LITERAL_MATCHES].max(axis=-1) >= _SOME_MATCH
        self._answering = {word: np.flatnonzero(row).tolist() for word, row in zip(words, fits, strict=True)}
        names = naming_words(words)
        self.absent = [] if any(self._answering[word] for word in names) else names
        """What the phrase names, if nothing on the screen answers to any of it."""
        self._unknown = [
            word
            for word in words
            if not (self._answering[word] or word in vocabulary.numbers or stem(word) in vocabulary.icons)
        ]

    @property
    def meaningless(self) -> bool:
        return set(self._words) - GRAMMAR_WORDS <= set(self._unknown) and not any(self._answering.values())

    def about(self, chosen: Candidate) -> str | None:
        own_words = words_of(chosen.text)
        words = [word for word in self._words if word not in own_words]
        if negation := next((word for word in words if word in NEGATIONS), None):
            return f'"{negation}" is not understood'  # the head takes "not the first" for "the first"
        anchor = [word for word in anchor_words(self._words) if word not in own_words]
        anchors = [self._candidates[index] for word in anchor for index in self._answering[word]]
        if missing := (anchor if not anchors else []) or self._unknown or self.absent:
            return f'nothing on the screen answers to "{" ".join(missing)}"'
        if anchors and not SIDE_BY_SIDE.isdisjoint(words) and not any(_level(chosen, other) for other in anchors):
            return f'it is not next to "{" ".join(anchor)}"'
        return None


def _level(candidate: Candidate, other: Candidate) -> bool:
    return (
        candidate is not other
        and candidate.node.box[1] < other.node.box[3]
        and other.node.box[1] < candidate.node.box[3]
    )


class Aim(NamedTuple):
    point: tuple[int, int] | None = None
    obstacle: str | None = None


def aim_at(screen: Screen, element: Element) -> Aim:
    if reason := screen.visibility.hidden(element):
        return Aim(obstacle=f"it is {reason}")
    if any(node.tappable for window in _windows_in_front(screen, element) for node in window.walk()):
        return Aim(obstacle="it is covered by a menu or pop-up")  # which a tap outside it would only dismiss
    receiver = next((node for node in (element, *element.ancestors()) if node.tappable or node.checkable), None)
    if receiver is None:
        return Aim(obstacle="it takes no taps")
    if not (element.enabled and receiver.enabled):
        return Aim(obstacle="it is disabled")
    box = element.box.intersection(screen.display)
    in_front = screen.visibility.in_front_of(element)
    # Its own buttons, and those that float over it, would take the tap instead.
    rivals = [node.box for node in in_front if node.tappable and not box.intersection(node.box).empty]
    for down, across in product(_CENTRE_FIRST, repeat=2):
        x, y = box.left + int(across * box.width), box.top + int(down * box.height)
        touched = Box(x, y, x + 1, y + 1)
        if not any(rival.contains(touched) for rival in rivals) and screen.visibility.shows(
            element, touched.grown(_FINGERTIP)
        ):
            return Aim((x, y))
    return Aim(obstacle="it is covered by other controls")


def _windows_in_front(screen: Screen, element: Element) -> Sequence[Element]:
    *_, own = element, *element.ancestors()
    return screen.windows.app[screen.windows.app.index(own) + 1 :]
