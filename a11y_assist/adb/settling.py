"""Decides, from one dump after another, when a screen is new and when it has come to rest.

A node that keeps changing by itself (a clock, a progress bar, a spinner) is *restless*: its changes neither make the
screen new nor keep it from settling. Once it has been still for a while, its last change counts like any other.
"""

import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from a11y_assist.adb.base import Route, Unreadable, no_tree
from a11y_assist.adb.client import Adb
from a11y_assist.adb.fast import MAX_DEPTH
from a11y_assist.adb.overlays import foreign_boxes, read_windows, shows_notification
from a11y_assist.adb.routes import Connection
from a11y_assist.adb.screenshots import Camera
from a11y_assist.adb.survey import read_state
from a11y_assist.errors import BadInput
from a11y_assist.identity.screens import NodeState, NodeStates, node_states
from a11y_assist.language.words import TIME, without_counters
from a11y_assist.privacy.fields import SecretFields
from a11y_assist.privacy.masks import with_masks
from a11y_assist.screen import DeviceState, Element, Screen
from a11y_assist.screen.screen import LostPicture
from a11y_assist.screen.windows import sort_windows
from a11y_assist.sources.capture import NOT_TAKEN, Screenshot, build_screen
from a11y_assist.sources.dump import parse_dump

# Set by judgement, from how long Android's transitions and timers take.
_TICK_GAP = 1.6  # seconds: a timer that ticks once a second stays restless
_MOTION_GAP = 0.15
_RESTLESS_CHANGES, _RESTLESS_SECONDS = 3, 0.7  # longer than a transition
_FEW_NODES = 3
_WIDE_SHARE = 0.3
_NOT_WORDING = re.compile(r"[\W\d_]+")

SETTLE_LIMIT_SECONDS = {Route.AGENT: 3.0, Route.FAST: 3.0, Route.PLAIN: 12.0}
EMPTY_TREE_SECONDS = 1.0  # a tree is often empty for a moment between two activities

_BETWEEN_DUMPS = 0.03  # two frames, so that whatever is moving has moved
_OUT_OF_SYNC_PAUSE = 0.1
_OUT_OF_SYNC_RETRIES = 3
_STILL_MOVING = LostPicture("The screen kept moving and no screenshot matches it", avoidable=False)
_COVERED = LostPicture("A notification is showing and no screenshot was kept", avoidable=False)
_PAINTED_OVER = "Part of the screenshot may show another app, so it was painted over and its pixels were not checked."
_TOO_DEEP = f"The tree is cut at {MAX_DEPTH} levels; anything deeper was not checked."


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
        self._states: NodeStates = {}
        self._accepted: NodeStates | None = None
        self._accepted_moving = False
        self._changed: set[int] = set()
        self._streaks: dict[int, _Streak] = {}

    @property
    def is_new(self) -> bool:
        if self._accepted is None or (self.steady and self._accepted_moving):
            return True
        return not all(map(self._is_restless, _differences(self._accepted, self._states)))

    def accept(self) -> None:
        """Marks the latest dump as reported. If it was still moving, it is new again once it rests."""
        self._accepted, self._accepted_moving = self._states, not self.steady

    def only_ticked_since(self, earlier: NodeStates) -> bool:
        """Tells whether all that differs from an earlier dump is the figures of clocks and progress bars."""

        def still(state: NodeState | None) -> NodeState | None:
            return state and state._replace(words=without_counters(state.words), progress="")

        return all(
            still(earlier.get(key)) == still(self._states.get(key)) for key in _differences(earlier, self._states)
        )

    def forget(self) -> None:
        """Makes the latest dump new again."""
        self._accepted = None

    def observe(self, states: NodeStates, now: float) -> None:
        before, changed = self._states, _differences(self._states, states)
        streaks = {key: streak for key, streak in self._streaks.items() if key not in changed and now < streak.ends}
        for key in changed:
            old, new = before.get(key), states.get(key)
            if not any(state and state.masked for state in (old, new)):
                streaks[key] = self._extended(key, old, new, len(changed) <= _FEW_NODES, now)
        self._states, self._changed, self._streaks = states, changed, streaks
        moved = sum(key not in before or key not in states or before[key].box != states[key].box for key in changed)
        self.steady = all(map(self._is_restless, changed)) and moved <= max(_FEW_NODES, _WIDE_SHARE * len(states))

    def _extended(self, key: int, old: NodeState | None, new: NodeState | None, alone: bool, now: float) -> _Streak:
        ticks, is_clock = alone, False
        if old and new:
            same_wording = _NOT_WORDING.sub("", old.words) == _NOT_WORDING.sub("", new.words)
            counts = old.words != new.words or old.progress != new.progress
            ticks = same_wording and old.states == new.states and (counts or alone)
            is_clock = ticks and counts and bool(new.progress or TIME.search(new.words))
        streak = self._streaks.get(key)
        unbroken = streak and (key in self._changed or (ticks and streak.ticks and now < streak.ends))
        began, changes = (streak.began, streak.changes + 1) if streak and unbroken else (now, 1)
        restless = is_clock or (changes >= _RESTLESS_CHANGES and now - began >= _RESTLESS_SECONDS)
        return _Streak(began, changes, ticks, now + (_TICK_GAP if ticks else _MOTION_GAP), restless)

    def _is_restless(self, key: int) -> bool:
        return key in self._streaks and self._streaks[key].restless


def _differences(first: NodeStates, second: NodeStates) -> set[int]:
    return set() if first is second else {key for key, _ in first.items() ^ second.items()}


