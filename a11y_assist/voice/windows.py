"""Windows' own speech, through one PowerShell that stays running."""

import base64
import json
import math

from a11y_assist.voice.engine import USUAL_RATE, Engine, EngineName, Resident, Turn, VoiceError, VoiceSettings
from a11y_assist.voice.scripts import Script

# Requests are JSON in ASCII, so neither the console's code page nor PowerShell's quoting touches an app's text.
_PROGRAM = """
$ErrorActionPreference = 'Stop'
$ProgressPreference = 'SilentlyContinue'
Add-Type -AssemblyName System.Speech
$speech = New-Object System.Speech.Synthesis.SpeechSynthesizer
$usual = $speech.Voice.Name
while ($line = [Console]::In.ReadLine()) {
    try {
        $request = ConvertFrom-Json $line
        $speech.SelectVoice($(if ($request.voice) { $request.voice } else { $usual }))
        if ($request.languages -notcontains $speech.Voice.Culture.TwoLetterISOLanguageName) {
            $fitting = $speech.GetInstalledVoices() | Where-Object {
                $_.Enabled -and $request.languages -contains $_.VoiceInfo.Culture.TwoLetterISOLanguageName
            } | Select-Object -First 1
            if ($fitting) { $speech.SelectVoice($fitting.VoiceInfo.Name) }
        }
        $speech.Rate = $request.rate
        $speech.Speak([string]$request.text)
        [Console]::Error.WriteLine('SPOKEN')
    } catch {
        [Console]::Error.WriteLine($_.Exception.Message)
        exit 1
    }
}
"""


class WindowsSpeech(Engine):
    name = EngineName.WINDOWS

    def __init__(self, settings: VoiceSettings) -> None:
        super().__init__(settings)
        program = base64.b64encode(_PROGRAM.encode("utf-16-le")).decode()
        self._shell = Resident(["powershell", "-NoProfile", "-NonInteractive", "-EncodedCommand", program], "SPOKEN")

    def speak(self, text: str, script: Script, turn: Turn) -> None:
        # Its scale runs from -10, a third of the usual speed, to 10, three times it.
        rate = max(-10, min(10, round(10 * math.log((self.settings.rate or USUAL_RATE) / USUAL_RATE, 3))))
        request = {"text": text, "voice": self.settings.voice, "languages": script.languages, "rate": rate}
        turn.adopt(self._shell.child)
        try:
            self._shell.ask(json.dumps(request))
        except VoiceError:
            self._shell.restart()
            if not turn.cancelled:
                raise
        finally:
            turn.adopt(None)

    def close(self) -> None:
        self._shell.close()
