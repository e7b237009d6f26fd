"""What every speech engine offers, and the child processes that they run."""

import os
import subprocess
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from a11y_assist.errors import MissingTool
from a11y_assist.language.detection import Script

USUAL_RATE = 175
"""Words a minute, for the engines that take a rate relative to their own."""


class EngineName(StrEnum):
    AUTO = "auto"
    ESPEAK = "espeak-ng"
    SPEECH_DISPATCHER = "speech-dispatcher"
    SAY = "say"
    WINDOWS = "windows"
    PIPER = "piper"


@dataclass(frozen=True)
class VoiceSettings:
    engine: EngineName = EngineName.AUTO
    voice: str | None = None
    rate: int | None = None
    """Words a minute."""


class VoiceError(MissingTool):
    """An engine that is installed, but failed to speak."""


class Turn:
    """The speaking of one utterance, which another thread may cut short."""

    def __init__(self) -> None:
        self.cancelled = False
        self._lock = threading.Lock()
        self._stop: Callable[[], None] | None = None

    def cancel(self) -> None:
        with self._lock:
            self.cancelled = True
            if self._stop:
                self._stop()

    def on_cancel(self, stop: Callable[[], None] | None) -> None:
        """Names what `cancel` calls, and calls it now if the turn is cancelled already."""
        with self._lock:
            self._stop = stop
            if stop and self.cancelled:
                stop()

    def run(self, command: Sequence[str], text: str = "") -> str:
        """Runs a command to its end, or until cancelled. Returns what it wrote to standard error."""
        with start(command) as child:
            self.on_cancel(child.kill)
            _, complaints = child.communicate(text)
        if self.cancelled:
            return ""
        if child.returncode:
            raise failure(command[0], complaints)
        return complaints


class Engine(ABC):
    name: EngineName

    def __init__(self, settings: VoiceSettings) -> None:
        self.settings = settings

    @abstractmethod
    def speak(self, text: str, script: Script, turn: Turn) -> None:
        """Returns when the words have been said, or the turn is cancelled. Raises VoiceError."""

    def close(self) -> None:  # noqa: B027 - most engines keep nothing running
        """Ends whatever stays running between utterances."""


class Resident:
    """A program that is slow to start, so is kept running. It reads a line, and answers on standard error."""

    def __init__(self, command: Sequence[str], answer: str) -> None:
        self._command, self._answer = command, answer
        self.child = start(command)

    def send(self, line: str) -> None:
        with suppress(OSError, ValueError):  # it has ended, and its last words say why
            print(line, file=self.child.stdin, flush=True)

    def answer(self) -> str:
        """Returns what follows the word that marks an answer. Raises VoiceError if the program ends first."""
        assert self.child.stderr
        said = ""
        for said in self.child.stderr:
            if self._answer in said:
                return said.partition(self._answer)[2].strip()
        raise failure(self._command[0], said)

    def restart(self) -> None:
        self.close()
        self.child = start(self._command)

    def close(self) -> None:
        with suppress(OSError), self.child:
            self.child.kill()


def start(command: Sequence[str]) -> "subprocess.Popen[str]":
    try:
        # In a session or process group of its own, so that Ctrl-C is not taken for a failure of the voice.
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            env=os.environ | {"PYTHONUTF8": "1"},  # Piper reads its input in the locale's encoding otherwise
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        raise failure(command[0], error.strerror or "") from error


def failure(program: str, complaints: str) -> VoiceError:
    reason = (complaints.strip().splitlines() or ["it gave no reason"])[-1].rstrip(".")
    return VoiceError(f"{program} could not speak: {reason}. Check --voice and the sound output, or try --engine.")