@dataclass
class ScreenPoller:
    connection: Connection
    camera: Camera
    secrets: SecretFields
    dpi: int | None
    in_sync: Callable[[Screen], bool] | None

    _settler: Settler = field(default_factory=Settler, init=False)
    _digest: int | None = field(default=None, init=False)  # not the dump itself, which may hold a password
    _roots: tuple[Element, ...] = field(default=(), init=False)
    _states: NodeStates = field(default_factory=dict, init=False)
    _tree: tuple[NodeStates, object, Screen] | None = field(default=None, init=False)

    def settled_tree(self, adb: Adb) -> Screen:
        """Returns the screen without a screenshot. It is the same object until the app's windows change."""
        self._glance(adb)
        deadline = time.monotonic() + SETTLE_LIMIT_SECONDS[self.connection.route]
        while not self._settler.steady and self.connection.route is not Route.PLAIN and time.monotonic() < deadline:
            adb.pause(_BETWEEN_DUMPS)
            self._glance(adb)
        # A secret field's state says nothing of its value, but a crawler has to see that it has been filled.
        filled = [(it.text_withheld, it.secret_length) for root in self._roots for it in root.walk() if it.secret]
        if not (self._tree and self._tree[1] == filled and self._settler.only_ticked_since(self._tree[0])):
            self._tree = self._states, filled, self._build(DeviceState(), None)
        return self._tree[2]

    def settled_screen(self, adb: Adb) -> Screen:
        """Returns the screen with a new screenshot, changed or not."""
        self._settler.forget()
        screen = self.changed_screen(adb)
        assert screen is not None
        return screen

    def changed_screen(self, adb: Adb) -> Screen | None:
        """Returns the screen once it has settled, or None if it is the one last returned. That costs one dump."""
        was_steady = self._settler.steady
        self._glance(adb)
        route, retries = self.connection.route, _OUT_OF_SYNC_RETRIES
        deadline = time.monotonic() + SETTLE_LIMIT_SECONDS[route]
        # Most changes are over in one step, so one screenshot is risked at once. The dump after it tells if it was.
        hopeful = route is Route.AGENT and was_steady
        refused = None
        while self._settler.is_new:
            overdue = time.monotonic() > deadline
            covered = self._is_covered(adb)
            quiet = self._settler.steady or (route is Route.PLAIN and not overdue)  # a plain dump waits for quiet
            quiet, hopeful = quiet or hopeful, False
            if quiet and not covered:
                if screen := self._photograph(adb):
                    if refused == (seen := (self._digest, screen.image)):  # nothing moves, so waiting will not help
                        return self._accept(screen.judged(in_sync=False))
                    screen, refused = self._judged(screen), seen
                    if overdue or not retries or screen.in_sync is not False:
                        return self._accept(screen)
                    retries -= 1
                    adb.pause(_OUT_OF_SYNC_PAUSE)
                    self._glance(adb)
            elif overdue:
                return self._accept(self._build(read_state(adb), _COVERED if covered else _STILL_MOVING))
            else:
                adb.pause(_BETWEEN_DUMPS)
                self._glance(adb)
        return None

    def _glance(self, adb: Adb) -> None:
        deadline = time.monotonic() + EMPTY_TREE_SECONDS
        while True:
            try:
                self._read_tree(adb)
                break
            except Unreadable:
                if time.monotonic() > deadline:
                    raise
                adb.pause(0.1)
        self._settler.observe(self._states, time.monotonic())

    def _read_tree(self, adb: Adb) -> None:
        xml = self.connection.dump(adb)
        if hash(xml) == self._digest:
            return
        try:
            roots = parse_dump(xml, self.secrets)  # every dump, so that a password field is known before it is shown
        except BadInput as problem:
            raise Unreadable(f"Could not read the screen of {adb.serial}. {problem}") from None
        if not roots:
            raise no_tree(adb.serial)
        self._digest, self._roots = hash(xml), roots
        self._states = node_states(sort_windows(roots, self.connection.device.keyboard))

    def _photograph(self, adb: Adb) -> Screen | None:
        """Takes the screenshot and builds the screen. Returns None if the tree changed meanwhile."""
        began = time.monotonic()
        pool = ThreadPoolExecutor(1)
        state = pool.submit(read_state, adb)  # asked each time, as testers change the font size and theme
        pool.shutdown(wait=False)  # Ctrl-C must not wait for it
        picture = self.camera.take(adb) or NOT_TAKEN
        windows = read_windows(adb) if self._is_one_window() else None
        adb.pause(began + _BETWEEN_DUMPS - time.monotonic())
        self._glance(adb)
        if not self._settler.steady or (windows and shows_notification(windows)):
            return None
        screen = self._build(state.result(), picture)
        if windows is not None and screen.image and (boxes := foreign_boxes(screen, windows)):
            return replace(with_masks(screen, boxes), notes=(*screen.notes, _PAINTED_OVER))
        return screen

    def _is_one_window(self) -> bool:
        """Tells whether the dump holds an app's window alone, and so leaves out whatever is drawn over it."""
        return self.connection.route is Route.PLAIN and bool(sort_windows(self._roots).app)

    def _is_covered(self, adb: Adb) -> bool:
        return self._is_one_window() and shows_notification(read_windows(adb))

    def _build(self, state: DeviceState, picture: Screenshot) -> Screen:
        serial, keyboard = self.connection.device.serial, self.connection.device.keyboard
        return build_screen(serial, self._roots, picture, state=state, dpi=self.dpi, keyboard_package=keyboard)

    def _judged(self, screen: Screen) -> Screen:
        return screen.judged(self.in_sync(screen)) if screen.image and self.in_sync else screen

    def _accept(self, screen: Screen) -> Screen:
        self._settler.accept()
        is_limited = self.connection.route is not Route.PLAIN
        if is_limited and any(element.depth >= MAX_DEPTH - 1 for element in screen.elements):
            return screen.lacking(_TOO_DEEP)
        return screen
