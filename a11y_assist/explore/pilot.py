"""Carries out one action at a time, waits for the app's answer, and always ends up inside the app again."""

import math
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from a11y_assist.adb.base import TimedOut, Unreadable
from a11y_assist.adb.driver import Driver, Key
from a11y_assist.config import Fill
from a11y_assist.errors import DeviceError
from a11y_assist.explore import hazards
from a11y_assist.explore.view import Action, Kind, View
from a11y_assist.outputs.exploration import Ending, Mishap
from a11y_assist.screen import Element, Screen, Widget
from a11y_assist.screen.windows import Owner, owner_of

# Seconds, set by judgement: no real phone has been timed.
_LEAST_PATIENCE, _MOST_PATIENCE = 0.08, 2.0
_LOADING_SECONDS = 4.0
_BETWEEN_GLANCES = 0.02

NO_ANSWER = TimedOut, Unreadable
"""What a frozen app causes: `input` waits for it, and it gives no tree."""

_BACKS_FROM_OUTSIDE = 2
_DIALOGS_AT_LAUNCH = 8
# The ends of the ids in Android's permission dialog. The narrowest grant comes first.
_DENY = ("permission_deny_button", "permission_deny_and_dont_ask_again_button")
_ALLOW = ("permission_allow_one_time_button", "permission_allow_foreground_only_button", "permission_allow_button")


class OutOfBudget(Exception):
    def __init__(self, ending: Ending) -> None:
        self.ending = ending


@dataclass
class Budget:
    """Counts steps. A step is one input or one launch."""

    on_step: Callable[[], None] = lambda: None
    used: int = 0
    last_step: float = math.inf
    deadline: float = math.inf

    def spend(self) -> None:
        if self.used >= self.last_step:
            raise OutOfBudget(Ending.STEPS)
        if self.used and time.monotonic() > self.deadline:
            raise OutOfBudget(Ending.DURATION)
        self.used += 1
        self.on_step()


class Outcome(NamedTuple):
    mishap: Mishap | None = None
    detail: str = ""
    closed: bool = False
    """The app is no longer in front, and has to be launched."""


