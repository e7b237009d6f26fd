"""Speaks a queue of utterances on a thread of its own, so that watching never waits for the voice."""

import threading
from collections import deque
from collections.abc import Callable, Collection, Sequence
from itertools import islice

from a11y_assist.language.detection import split_by_script
from a11y_assist.language.words import spoken
from a11y_assist.voice.engine import Engine, Turn, VoiceError

MAX_WAITING = 500
MAX_CHARACTERS = 4000
"""Android's own limit on one utterance."""
_CLOSING_SECONDS = 0.2


class Speaker:
    def __init__(self, engine: Engine, complain: Callable[[str], None]) -> None:
        """Starts the thread. `complain` hears of a failure once, and again only after speech has worked."""
        self._engine, self._complain = engine, complain
        self._waiting: deque[str] = deque()
        self._turn: Turn | None = None
        self._changed = threading.Condition()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        with self._changed:
            return bool(self._waiting or self._turn)

    def interrupt(self, utterances: Sequence[str] = ()) -> None:
        """Cuts off what is being said, and says these instead."""
        with self._changed:
            self._waiting.clear()
            if self._turn:
                self._turn.cancel()
            self.interject(utterances)

    def interject(self, utterances: Sequence[str], stale: Collection[str] = ()) -> None:
        """Says these next, then goes on with those that were waiting and are not `stale`."""
        with self._changed:
            current = (utterance for utterance in self._waiting if utterance not in stale)
            self._waiting = deque(islice((*utterances, *current), MAX_WAITING))
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self.interrupt()
        self._thread.join(_CLOSING_SECONDS)
        self._engine.close()

    def _run(self) -> None:
        failing = False
        while True:
            with self._changed:
                self._turn = None
                self._changed.wait_for(lambda: self._waiting or self._closed)
                if self._closed:
                    return
                utterance = self._waiting.popleft()
                turn = self._turn = Turn()
            try:
                self._speak(utterance, turn)
                failing &= turn.cancelled
            except VoiceError as error:
                if not (failing or self._closed):
                    self._complain(str(error))
                failing = True

    def _speak(self, utterance: str, turn: Turn) -> None:
        # `spoken` also drops the control characters that espeak-ng would take as commands.
        for text, script in split_by_script(spoken(_shortened(utterance))):
            if text and not turn.cancelled:
                self._engine.speak(text, script, turn)


def _shortened(utterance: str) -> str:
    """Loses the middle, as the end holds the role, and the mark of a guess."""
    if len(utterance) <= MAX_CHARACTERS:
        return utterance
    return f"{utterance[: MAX_CHARACTERS - 200]}... {utterance[-190:]}"
