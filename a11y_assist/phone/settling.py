"""Decides, from one dump after another, when a screen is new and when it has come to rest.

A node that keeps changing by itself (a clock, a progress bar, a spinner) is *restless*: its changes neither make the
screen new nor keep it from settling. Once it has been still for a while, its last change counts like any other.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from a11y_assist.screen import Box, Element
from a11y_assist.screen.windows import Windows, painted_box

_TICK_GAP = 1.6  # seconds: a timer that ticks once a second stays restless
_MOTION_GAP = 0.15
_RESTLESS_CHANGES, _RESTLESS_SECONDS = 3, 0.7  # longer than a transition
_FEW_NODES = 3
_WIDE_SHARE = 0.3
_TIME = re.compile(r"\d:\d\d")
_NOT_WORDING = re.compile(r"[\W\d_]+")


class Look(NamedTuple):
    """What counts of a node."""

    box: Box
    words: str = ""
    progress: str = ""
    states: tuple[bool, ...] = ()
    masked: bool = False
    """It decides which pixels are hidden, so a picture taken while it moves is never used."""


Looks = dict[int, Look]


def looks_of(windows: Windows) -> Looks:
    """Keyed by each node's place. Of other windows only the outline counts, so never the status bar's clock."""
    looks = {hash(("keyboard", n)): Look(painted_box(root), masked=True) for n, root in enumerate(windows.keyboards)}
    looks |= {hash((root.package, n)): Look(root.box, masked=True) for n, root in enumerate(windows.others)}
    for number, root in enumerate(windows.app):
        keys: dict[Element | None, int] = {None: hash((number, root.package))}
        for node in root.walk():
            key = keys[node] = hash((keys[node.parent], node.branch, node.class_name, node.resource_id))
            states = (node.checked, node.selected, node.enabled, node.focused, node.clickable, node.shown_as_dots)
            words = f"{node.text}\n{node.description}\n{node.hint}"
            looks[key] = Look(node.box, words, node.range_value, (*states, node.visible), node.secret)
    return looks


class _Streak(NamedTuple):
    """One node's unbroken run of changes."""

    began: float
    changes: int
    ticks: bool
    """It changes as timers and blinking things do, with pauses."""
    ends: float
    restless: bool


class Settler:
    def __init__(self) -> None:
        self.steady = False
        """The last two dumps agree, but for a few restless nodes."""
        self._looks: Looks = {}
        self._accepted: Looks | None = None
        self._accepted_moving = False
        self._changed: set[int] = set()
        self._streaks: dict[int, _Streak] = {}

    @property
    def is_new(self) -> bool:
        if self._accepted is None or (self.steady and self._accepted_moving):
            return True
        return not all(map(self._is_restless, _differences(self._accepted, self._looks)))

    def accept(self) -> None:
        """The latest dump has been reported. If it was still moving, it is new again once it rests."""
        self._accepted, self._accepted_moving = self._looks, not self.steady

    def observe(self, looks: Looks, now: float) -> None:
        before, changed = self._looks, _differences(self._looks, looks)
        streaks = {key: streak for key, streak in self._streaks.items() if key not in changed and now < streak.ends}
        for key in changed:
            old, new = before.get(key), looks.get(key)
            if not any(look and look.masked for look in (old, new)):
                streaks[key] = self._extended(key, old, new, len(changed) <= _FEW_NODES, now)
        self._looks, self._changed, self._streaks = looks, changed, streaks
        moved = sum(key not in before or key not in looks or before[key].box != looks[key].box for key in changed)
        self.steady = all(map(self._is_restless, changed)) and moved <= max(_FEW_NODES, _WIDE_SHARE * len(looks))

    def _extended(self, key: int, old: Look | None, new: Look | None, alone: bool, now: float) -> _Streak:
        ticks, is_clock = alone, False
        if old and new:
            same_wording = _NOT_WORDING.sub("", old.words) == _NOT_WORDING.sub("", new.words)
            counts = old.words != new.words or old.progress != new.progress
            ticks = same_wording and old.states == new.states and (counts or alone)
            is_clock = ticks and counts and bool(new.progress or _TIME.search(new.words))
        streak = self._streaks.get(key)
        unbroken = streak and (key in self._changed or (ticks and streak.ticks and now < streak.ends))
        began, changes = (streak.began, streak.changes + 1) if streak and unbroken else (now, 1)
        restless = is_clock or (changes >= _RESTLESS_CHANGES and now - began >= _RESTLESS_SECONDS)
        return _Streak(began, changes, ticks, now + (_TICK_GAP if ticks else _MOTION_GAP), restless)

    def _is_restless(self, key: int) -> bool:
        return key in self._streaks and self._streaks[key].restless


def _differences(first: Looks, second: Looks) -> set[int]:
    return set() if first is second else {key for key, _ in first.items() ^ second.items()}
