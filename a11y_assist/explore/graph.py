"""The graph of what has been seen and tried, and the choice of what to do next.

A *state* is a screen with one set of actions, such as a list at one scroll position. States are grouped into *screens*
by `same_screen`. Each untried action has a worth, and the crawler heads for the one with the most worth per step.
"""

import heapq
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from a11y_assist.explore.view import BACK, LAUNCH, Action, Kind, View
from a11y_assist.identity.screens import Signature, same_screen
from a11y_assist.outputs.exploration import Reason
from a11y_assist.screen import Box

# All set by judgement. benchmarks/explore.py measures the result.
MOST_WORTH = 4.0
_MOST_MISSES = 3
_FOLDED_AFTER = 12
"""How many actions of one kind, such as the rows of a list, may in a row lead to no new layout."""
_BACK_WORTH = 0.03
_TRIED_ON_THIS_SCREEN = 0.05
_NAMES_A_KNOWN_SCREEN = 0.2
_GAIN_OF_A_NEW_TITLE = 0.5
_WASTE_OF_A_NEW_TITLE = 0.2


class Control(NamedTuple):
    name: str
    """For people."""
    bounds: Box
    worth: float
    in_row: bool


@dataclass(eq=False)
class State:
    signature: Signature
    layout: int
    screen: int
    title: str
    parent: "Move | None"
    """The move that first led here."""
    above: "State | None"
    """Where Back is likely to lead."""
    controls: dict[Action, Control] = field(default_factory=dict)
    untried: dict[Action, float] = field(default_factory=dict)
    left: dict[Action, Reason] = field(default_factory=dict)
    edges: "dict[Action, State | None]" = field(default_factory=dict)
    """Where each action led last. None is out of the app."""


class Move(NamedTuple):
    state: State
    action: Action


@dataclass
class _Record:
    """How a family of actions has done."""

    tries: int = 0
    gain: float = 0
    barren: float = 0
    ends: "set[State | None]" = field(default_factory=set)
    """Where they led. None stands for nowhere."""

    @property
    def rate(self) -> float:
        return (1 + self.gain) / (1 + self.tries)


