"""Goes back to the screens that were found, under another setting, and walks a screen with the Tab key."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from a11y_assist.adb.driver import Key, Setting
from a11y_assist.explore.crawler import Crawler
from a11y_assist.explore.graph import Move, State
from a11y_assist.explore.pilot import NO_ANSWER, Pilot
from a11y_assist.explore.view import BACK, Action, Kind, label_of
from a11y_assist.identity.locators import Locators
from a11y_assist.identity.screens import Signature, same_screen
from a11y_assist.screen import Element, Screen
from a11y_assist.screen.tab_walk import TabWalk

# Set by judgement.
_SCROLLS_TO_FIND = 3
_MOST_TABS = 80
_TABS_TO_START = 3  # the first may only leave touch mode


class Revisitor:
    def __init__(self, pilot: Pilot, crawler: Crawler, setting: Setting) -> None:
        self._pilot, self._crawler, self._setting = pilot, crawler, setting
        self._taken: list[Move] | None = None
        """The moves since the last launch, or None where the app's place is unknown."""

    def go_to(self, state: State, path: Sequence[Move]) -> bool:
        """Replays a path from the launch, and tells whether it led to the state's screen."""
        try:
            return self._go_to(state, path)
        except NO_ANSWER:
            outcome = self._pilot.hung()
            if path:
                self._crawler.mishaps.setdefault(path[-1], outcome._replace(detail=self._detail(outcome.detail)))
            return False

    def _go_to(self, state: State, path: Sequence[Move]) -> bool:
        taken, self._taken = self._taken, None
        if taken is None or not self._back_onto(path, taken):
            self._pilot.launch()
            taken = []
        if not all(map(self._replay, path[len(taken) :])):
            return False
        self._pilot.wait_for_content()
        if not self._shows(state):
            return False
        self._taken = list(path)
        return True

    def _back_onto(self, path: Sequence[Move], taken: list[Move]) -> bool:
        """Shortens `taken` to the start of `path`, if one press of Back does that. It is quicker than a launch."""
        if taken == path[: len(taken)]:
            return True
        last = taken.pop()
        if taken != path[: len(taken)] or last.action.kind is not Kind.TAP:
            return False
        outcome = self._pilot.perform(BACK)
        offers = set(last.state.controls) == set(self._pilot.view.targets)
        return bool(outcome and not outcome.closed and offers and self._shows(last.state))

    def _replay(self, move: Move) -> bool:
        for _ in range(1 + _SCROLLS_TO_FIND):
            self._pilot.wait_for_content()
            if not self._pilot.inside:
                return False
            found = self._counterpart(move)
            scrolls = (action for action in self._pilot.view.targets if action.kind is Kind.SCROLL)
            action = found or next(scrolls, None)
            # The screen may differ from the one that was judged, so it is judged again.
            if not action or (action != BACK and self._crawler.objection(action)):
                return False
            outcome = self._pilot.perform(action)
            if outcome and outcome.mishap:
                self._crawler.mishaps.setdefault(move, outcome._replace(detail=self._detail(outcome.detail)))
            if not outcome or outcome.closed:
                return False
            if found:
                return True
        return False

    def _detail(self, detail: str) -> str:
        return ", ".join(filter(None, (detail, f"with {self._setting}")))

    def _counterpart(self, move: Move) -> Action | None:
        """Another layout changes a control's name, and another language its label."""
        wanted, offered = move.action, [it for it in self._pilot.view.targets if it.kind is move.action.kind]
        if wanted == BACK or wanted in offered:
            return wanted
        if len(labelled := [it for it in offered if it.label and it.label == wanted.label]) == 1:
            return labelled[0]
        before = [it for it in move.state.controls if (it.kind, it.name) == (wanted.kind, wanted.name)]
        now = [it for it in offered if it.name == wanted.name]
        return now[before.index(wanted)] if self._setting is Setting.RTL and len(now) == len(before) else None

    def _shows(self, state: State) -> bool:
        usual, now = state.signature, self._pilot.view.signature
        if not self._pilot.inside:
            return False
        if self._setting is Setting.RTL and now.title != usual.title:  # in another language, only the structure tells
            return same_screen(Signature(usual.frame, usual.content), Signature(now.frame, now.content))
        has_own_layout = self._setting is Setting.LANDSCAPE and bool(now.title) and now.title == usual.title
        return has_own_layout or same_screen(usual, now)


def is_in_force(setting: Setting, screen: Screen) -> bool:
    """Tells from a capture whether the app follows a setting. It may lock its orientation, or not support RTL."""
    match setting:
        case Setting.RTL:
            return screen.rtl
        case Setting.LANDSCAPE:
            return screen.display.width > screen.display.height
        case Setting.DARK:
            return screen.state.night_mode is not False
    return True


def with_tab_walk(pilot: Pilot, screen: Screen) -> Screen | None:
    """Presses Tab until the focus repeats. Returns None if it never shows or never repeats, which proves nothing."""
    visited: list[tuple[Hashable, object]] = []
    locators = Locators(screen)
    elements: dict[Hashable, list[Element]] = {}
    for element in screen.elements:
        if element.actionable:
            elements.setdefault(_identity(locators, element), []).append(element)
    if not any(element.clickable for element in screen.elements):
        return replace(screen, tab_walk=TabWalk(frozenset(), ()))
    for presses in range(1, _MOST_TABS + 1):
        pilot.press(Key.TAB)
        if not pilot.inside:
            return None
        focused = [element for element in pilot.screen.elements if element.focused]
        if not focused:
            if not visited and presses >= _TABS_TO_START:
                takes_none = not any(element.focusable for element in screen.elements)
                return replace(screen, tab_walk=TabWalk(frozenset(), ())) if takes_none else None
            continue
        stop = _identity(pilot.view.locators, focused[-1]), focused[-1].box
        if visited.count(stop) > (visited[-1:] == [stop]):  # one that stays put gets a second press, in case it lagged
            reached, loop = visited, visited[visited.index(stop) :]
            found = [[it for name, _ in stops for it in elements.get(name, ())] for stops in (reached, loop)]
            return replace(screen, tab_walk=TabWalk(frozenset(found[0]), tuple(dict.fromkeys(found[1]))))
        visited.append(stop)
    return None


def _identity(locators: Locators, element: Element) -> Hashable:
    """Knows an element again after Tab has scrolled its list."""
    locator, row = locators.locator(element), locators.row(element)
    return locator.element, label_of(element), label_of(row) if row else "", None if locator.scrolls else element.box
