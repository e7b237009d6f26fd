"""Turns screens, touches and keys into speech and display. It all runs on the main thread."""

import time
from collections.abc import Sequence
from queue import Empty, Queue

from a11y_assist.errors import AssistError
from a11y_assist.screen import Box
from a11y_assist.voice import Speaker
from a11y_assist.watch.board import Board, DeviceState
from a11y_assist.watch.displays import Display
from a11y_assist.watch.events import Away, Ended, Event, Key, Notice, Touch, Update
from a11y_assist.watch.follower import Follower
from a11y_assist.watch.keys import END_OF_INPUT
from a11y_assist.watch.narration import Narration

_TICK_SECONDS = 0.2


class Session:
    def __init__(self, board: Board, display: Display, speaker: Speaker | None, followers: Sequence[Follower]) -> None:
        self._board, self._display, self._speaker, self._followers = board, display, speaker, followers
        self._running = len(followers)
        self._quitting = False
        self.lost_a_device = False

    def run(self, events: Queue[Event], deadline: float) -> None:
        """Until the user quits, the time is up, or every device has ended and the last word is said."""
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
                self._board.devices[serial].result, self._board.devices[serial].waiting = None, message
                self._display.state(message)
                self._say([message])
            case Touch(serial, x, y):
                self._name_touched(self._board.devices[serial], x, y)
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
        board, result, narration = self._board, update.result, update.narration
        device = board.devices[update.serial]
        before, device.result = device.result, result
        said_before = [board.wording.stop(control) for control in board.wording.stops(before)] if before else []
        said_now = [board.wording.stop(control) for control in board.wording.stops(result)]
        device.cursor = None if narration.new_screen else _follow(device.cursor, said_before, said_now)
        if narration:
            utterances = self._switch_to(device) + board.wording.utterances(result, narration)
            if narration.new_screen:
                board.screens += result.error is None
                board.unreadable += result.error is not None
                self._say(utterances)
            elif self._speaker and not board.muted:
                self._speaker.interject(utterances, stale={*said_before} - {*said_now})
        self._display.screen(update, board.note_problems(result))
        for note in result.notes:
            if not before or note not in before.notes:
                self._display.state(note)

    def _switch_to(self, device: DeviceState) -> list[str]:
        """The words that say so, if another device was the current one."""
        previous, self._board.current = self._board.current, device
        return [] if previous is device else [device.serial]

    def _name_touched(self, device: DeviceState, x: int, y: int) -> None:
        stops = self._board.wording.stops(device.result) if device.result else []
        finger = Box(x, y, x + 1, y + 1)
        # Of those under the finger, the last in reading order is the innermost, or is in the dialog on top.
        under = [place for place, control in enumerate(stops) if control.bounds.contains(finger)]
        if under:
            device.cursor = under[-1]
            words = self._board.wording.stop_in_full(stops[device.cursor])
            self._say([*self._switch_to(device), words])
            self._display.answer([f"Touched: {words}"])

    def _press(self, key: str) -> None:
        board = self._board
        match key:
            case "n" | "down" | "right":
                self._step(1)
            case "b" | "up" | "left":
                self._step(-1)
            case "r" if board.current.cursor is not None:
                self._step(0)
            case "r" | "a":
                self._read_all()
            case "enter" | "space" if board.on_demand:
                self._answer("Capturing.")
                for follower in self._followers:
                    follower.request_capture()
            case "s" | "space" | "escape":
                self._say([])
            case "m" if self._speaker:
                board.muted = not board.muted
                answer = ["Muted." if board.muted else "Speech on."]
                self._speaker.interrupt(answer)
                self._display.answer(answer)
            case "p" if not board.on_demand:
                board.paused = not board.paused
                for follower in self._followers:
                    follower.pause(board.paused)
                self._answer("Paused. The device is not being read." if board.paused else "Resumed.")
            case "d" if len(board.devices) > 1:
                devices = list(board.devices.values())
                board.current = devices[(devices.index(board.current) + 1) % len(devices)]
                self._answer(board.current.serial)
            case "?" | "h":
                self._answer(keys_help(board))
            case "q":
                self._quitting = True
            case _ if key == END_OF_INPUT and board.on_demand:
                for follower in self._followers:
                    follower.finish()

    def _step(self, by: int) -> None:
        device = self._board.current
        stops = self._board.wording.stops(device.result) if device.result else []
        if not stops:
            self._read_all()
            return
        place = (0 if by > 0 else len(stops) - 1) if device.cursor is None else device.cursor + by
        if 0 <= place < len(stops):
            device.cursor = place
            self._answer(self._board.wording.stop_in_full(stops[place]))
        else:
            self._answer("End of the screen." if by > 0 else "Start of the screen.")

    def _read_all(self) -> None:
        device = self._board.current
        if device.result:
            self._answer(*self._board.wording.utterances(device.result, Narration(new_screen=True)))
        else:
            self._answer(device.waiting)

    def _answer(self, *lines: str) -> None:
        self._say(lines)
        self._display.answer(lines)

    def _tell(self, message: str) -> None:
        if self._speaker and not self._board.muted:
            self._speaker.interject([message])
        self._display.notice(message)

    def _say(self, utterances: Sequence[str]) -> None:
        if self._speaker and not self._board.muted:
            self._speaker.interrupt(utterances)


def keys_help(board: Board) -> str:
    return "Keys: " + ", ".join(f"{key} {does}" for key, does in board.key_legend()) + "."


def _follow(cursor: int | None, before: Sequence[str], after: Sequence[str]) -> int | None:
    """Keeps the cursor on its stop when others come or go before it."""
    if cursor is None or not after:
        return None
    same = [place for place, words in enumerate(after) if words == before[cursor]]
    return min(same, key=lambda place: abs(place - cursor), default=min(cursor, len(after) - 1))