class Graph:
    def __init__(self, launch_cost: float) -> None:
        self.states: dict[Hashable, State] = {}
        self.launched: State | None = None
        """Where the last launch led."""
        self._launch_cost = launch_cost
        self._layouts: dict[Hashable, int] = {}
        self._screens: list[Signature] = []
        self._pages: set[tuple[int, str]] = set()
        self._titles: set[str] = set()
        self._records: dict[Hashable, _Record] = defaultdict(_Record)
        self._led_to: dict[tuple[int, str, Action], State] = {}
        self._misses: Counter[Move] = Counter()
        self._backs: Counter[bool] = Counter({True: 2})
        self._news: dict[State, float] = {}

    def add(self, view: View, parent: Move | None) -> State:
        screen = next((n for n, known in enumerate(self._screens) if same_screen(known, view.signature)), None)
        if screen is None:
            screen = len(self._screens)
            self._screens.append(view.signature)
        is_new_layout = view.layout not in self._layouts
        layout = self._layouts.setdefault(view.layout, len(self._layouts))
        above = parent.state if parent else None
        if (
            parent
            and above
            and (parent.action.kind is not Kind.TAP or (screen, view.title) == (above.screen, above.title))
        ):
            above = above.above
        state = self.states[view.key] = State(view.signature, layout, screen, view.title, parent, above)
        state.untried[BACK] = _BACK_WORTH
        self._news[state] = 1 if is_new_layout else _GAIN_OF_A_NEW_TITLE * ((layout, view.title) not in self._pages)
        self._pages.add((layout, view.title))
        self._titles.add(view.title)
        return state

    def record(self, move: Move, reached: State | None) -> None:
        """Notes where a move led. None is out of the app."""
        state, action = move
        gain = self._news.pop(reached, 0) if reached else 0
        if (expected := self._expected(state, action)) and expected is not reached:
            self._misses[move] += 1
        if action == BACK and action in state.untried and state.above:
            self._backs[reached is not state] += 1
        state.edges[action] = reached
        if reached and reached is not state and action.kind in (Kind.TAP, Kind.SCROLL):
            self._led_to[state.screen, state.title, action] = reached
        if state.untried.pop(action, None) is not None:
            # Screens without ids share a layout, so a button that keeps finding new titles is folded much later.
            waste = _WASTE_OF_A_NEW_TITLE if gain and action != BACK and not state.controls[action].in_row else 1
            for family in self._families(state, action):
                record = self._records[family]
                record.tries, record.gain = record.tries + 1, record.gain + gain
                record.ends.add(reached if reached is not state else None)
                record.barren = 0 if gain == 1 else record.barren + waste
        if action.kind is Kind.FILL and reached and reached is not state and reached.screen == state.screen:
            state.untried.clear()  # a half-filled form is not sent: failed sign-ins can lock an account

    def leave(self, move: Move, reason: Reason) -> None:
        move.state.untried.pop(move.action, None)
        move.state.edges.pop(move.action, None)
        move.state.left[move.action] = reason

    def is_folded(self, state: State, action: Action) -> bool:
        return action != BACK and self._records[self._kind(state, action)].barren >= _FOLDED_AFTER

    def next_action(self, here: State) -> Action | None:
        """Returns the first action on the way to the best untried one, or None if none can be reached."""
        best, choice = 0.0, None
        for cost, state, first in self.reachable(here):
            if best * (cost + 1) >= MOST_WORTH:
                break
            for action, worth in state.untried.items():
                if worth > best * (cost + 1) and (score := worth * self._promise(state, action) / (cost + 1)) > best:
                    best, choice = score, first or action
        return choice

    def stranded(self) -> Iterator[tuple[State, list[Move]]]:
        """Yields each state that has something left to try, with the moves that first led there from the launch."""
        for state in self.states.values():
            if any(self._promise(state, action) for action in state.untried if action != BACK):
                trail = _moves_to(state, {})
                if trail and trail[0].state is self.launched:
                    yield state, trail

    def reachable(self, here: State) -> Iterator[tuple[float, State, Action | None]]:
        """Yields each state that known moves lead to, nearest first, with its distance and the first move."""
        order, seen = count(), set()
        queue: list[tuple[float, int, State, Action | None]] = [(0, next(order), here, None)]
        if self.launched:
            queue.append((self._launch_cost, next(order), self.launched, LAUNCH))
        while queue:
            cost, _, state, first = heapq.heappop(queue)
            if state in seen:
                continue
            seen.add(state)
            yield cost, state, first
            for action in (*state.controls, BACK):
                after = self._expected(state, action)
                if after and after not in seen and self._misses[Move(state, action)] < _MOST_MISSES:
                    heapq.heappush(queue, (cost + 1, next(order), after, first or action))

    def paths(self, start: State | None) -> Callable[[State], list[Move]]:
        """Returns a function that gives the fewest moves from `start` to a state, or else those that first led there.

        Back is no short cut, as where it leads depends on the way that was taken.
        """
        last: dict[State, Move | None] = {start: None} if start else {}
        waiting = deque(last)
        while waiting:
            for action, after in (state := waiting.popleft()).edges.items():
                if after and after not in last and action != BACK:
                    last[after] = Move(state, action)
                    waiting.append(after)
        return lambda state: _moves_to(state, last)

    def _expected(self, state: State, action: Action) -> State | None:
        """An untried action is taken to do what it did in another state of its screen, as a feed never recurs."""
        if action in state.edges or action in state.left:
            return state.edges.get(action)
        if action == BACK:
            return state.above if self._backs[True] > self._backs[False] else None
        return self._led_to.get((state.screen, state.title, action))

    def _promise(self, state: State, action: Action) -> float:
        """Returns, from 0 to 1, how well actions like this one have done."""
        if self.is_folded(state, action):
            return 0
        on_screen, anywhere, kind, alike = (self._records[family] for family in self._families(state, action))
        if action.kind is not Kind.TAP:
            return kind.rate**2
        promise = min(kind.rate, alike.rate) ** 2 if state.controls[action].in_row else kind.rate
        if on_screen.tries:
            promise *= _TRIED_ON_THIS_SCREEN
        elif len(anywhere.ends) > 1:  # such as "Next", which leads elsewhere on each screen
            promise *= anywhere.rate
        elif anywhere.tries:  # such as a tab, which leads where it led before
            promise *= max(anywhere.gain / 2, _TRIED_ON_THIS_SCREEN) / anywhere.tries**2
        return promise * (_NAMES_A_KNOWN_SCREEN if action.label and action.label in self._titles else 1)

    def _families(self, state: State, action: Action) -> tuple[Hashable, ...]:
        return (state.screen, state.title, action), action, self._kind(state, action), (state.screen, action.name)

    def _kind(self, state: State, action: Action) -> Hashable:
        """What is folded as one: the rows of one list, one list's scrolling, or one control of one layout."""
        if action != BACK and (action.kind is Kind.SCROLL or state.controls[action].in_row):
            return state.layout, state.title, action.kind, action.name
        return state.layout, action


def _moves_to(state: State, last: dict[State, Move | None]) -> list[Move]:
    moves = []
    while move := last.get(state, state.parent):
        moves.append(move)
        state = move.state
    return moves[::-1]
