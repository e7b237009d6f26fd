"""The speech engines: those that come with Linux, macOS and Windows, and Piper."""

import base64
import json
import math
import re
import shutil
import subprocess
import sys
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from a11y_assist.errors import BadInput, MissingTool
from a11y_assist.language.detection import Script
from a11y_assist.voice.engine import USUAL_RATE, Engine, EngineName, Resident, Turn, VoiceError, VoiceSettings

_SAY_VOICE = re.compile(r"^(.+?)\s+([a-z]{2,3}[_-]\w+)\s+#", re.MULTILINE)

# A request is a line of JSON, and the line `cancel` cuts it short. The JSON is ASCII,
# so neither the console's code page nor PowerShell's quoting touches an app's text.
_PROGRAM = """
$ErrorActionPreference = 'Stop'
$ProgressPreference = 'SilentlyContinue'
Add-Type -AssemblyName System.Speech
$speech = New-Object System.Speech.Synthesis.SpeechSynthesizer
$usual = $speech.Voice.Name
# Console.In would block in ReadLineAsync.
$requests = New-Object System.IO.StreamReader([Console]::OpenStandardInput())
$next = $requests.ReadLineAsync()
while ($line = $next.Result) {
    $next = $requests.ReadLineAsync()
    if ($line -eq 'cancel') { continue }
    try {
        $request = ConvertFrom-Json $line
        $speech.SelectVoice($(if ($request.voice) { $request.voice } else { $usual }))
        $remark = ''
        if ($request.languages -notcontains $speech.Voice.Culture.TwoLetterISOLanguageName) {
            $fitting = $speech.GetInstalledVoices() | Where-Object {
                $_.Enabled -and $request.languages -contains $_.VoiceInfo.Culture.TwoLetterISOLanguageName
            } | Select-Object -First 1
            if ($fitting) { $speech.SelectVoice($fitting.VoiceInfo.Name) } else { $remark = 'UNFIT' }
        }
        $speech.Rate = $request.rate
        $prompt = $speech.SpeakAsync([string]$request.text)
        while (-not $prompt.IsCompleted) {
            if ($next.Wait(10)) { $speech.SpeakAsyncCancelAll(); Start-Sleep -Milliseconds 5 }
        }
        [Console]::Error.WriteLine("SPOKEN $remark")
    } catch {
        [Console]::Error.WriteLine($_.Exception.Message)
        exit 1
    }
}
"""

_PLAYERS = ("afplay", "paplay", "pw-play", "aplay", "play")
_WINDOWS_PLAYER = "import sys, winsound; winsound.PlaySound(sys.argv[1], winsound.SND_FILENAME)"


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
    """Breaks up double square brackets, between which espeak-ng reads phonemes and `say` takes commands."""
    return re.sub(r"\[(?=\[)", "[ ", text)


class WindowsSpeech(Engine):
    name = EngineName.WINDOWS

    def __init__(self, settings: VoiceSettings) -> None:
        super().__init__(settings)
        program = base64.b64encode(_PROGRAM.encode("utf-16-le")).decode()
        self._shell = Resident(["powershell", "-NoProfile", "-NonInteractive", "-EncodedCommand", program], "SPOKEN")
        self._missed: set[str] = set()
        self._closed = False

    def speak(self, text: str, script: Script, turn: Turn) -> None:
        # Its scale runs from -10, a third of the usual speed, to 10, three times it.
        rate = max(-10, min(10, round(10 * math.log((self.settings.rate or USUAL_RATE) / USUAL_RATE, 3))))
        request = {"text": text, "voice": self.settings.voice, "languages": script.languages, "rate": rate}
        self._shell.send(json.dumps(request))
        turn.on_cancel(lambda: self._shell.send("cancel"))  # PowerShell takes too long to start to be killed for this
        try:
            remark = self._shell.answer()
        except VoiceError:
            if not self._closed:
                self._shell.restart()
            raise
        finally:
            turn.on_cancel(None)
        if remark == "UNFIT" and script.languages and script.languages[0] not in self._missed:
            self._missed.add(script.languages[0])
            raise VoiceError(
                f'Windows offers no voice for the language "{script.languages[0]}", so another read it. '
                "PowerShell cannot use most voices that are added in Settings; try --engine espeak-ng."
            )

    def close(self) -> None:
        self._closed = True
        self._shell.close()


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
            self._piper.send(text.replace("[", " "))  # it reads [[...]] as phonemes
            sound = Path(self._piper.answer())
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
