"""`a11y-assist watch` as a child process, whose lines are read as they come."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Self

COMMAND = (sys.executable, "-m", "a11y_assist")
ROOT = Path(__file__).parents[1]


class Lines:
    def __init__(self, stream: IO[str]) -> None:
        self._waiting: SimpleQueue[tuple[float, str] | None] = SimpleQueue()
        self.arrived = 0.0
        """When the line last returned came."""
        threading.Thread(target=self._read, args=(stream,), daemon=True).start()

    def until(self, words: str, seconds: float = 30) -> list[str]:
        """The lines up to and with the next that holds these words."""
        lines: list[str] = []
        deadline = time.monotonic() + seconds
        while not (lines and words in lines[-1]):
            try:
                entry = self._waiting.get(timeout=max(0, deadline - time.monotonic()))
            except Empty:
                entry = None
            if entry is None:
                raise TimeoutError(f"no line with {words!r} after {lines[-5:]}")
            self.arrived = entry[0]
            lines.append(entry[1])
        return lines

    def so_far(self) -> list[str]:
        return [entry[1] for _ in range(self._waiting.qsize()) if (entry := self._waiting.get())]

    def rest(self) -> list[str]:
        return [line for _, line in iter(self._waiting.get, None)]

    def _read(self, stream: IO[str]) -> None:
        with stream:
            for line in stream:
                self._waiting.put((time.monotonic(), line.rstrip("\n")))
        self._waiting.put(None)


class Watcher:
    def __init__(self, *arguments: object, env: Mapping[str, str] = {}, command: Sequence[str] = COMMAND) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            [*command, "watch", *map(str, arguments)],
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            encoding="utf-8",
            env={**os.environ, **env},
            cwd=ROOT,
        )
        assert self.process.stdout and self.process.stderr
        self.out, self.err = Lines(self.process.stdout), Lines(self.process.stderr)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        if self.process.stdin:
            self.process.stdin.close()

    def type(self, keys: str) -> None:
        print(keys, end="", file=self.process.stdin, flush=True)

    def stop(self) -> int:
        self.process.terminate()
        return self.process.wait(20)
