"""Piper's natural voices. Piper stays running and writes a sound file a line, which a player then plays."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from a11y_assist.errors import BadInput, MissingTool
from a11y_assist.voice.engine import USUAL_RATE, Engine, EngineName, Resident, Turn, VoiceSettings
from a11y_assist.voice.scripts import Script

_PLAYERS = ("afplay", "paplay", "pw-play", "aplay", "play")
_WINDOWS_PLAYER = "import sys, winsound; winsound.PlaySound(sys.argv[1], winsound.SND_FILENAME)"


class Piper(Engine):
    name = EngineName.PIPER

    def __init__(self, settings: VoiceSettings, other_scripts: Engine | None) -> None:
        super().__init__(settings)
        self._voice = Path(settings.voice or "")
        if not (self._voice.is_file() and Path(f"{self._voice}.json").is_file()):
            raise BadInput(
                "Piper needs --voice NAME.onnx, with NAME.onnx.json beside it. "
                "Voices are at huggingface.co/rhasspy/piper-voices."
            )
        self._player = _player()
        self._other_scripts = other_scripts
        self._folder = TemporaryDirectory(prefix="a11y-assist-", ignore_cleanup_errors=True)
        slowness = f"{USUAL_RATE / (settings.rate or USUAL_RATE):.2f}"
        command = ["piper", "--model", str(self._voice), "--output-dir", self._folder.name, "--length-scale", slowness]
        self._piper = Resident(command, "Wrote ")

    def speak(self, text: str, script: Script, turn: Turn) -> None:
        if self._other_scripts and not script.writes(self._voice.name):  # a voice's name starts with its locale
            self._other_scripts.speak(text, script, turn)
        elif any(map(str.isalnum, text)):  # Piper ends on a line that makes no sound
            sound = Path(self._piper.ask(text.replace("[", " ")))  # it reads [[...]] as phonemes
            try:
                turn.run([*self._player, str(sound)])
            finally:
                sound.unlink(missing_ok=True)

    def close(self) -> None:
        self._piper.close()
        self._folder.cleanup()
        if self._other_scripts:
            self._other_scripts.close()


def _player() -> list[str]:
    if sys.platform == "win32":
        return [sys.executable, "-c", _WINDOWS_PLAYER]
    if player := next(filter(shutil.which, _PLAYERS), None):
        return [player]
    raise MissingTool("Piper needs a program that plays sound files. Install pulseaudio-utils, alsa-utils or sox.")
