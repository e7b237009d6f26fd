"""Walks an app: looks at each new state, tries what is safe and promising, and notes where that leads."""

from collections.abc import Callable
from random import Random

from a11y_assist.config import ExploreConfig
from a11y_assist.explore.graph import MOST_WORTH, Control, Graph, Move, State
from a11y_assist.explore.guard import Guard, Guesses, needs_picture
from a11y_assist.explore.pilot import NO_ANSWER, Outcome, Pilot
from a11y_assist.explore.view import LAUNCH, Action, Kind, View, label_of, parts_of
from a11y_assist.explore.worth import worth_of
from a11y_assist.identity.screens import state_key
from a11y_assist.outputs.exploration import Reason
from a11y_assist.outputs.wording import quoted
from a11y_assist.screen import Element, Screen, Widget

# In steps, set by judgement. A launch may end a session that a tester signed in to, so there it is the last resort.
_LAUNCH_COST, _LAUNCH_COST_AFTER_TAKING_OVER = 2.0, 1e9
_JITTER = 0.05
_MOST_LOOKS = 3
"""How often a screen that changes by itself is looked at again before it is taken as it is."""


class Crawler:
    def __init__(
        self,
        pilot: Pilot,
        config: ExploreConfig,
        seed: int,
        guess: Callable[[Screen], Guesses],
        on_state: Callable[[State, Screen], None],
        *,
        take_over: bool = False,
    ) -> None:
        self.graph = Graph(_LAUNCH_COST_AFTER_TAKING_OVER if take_over else _LAUNCH_COST)
        self.start: State | None = None
        self.mishaps: dict[Move, Outcome] = {}
        self._pilot, self._config, self._guess, self._on_state = pilot, config, guess, on_state
        self._random, self._take_over = Random(seed), take_over
        self._verdicts: dict[tuple[str, Action], Reason | None] = {}

    def run(self) -> None:
        """Returns when nothing is left to try. Raises OutOfBudget before that, with all that was learnt kept."""
        if self._take_over:
            self._pilot.take_over()
        here = self.start = (self._take_over and self._arrive(None)) or self._launch()
        lost: set[State] = set()
        while True:
            if action := self.graph.next_action(here) or (None if self.graph.launched else LAUNCH):
                here = (action != LAUNCH and self._move(Move(here, action))) or self._launch()
            elif stranded := next((it for it in self.graph.stranded() if it[0] not in lost), None):
                here = self._retrace(stranded[1])
                lost |= {stranded[0]} - {here}
            else:
                return

    def objection(self, action: Action) -> Reason | None:
        """Judges an action on the screen as it is now, and not as it was when its state was first seen."""
        view = self._pilot.view
        if action.kind is not Kind.TAP:
            return None
        if not needs_picture(view.targets[action]):
            return Guard(view, self._config).objection(view.targets[action])
        if (key := (state_key(view.screen), action)) not in self._verdicts:
            self._judge(view, self._pilot.driver.capture())
            if self._pilot.has_moved():
                return Reason.COVERED
        return self._verdicts[key]

    def _launch(self) -> State:
        for _ in range(_MOST_LOOKS):
            self._pilot.launch()
            if state := self._arrive(None):
                self.graph.launched = state
                return state
        raise self._pilot.closes_by_itself()

    def _retrace(self, trail: list[Move]) -> State:
        """Goes the way that first led somewhere. Two states may look alike, so that a known move no longer works."""
        here = self._launch()
        for move in trail:
            if here is not move.state:
                break
            here = self._move(move) or self._launch()
        return here

    def _move(self, move: Move) -> State | None:
        """Makes a move, and returns the state that it led to, or None if the app has to be launched."""
        try:
            return self._make(move)
        except NO_ANSWER:
            self.mishaps.setdefault(move, self._pilot.hung())
            self.graph.record(move, None)
            return None

    def _make(self, move: Move) -> State | None:
        pilot, action = self._pilot, move.action
        was_checked = action in pilot.view.targets and _is_checked(pilot.view.targets[action])
        objection = self.objection(action)
        outcome = None if objection else pilot.perform(action)
        if outcome is None:
            self.graph.leave(move, objection or Reason.COVERED)
            return self._arrive(None)
        if outcome.mishap:
            self.mishaps.setdefault(move, outcome)
        reached = None if outcome.closed else self._arrive(move)
        self.graph.record(move, reached)
        if outcome.mishap:  # no way leads through a dialog of Android's or another app
            move.state.edges[action] = None
        flipped = reached and (toggle := pilot.view.targets.get(action)) and _is_checked(toggle) != was_checked
        if flipped and reached is move.state:
            undone = pilot.perform(action)
            return None if undone and undone.closed else self._arrive(move)
        return reached

    def _arrive(self, move: Move | None) -> State | None:
        """Returns the state that is showing, once it holds still. A new one is audited."""
        pilot, state = self._pilot, None
        for _ in range(_MOST_LOOKS):
            if not pilot.inside:
                outcome = pilot.recover()
                if move and outcome.mishap:
                    self.mishaps.setdefault(move, outcome)
                if outcome.closed:
                    return None
            if pilot.view.key not in self.graph.states:
                pilot.wait_for_content()
            if not pilot.inside:
                continue
            view = pilot.view
            state = self.graph.states.get(view.key) or self._discover(view, move)
            if not pilot.has_moved():
                return state
        if not pilot.inside:
            return None
        return self.graph.states.get(pilot.view.key) or self._discover(pilot.view, move)

    def _discover(self, view: View, move: Move | None) -> State:
        screen = self._pilot.driver.capture()
        state = self.graph.add(view, move)
        guesses = self._judge(view, screen)
        key = state_key(view.screen)
        for action, element in view.targets.items():
            worth = worth_of(action, element, guesses)
            worth = min(MOST_WORTH, worth * (1 + _JITTER * self._random.random()))
            in_row = view.locators.row(element) is not None
            state.controls[action] = Control(_name(action, element, guesses), element.box, worth, in_row)
            if reason := self._verdicts.get((key, action)):
                state.left[action] = reason
            elif not _was_filled(state, action):
                state.untried[action] = worth
        if screen.package == self._pilot.package:
            self._on_state(state, screen)
        return state

    def _judge(self, view: View, photographed: Screen) -> Guesses:
        """Judges every control of a view, with what the model sees in a screenshot that was taken just after it."""
        guesses: Guesses = {}
        elements = photographed.elements
        if photographed.image and [it.box for it in elements] == [it.box for it in view.screen.elements]:
            own = dict(zip(elements, view.screen.elements, strict=True))
            guesses = {own[element]: guess for element, guess in self._guess(photographed).items() if element in own}
        guard, key = Guard(view, self._config, guesses), state_key(view.screen)
        for action, element in view.targets.items():
            if action.kind is Kind.TAP:
                self._verdicts[key, action] = guard.objection(element)
        return guesses


def _was_filled(state: State, action: Action) -> bool:
    """Tells whether a field was filled on the way to a state, without leaving its screen."""
    move = state.parent if action.kind is Kind.FILL else None
    while move and move.state.screen == state.screen:
        if move.action == action:
            return True
        move = move.state.parent
    return False


def _is_checked(control: Element) -> bool:
    return any(part.checked and part.widget is not Widget.RADIO for part in parts_of(control))


def _name(action: Action, element: Element, guesses: Guesses) -> str:
    """Names a control for people. A guess is marked as one."""
    if label := label_of(element) if action.kind is not Kind.SCROLL else "":
        return quoted(label)
    name = f"#{element.id_name}" if element.id_name else "the {} at {},{}".format(element.widget, *element.box.centre)
    guess = guesses.get(element) if action.kind is Kind.TAP else None
    return f'{name} (suggested "{guess.text}")' if guess and guess.hedged else name
