"""Turns screens, touches and keys into speech and display. It all runs on the main thread."""

import time
from collections.abc import Sequence
from queue import Empty, Queue

from a11y_assist.errors import AssistError
from a11y_assist.screen import Box
from a11y_assist.voice import Speaker
from a11y_assist.watch.displays import Display
from a11y_assist.watch.follower import DeviceFollower
from a11y_assist.watch.keys import END_OF_INPUT
from a11y_assist.watch.narration import Narration
from a11y_assist.watch.state import Away, DeviceStatus, Ended, Event, Key, Notice, Touch, Update, WatchState

_TICK_SECONDS = 0.2


class Session:
    def __init__(
        self, state: WatchState, display: Display, speaker: Speaker | None, followers: Sequence[DeviceFollower]
    ) -> None:
        self._state, self._display, self._speaker, self._followers = state, display, speaker, followers
        self._running = len(followers)
        self._quitting = False
        self.lost_a_device = False

    def run(self, events: Queue[Event], deadline: float) -> None:
        """Handles events until the user quits, the time is up, or every device has ended and all is said."""
        self._display.refresh(changed=True)
        while not self._quitting and (self._running or (self._speaker and self._speaker.busy)):
            if (left := deadline - time.monotonic()) <= 0:
                return
            try:
                event = events.get(timeout=min(left, _TICK_SECONDS))
            except Empty:
                self._display.refresh(changed=False)
            else:
                self._handle(event)
                self._display.refresh(changed=True)

    def _handle(self, event: Event) -> None:
        match event:
            case Update():
                self._show_screen(event)
            case Away(serial, message):
                self._state.devices[serial].result, self._state.devices[serial].waiting = None, message
                self._display.state(message)
                self._say([message])
            case Touch(serial, x, y):
                self._name_touched(self._state.devices[serial], x, y)
            case Key(name):
                self._press(name)
            case Notice(message):
                self._tell(message)
            case Ended(error):
                self._running -= 1
                if error and not (self._running and isinstance(error, AssistError)):
                    raise error
                if error:
                    self.lost_a_device = True
                    self._tell(str(error))

    def _show_screen(self, update: Update) -> None:
        state, result, narration = self._state, update.result, update.narration
        device = state.devices[update.serial]
        before, device.result = device.result, result
        said_before = [state.wording.stop(control) for control in state.wording.stops(before)] if before else []
        said_now = [state.wording.stop(control) for control in state.wording.stops(result)]
        device.cursor = None if narration.new_screen else _follow(device.cursor, said_before, said_now)
        if narration:
            utterances = self._switch_to(device) + state.wording.utterances(result, narration)
            if narration.new_screen:
                state.screens += result.error is None
                state.unreadable += result.error is not None
                self._say(utterances)
            elif self._speaker and not state.muted:
                self._speaker.interject(utterances, stale={*said_before} - {*said_now})
        self._display.screen(update, state.note_problems(result))
        for note in result.notes:
            if not before or note not in before.notes:
                self._display.state(note)

    def _switch_to(self, device: DeviceStatus) -> list[str]:
        """Returns the words that say so, if another device was the current one."""
        previous, self._state.current = self._state.current, device
        return [] if previous is device else [device.serial]

    def _name_touched(self, device: DeviceStatus, x: int, y: int) -> None:
        stops = self._state.wording.stops(device.result) if device.result else []
        finger = Box(x, y, x + 1, y + 1)
        # Of those under the finger, the last in reading order is the innermost, or is in the dialog on top.
        under = [index for index, control in enumerate(stops) if control.bounds.contains(finger)]
        if under:
            device.cursor = under[-1]
            words = self._state.wording.stop_in_full(stops[device.cursor])
            self._say([*self._switch_to(device), words])
            self._display.answer([f"Touched: {words}"])

    def _press(self, key: str) -> None:
        state = self._state
        match key:
            case "n" | "down" | "right":
                self._step(1)
            case "b" | "up" | "left":
                self._step(-1)
            case "r" if state.current.cursor is not None:
                self._step(0)
            case "r" | "a":
                self._read_all()
            case "enter" | "space" if state.on_demand:
                self._answer("Capturing.")
                for follower in self._followers:
                    follower.request_capture()
            case "s" | "space" | "escape":
                self._say([])
            case "m" if self._speaker:
                state.muted = not state.muted
                answer = ["Muted." if state.muted else "Speech on."]
                self._speaker.interrupt(answer)
                self._display.answer(answer)
            case "p" if not state.on_demand:
                state.paused = not state.paused
                for follower in self._followers:
                    follower.pause(state.paused)
                self._answer("Paused. The device is not being read." if state.paused else "Resumed.")
            case "d" if len(state.devices) > 1:
                devices = list(state.devices.values())
                state.current = devices[(devices.index(state.current) + 1) % len(devices)]
                self._answer(state.current.serial)
            case "?" | "h":
                self._answer(keys_help(state))
            case "q":
                self._quitting = True
            case _ if key == END_OF_INPUT and state.on_demand:
                for follower in self._followers:
                    follower.finish()

    def _step(self, by: int) -> None:
        device = self._state.current
        stops = self._state.wording.stops(device.result) if device.result else []
        if not stops:
            self._read_all()
            return
        index = (0 if by > 0 else len(stops) - 1) if device.cursor is None else device.cursor + by
        if 0 <= index < len(stops):
            device.cursor = index
            self._answer(self._state.wording.stop_in_full(stops[index]))
        else:
            self._answer("End of the screen." if by > 0 else "Start of the screen.")

    def _read_all(self) -> None:
        device = self._state.current
        if device.result:
            self._answer(*self._state.wording.utterances(device.result, Narration(new_screen=True)))
        else:
            self._answer(device.waiting)

    def _answer(self, *lines: str) -> None:
        self._say(lines)
        self._display.answer(lines)

    def _tell(self, message: str) -> None:
        if self._speaker and not self._state.muted:
            self._speaker.interject([message])
        self._display.notice(message)

    def _say(self, utterances: Sequence[str]) -> None:
        if self._speaker and not self._state.muted:
            self._speaker.interrupt(utterances)


def keys_help(state: WatchState) -> str:
    return "Keys: " + ", ".join(f"{key} {does}" for key, does in state.key_legend()) + "."


def _follow(cursor: int | None, before: Sequence[str], after: Sequence[str]) -> int | None:
    """Keeps the cursor on its stop when others come or go before it."""
    if cursor is None or not after:
        return None
    same = [index for index, words in enumerate(after) if words == before[cursor]]
    return min(same, key=lambda index: abs(index - cursor), default=min(cursor, len(after) - 1))
