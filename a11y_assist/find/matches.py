"""Searches screens for a phrase."""

from collections.abc import Iterable
from dataclasses import dataclass
from heapq import nlargest

from a11y_assist.find.aim import aim_at
from a11y_assist.model.reader import ScreenReader
from a11y_assist.model.referring.finder import PhraseFinder
from a11y_assist.model.referring.phrase import read_phrase
from a11y_assist.results import Suggestion
from a11y_assist.screen import Box, Screen

MOST_MATCHES = 10
SURE = 0.8
_FAINTEST = 0.02


@dataclass(frozen=True, slots=True)
class Match:
    source: str
    bounds: Box
    score: float
    """The chance that the phrase means this stop, of those on its screen."""
    label: str | None
    suggestion: Suggestion | None
    role: str
    resource_id: str
    class_name: str
    tap_point: tuple[int, int] | None
    """None unless it is safe to tap: see `refusal`."""
    refusal: str | None
    """Why not: the match is unclear, or the control is covered or takes no taps."""


class Search:
    def __init__(self, phrase: str, reader: ScreenReader) -> None:
        self._words = read_phrase(phrase)
        self._finder = PhraseFinder(reader)

    def across(self, screens: Iterable[Screen]) -> list[Match]:
        """Best first."""
        return nlargest(MOST_MATCHES, (it for screen in screens for it in self.on(screen)), lambda match: match.score)

    def on(self, screen: Screen) -> list[Match]:
        """Best first; none if the phrase means nothing there."""
        stops = {stop.element: stop for stop in screen.stops}
        matches: list[Match] = []
        for element, chance, suggestion, doubt in self._finder.rank(screen, self._words, MOST_MATCHES):
            if matches and chance < _FAINTEST:
                break
            stop, (point, obstacle) = stops[element], aim_at(screen, element)
            obstacle = doubt or (obstacle if chance >= SURE else "the match is unclear")
            matches.append(
                Match(
                    source=screen.source,
                    bounds=element.box,
                    score=round(chance, 4),
                    label=stop.label,
                    suggestion=None if stop.label else suggestion,
                    role=stop.utterance.role,
                    resource_id=element.resource_id,
                    class_name=element.class_name,
                    tap_point=None if obstacle else point,
                    refusal=obstacle,
                )
            )
        return matches