class Pilot:
    def __init__(self, driver: Driver, package: str, budget: Budget, fills: Sequence[Fill]) -> None:
        self.driver, self.package, self.budget, self._fills = driver, package, budget, fills
        self.granted = False
        """A permission was granted, as the app would not open without it."""
        self._screen: Screen | None = None
        self._view: View | None = None
        self._process = ""
        self._answer_times = deque([_MOST_PATIENCE / 4], maxlen=12)

    @property
    def screen(self) -> Screen:
        return self._screen or self._glance()

    @property
    def view(self) -> View:
        if self._view is None or self._view.screen is not self.screen:
            self._view = View(self.screen, self._fills)
        return self._view

    @property
    def inside(self) -> bool:
        return self.screen.package == self.package and not self._system_buttons()

    def take_over(self) -> None:
        """Starts from the screen that is showing."""
        self._process = self.driver.process(self.package)

    def has_moved(self) -> bool:
        """Looks again, and tells whether the screen has changed by itself."""
        before = self._screen
        return self._glance() is not before

    def launch(self) -> None:
        """Launches the app and gets past Android's dialogs. Raises DeviceError if it does not open."""
        refused = False
        for _ in range(2):
            self.budget.spend()
            began = time.monotonic()
            self.driver.launch(self.package)
            if len(self._answer_times) == 1:  # a launch is the first measure of how quick the device is
                self._answer_times[0] = (time.monotonic() - began) / 2
            self._process = self.driver.process(self.package)
            self._wait_until(lambda: self.inside or bool(self._system_buttons()) or not self._is_running())
            refused = self._pass_dialogs(grant=refused)
            if self.screen.package and not self._system_buttons():  # such as an account picker that the app opened
                self._back_out()
            self.wait_for_content()
            if self.inside:
                self._process = self.driver.process(self.package)
                self._close_keyboard()
                return
            if not refused:
                break
        self.driver.require_ready(self.package)
        if self._button("aerr_close", "aerr_restart", "aerr_wait") or not self._is_running():
            cause = f" ({name})" if self._process and (name := self.driver.exception_of(self._process)) else ""
            raise DeviceError(f"{self.package} died or hung at launch{cause}. See why with `adb logcat -b crash`.")
        front = f"{self.screen.package} is in front" if self.screen.package else "the device seems to be locked"
        raise DeviceError(f"{self.package} did not open: {front}. Open it by hand, and then leave out its name.")

    def closes_by_itself(self) -> DeviceError:
        return DeviceError(f"{self.package} closes right after its launch. See why with `adb logcat -b crash`.")

    def perform(self, action: Action) -> Outcome | None:
        """Does an action of the current view. Returns None, having done nothing, if a tap would land elsewhere."""
        view = self.view
        target = view.targets.get(action)
        if target is None:
            self.press(Key.BACK)
        elif action.kind is Kind.SCROLL:
            self._step(lambda: self.driver.swipe(*view.swipe_points(target)))
        elif not self._tap(target):
            return None
        elif action.kind is Kind.FILL:
            self._type_into(action)
        return self.recover(crash_is_possible=action.kind is not Kind.BACK)

    def hung(self) -> Outcome:
        """Follows one of NO_ANSWER. Raises DeviceError if the fault is the device's, and not the app's."""
        self.driver.require_ready(self.package)
        return Outcome(Mishap.HANG, "it took no input, or its screen could not be read", closed=True)

    def press(self, key: Key) -> None:
        self._step(lambda: self.driver.press(key))

    def recover(self, *, crash_is_possible: bool = True) -> Outcome:
        """Tells what became of the app, and backs out of whatever is in front of it."""
        if self._button("aerr_wait"):
            return Outcome(Mishap.HANG, closed=True)
        # Android may restart a crashed app at once, so that only its process id tells.
        died = self._process and self.driver.process(self.package) != self._process
        if died or self._button("aerr_close", "aerr_restart"):
            exception = self.driver.exception_of(self._process)
            return Outcome(Mishap.CRASH if exception or crash_is_possible else None, exception, closed=True)
        outcome = Outcome()
        if self._button(*_DENY, *_ALLOW):
            self._refuse_permission()
            outcome = Outcome(Mishap.PERMISSION_REFUSED)
        elif not self.inside and owner_of(self.screen.package) is not Owner.HOME_SCREEN:
            outcome = Outcome(Mishap.LEFT, self.screen.package)
        self._back_out()
        self._close_keyboard()
        return outcome._replace(closed=not self.inside)

    def wait_for_content(self) -> None:
        """Waits a while on a splash screen or a spinner."""

        def has_content() -> bool:
            elements = self.screen.elements
            spinning = any(it.widget is Widget.PROGRESS and it.visible and not it.range_value for it in elements)
            floats = any(window.box.left > 0 for window in self.screen.windows.app)  # a splash screen is no dialog
            return not self.inside or ((floats or any(it.clickable for it in elements)) and not spinning)

        if not has_content():
            self._wait_until(has_content, min(_LOADING_SECONDS, 10 * self._patience))

    def _tap(self, element: Element) -> bool:
        if point := self.view.tap_point(element):
            self._step(lambda: self.driver.tap(point))
        return point is not None

    def _type_into(self, action: Action) -> None:
        """Types only if that very field has the focus, so that no value goes anywhere else."""
        field = self.view.targets.get(action) if self.inside else None
        if field and field.focused and (fill := self.view.fill_for(field)):
            erase = field.secret_length or 64 * field.text_withheld
            self._step(lambda: self.driver.type_text(fill.value, erase))

    def _back_out(self) -> None:
        for _ in range(_BACKS_FROM_OUTSIDE):
            if self.inside or owner_of(self.screen.package) is Owner.HOME_SCREEN:
                return
            before = self.screen
            self.press(Key.BACK)
            if self.screen is before:
                return

    def _close_keyboard(self) -> None:
        if self.inside and self.driver.shows_keyboard(self.screen):
            self.press(Key.BACK)

    def _pass_dialogs(self, *, grant: bool) -> bool:
        """Answers the dialogs that Android shows at a launch, and tells whether it refused a permission."""
        refused = False
        for _ in range(_DIALOGS_AT_LAUNCH):
            if self._button(*_DENY, *_ALLOW):
                if not grant and self._refuse_permission():
                    refused = True
                    continue
                self.granted |= self._tap_system(*_ALLOW)
            elif not (self._is_notice() and self._tap_system("button1")):
                break
        return refused

    def _refuse_permission(self) -> bool:
        """Tries Back first, as Android takes a second "Don't allow" as final. Tells whether the dialog went."""
        before = self.screen
        self.press(Key.BACK)
        if self.screen is before:
            self._tap_system(*_DENY)
        return self.screen is not before

    def _is_notice(self) -> bool:
        """Tells a message of Android's that asks nothing, such as that the app was built for an older version."""
        texts = (it.text for root in self._system_windows() for it in root.walk() if it.clickable)
        return self.screen.package == "android" and not self._button("button2") and not any(map(hazards.harm_in, texts))

    def _tap_system(self, *ids: str) -> bool:
        if button := self._button(*ids):
            self._step(lambda: self.driver.tap(button.box.centre))
        return button is not None

    def _button(self, *ids: str) -> Element | None:
        buttons = {button.id_name: button for button in self._system_buttons()}
        return next((buttons[name] for name in ids if name in buttons), None)

    def _system_windows(self) -> list[Element]:
        roots = (*self.screen.windows.app, *self.screen.windows.others)
        return [root for root in roots if owner_of(root.package) is Owner.SYSTEM_DIALOG]

    def _system_buttons(self) -> list[Element]:
        return [element for root in self._system_windows() for element in root.walk() if element.clickable]

    def _is_running(self) -> bool:
        return bool(self.driver.process(self.package))

    def _step(self, send: Callable[[], None]) -> None:
        self.budget.spend()
        before = self.screen
        send()
        began = time.monotonic()
        if self._wait_until(lambda: self.screen is not before, self._patience):
            self._answer_times.append(time.monotonic() - began)

    @property
    def _patience(self) -> float:
        """How long an input may take to show: twice what most have taken lately."""
        usual = sorted(self._answer_times)[len(self._answer_times) * 3 // 4]
        return min(_MOST_PATIENCE, max(_LEAST_PATIENCE, 2 * usual))

    def _wait_until(self, condition: Callable[[], bool], seconds: float = _LOADING_SECONDS) -> bool:
        deadline = time.monotonic() + seconds
        while True:
            self._glance()
            if (met := condition()) or self.driver.instant or time.monotonic() > deadline:
                return met
            time.sleep(_BETWEEN_GLANCES)

    def _glance(self) -> Screen:
        self._screen = self.driver.glance()
        return self._screen
