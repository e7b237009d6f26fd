"""A stream whose writes are given up once a watch is over, so that a reader who stalls cannot hold up its end."""

import math
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import SimpleQueue
from threading import Thread
from typing import Any, TextIO

_PATIENCE_SECONDS = 0.5
"""How long a write may take after the deadline."""


class Outlet:
    """Stands in for stdout or stderr. It writes on a thread, since a blocked write cannot be interrupted everywhere."""

    def __init__(self, stream: TextIO) -> None:
        self.deadline = math.inf
        """By `time.monotonic`. Until then a write waits for as long as it takes, so that nothing is dropped."""
        self.stalled = False
        self._stream = stream
        self._calls: SimpleQueue[tuple[Callable[[], object], Future[None]] | None] = SimpleQueue()
        Thread(target=self._serve, name="output", daemon=True).start()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._call(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._call(self._stream.flush)

    def release(self) -> None:
        """Ends the thread. The stream stays open."""
        self._calls.put(None)

    def _call(self, action: Callable[[], object]) -> None:
        done: Future[None] = Future()
        if not self.stalled:
            self._calls.put((action, done))
        while not self.stalled and not wait([done], _PATIENCE_SECONDS).done:
            self.stalled = time.monotonic() >= self.deadline
        if not self.stalled:
            done.result()

    def _serve(self) -> None:
        for action, done in iter(self._calls.get, None):
            try:
                action()
            except Exception as error:
                done.set_exception(error)
            else:
                done.set_result(None)
