"""The voices that come with Linux and macOS."""

import re
import subprocess
from functools import cached_property

from a11y_assist.voice.engine import USUAL_RATE, Engine, EngineName, Turn, VoiceError
from a11y_assist.voice.scripts import Script

_SAY_VOICE = re.compile(r"^(.+?)\s+([a-z]{2,3}[_-]\w+)\s+#", re.MULTILINE)


class Espeak(Engine):
    name = EngineName.ESPEAK

    def speak(self, text: str, script: Script, turn: Turn) -> None:
        voice = _language(self.settings.voice, script)
        voice = "cmn" if voice == "zh" else voice
        command = ["espeak-ng", "--stdin", "-b", "1", *_option("-v", voice), *_option("-s", self.settings.rate)]
        # With no sound output it still exits 0.
        if re.search("^error:", turn.run(command, _without_brackets(text)), re.MULTILINE):
            raise VoiceError("espeak-ng found no sound output. Connect one, or start PulseAudio or PipeWire.")


class SpeechDispatcher(Engine):
    name = EngineName.SPEECH_DISPATCHER

    def speak(self, text: str, script: Script, turn: Turn) -> None:
        rate = self.settings.rate and max(-100, min(100, round(100 * (self.settings.rate / USUAL_RATE - 1))))
        language = _language(self.settings.voice, script)
        command = ["spd-say", "--pipe-mode", "--wait", *_option("--language", language), *_option("--rate", rate)]
        turn.run(command, text.replace("!-!", "! !") + "\n")  # "!-!" starts a command
        if turn.cancelled:  # the daemon talks on after its client has gone
            Turn().run(["spd-say", "--stop"])


class Say(Engine):
    name = EngineName.SAY

    @cached_property
    def _locales(self) -> dict[str, str]:
        listing = subprocess.run(["say", "-v", "?"], capture_output=True, encoding="utf-8", check=False).stdout
        return dict(_SAY_VOICE.findall(listing))

    def speak(self, text: str, script: Script, turn: Turn) -> None:
        voice = self.settings.voice
        if not script.writes(self._locales.get(voice or "", "en")):
            fitting = (
                name
                for language in script.languages
                for name, locale in self._locales.items()
                if locale.startswith(language)
            )
            voice = next(fitting, None)
        turn.run(["say", *_option("-v", voice), *_option("-r", self.settings.rate)], _without_brackets(text))


def _language(chosen: str | None, script: Script) -> str | None:
    return chosen if chosen and script.writes(chosen) else next(iter(script.languages), None)


def _option(flag: str, value: str | int | None) -> list[str]:
    return [] if value is None else [flag, str(value)]


def _without_brackets(text: str) -> str:
    """Between double square brackets, espeak-ng reads phonemes and `say` takes commands."""
    return re.sub(r"\[(?=\[)", "[ ", text)
