"""Decides what to say of each screen: all of a new one, and of a changed one only the change."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence, Set
from dataclasses import dataclass, replace
from typing import NamedTuple

from a11y_assist.results import Control
from a11y_assist.screen import Screen, Stop, Widget

_SAME_SCREEN = 0.5
"""The share of their layout that two states of one screen have in common, at least."""
_SAME_WORDS = 0.3
_FEW = 4
"""A ticker or carousel changes this many stops at most. More is a scroll or a new page."""
_RESTLESS_CHANGES = 2
_RESTLESS_SECONDS = 20
_CLOCK = re.compile(
    r"\d+([:：]\d\d)+([.,]\d+)?(\s?[ap]\.?m\b)?|\d+([.,]\d+)?\s?%"
    r"|\d+\s?(h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Narration:
    new_screen: bool = False
    stops: tuple[int, ...] = ()
    """Those to say, by their place in the reading order."""
    gone: tuple[str, ...] = ()
    """The names of stops that went away with nothing in their place."""

    def __bool__(self) -> bool:
        return bool(self.new_screen or self.stops or self.gone)


class Seen(NamedTuple):
    """What is remembered of a stop. It leaves out suggestions, which change with the pixels behind them."""

    kind: tuple[str, str]
    state: tuple[object, ...]
    words: str
    slot: Hashable
    """Its place, which stays the same while its words change."""
    name: str
    typed_in: bool
    spinner: bool

    @classmethod
    def of(cls, stop: Stop) -> "Seen":
        node, said = stop.element, stop.utterance
        return cls(
            kind=(node.class_name, node.resource_id),
            state=(node.selected, node.checked, node.enabled),
            words=", ".join(said.content),
            slot=(node.class_name, node.resource_id, node.depth, node.branch, node.box.top),
            name=stop.label or f"unlabelled {said.role.lower() or 'control'}",
            typed_in=node.widget is Widget.FIELD and node.focused,
            spinner=node.widget is Widget.PROGRESS,
        )

    @property
    def content(self) -> Hashable:
        return self.kind, self.state, self.words

    @property
    def timeless_content(self) -> Hashable:
        return self.kind, self.state, self.words if self.typed_in else _CLOCK.sub("#", self.words)


class _Outline(NamedTuple):
    package: str
    title: str
    layout: Set[Hashable]
    stops: Sequence[Seen]


class Narrator:
    """Follows one device."""

    def __init__(self) -> None:
        self._last: _Outline | None = None
        self._changes: dict[Hashable, tuple[int, float]] = {}
        """For each slot that changes untouched: how often, and when last."""
        self._drawn: set[str] = set()

    def forget(self) -> None:
        """Takes the next screen for a new one."""
        self._last = None

    def tell(self, screen: Screen, now: float, touched: bool = False) -> Narration:
        """`touched` says that a finger was on the screen just before, so that a change is probably its doing."""
        layout = {(node.class_name, node.resource_id) for node in screen.elements if node.visible}
        outline = _Outline(screen.package, screen.title, layout, [Seen.of(stop) for stop in screen.stops])
        last, self._last = self._last, outline
        if last is None or _another_screen(last, outline):
            self._changes.clear()
            return Narration(new_screen=True, stops=tuple(range(len(outline.stops))))
        return self._change(last.stops, outline.stops, now, touched)

    def with_drawn(self, narration: Narration, controls: Sequence[Control]) -> Narration:
        """Adds the text read from pixels that is new. A video's frame with no text is no reason to say it twice."""
        drawn = {place: _CLOCK.sub("#", each.speech) for place, each in enumerate(controls) if each.from_pixels}
        came = [place for place, words in drawn.items() if narration.new_screen or words not in self._drawn]
        if drawn or narration.new_screen:
            self._drawn = set(drawn.values())
        return replace(narration, stops=(*narration.stops, *came))

    def _change(self, before: Sequence[Seen], after: Sequence[Seen], now: float, touched: bool) -> Narration:
        came = _missing_from(before, after)
        went = [before[place] for place in _missing_from(after, before)]
        replaced = {stop.slot: stop for stop in went}
        few = len(came) <= _FEW and len(went) <= _FEW
        self._changes = {slot: seen for slot, seen in self._changes.items() if now - seen[1] < _RESTLESS_SECONDS}

        def worth_saying(stop: Seen, was: Seen | None) -> bool:
            if stop.spinner:
                return False
            if stop.typed_in or (was and was.state != stop.state):
                return True
            count, _ = self._changes.get(stop.slot, (0, now))
            restless = few and count >= _RESTLESS_CHANGES
            if few and (restless or not touched):
                self._changes[stop.slot] = count + 1, now
            if was and was.timeless_content == stop.timeless_content:  # a clock, unless a finger set it
                return touched and count == 0
            return not restless

        if stops := tuple(n for n in came if worth_saying(after[n], replaced.get(after[n].slot))):
            return Narration(stops=stops)
        taken = {after[n].slot for n in came}
        return Narration(gone=tuple(stop.name for stop in went if stop.slot not in taken and worth_saying(stop, None)))


def _missing_from(others: Sequence[Seen], stops: Sequence[Seen]) -> list[int]:
    """The places of the stops that `others` has no match for. One that only moved has a match."""
    unmoved = {(stop.slot, stop.content) for stop in stops} & {(other.slot, other.content) for other in others}
    spare = Counter(other.content for other in others if (other.slot, other.content) not in unmoved)
    missing = []
    for place, stop in enumerate(stops):
        if (stop.slot, stop.content) not in unmoved:
            spare[stop.content] -= 1
            if spare[stop.content] < 0:
                missing.append(place)
    return missing


def _another_screen(last: _Outline, this: _Outline) -> bool:
    if last.package != this.package or bool(last.stops) != bool(this.stops):
        return True
    words = _overlap(*({stop.timeless_content for stop in outline.stops} for outline in (last, this)))
    if _CLOCK.sub("#", last.title) != _CLOCK.sub("#", this.title):
        # A page's first text passes for its title, so scrolling can change it; and tabs share their layout.
        return words < _SAME_SCREEN
    if not this.title and words < _SAME_WORDS and len(this.stops) > _FEW:
        return True
    return words < _SAME_SCREEN and _overlap(last.layout, this.layout) < _SAME_SCREEN


def _overlap(one: Set[Hashable], other: Set[Hashable]) -> float:
    return len(one & other) / max(len(one), len(other)) if one or other else 1
