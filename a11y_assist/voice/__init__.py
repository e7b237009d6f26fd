"""Picks the speech engine, or says what to install."""

import shutil
import sys
from collections.abc import Callable
from typing import NamedTuple

from a11y_assist.errors import MissingTool
from a11y_assist.voice.engine import Engine, EngineName, VoiceSettings
from a11y_assist.voice.speaker import Speaker
from a11y_assist.voice.system import Espeak, Piper, Say, SpeechDispatcher, WindowsSpeech

__all__ = ["EngineName", "Speaker", "VoiceSettings", "open_engine"]

_NATIVE = {"darwin": [EngineName.SAY], "win32": [EngineName.WINDOWS]}


class _Offer(NamedTuple):
    program: str
    start: Callable[[VoiceSettings], Engine]
    how_to_get: str


def _piper(settings: VoiceSettings) -> Engine:
    system = _system_engine()
    return Piper(settings, _OFFERS[system].start(VoiceSettings(rate=settings.rate)) if system else None)


_OFFERS = {
    EngineName.ESPEAK: _Offer("espeak-ng", Espeak, "Install espeak-ng, as with `sudo apt install espeak-ng`."),
    EngineName.SPEECH_DISPATCHER: _Offer(
        "spd-say", SpeechDispatcher, "Install it, as with `sudo apt install speech-dispatcher`."
    ),
    EngineName.SAY: _Offer("say", Say, "It comes with macOS; elsewhere leave --engine out."),
    EngineName.WINDOWS: _Offer("powershell", WindowsSpeech, "It comes with Windows; elsewhere leave --engine out."),
    EngineName.PIPER: _Offer("piper", _piper, "Install it with `pipx install piper-tts`."),
}


def open_engine(settings: VoiceSettings) -> Engine:
    """Raises MissingTool, saying what to install."""
    name: EngineName | None = settings.engine
    if name is EngineName.AUTO:
        name = EngineName.PIPER if (settings.voice or "").endswith(".onnx") else _system_engine()
    if name is None:
        raise MissingTool(f"This computer has no voice. {_OFFERS[EngineName.ESPEAK].how_to_get}")
    offer = _OFFERS[name]
    if not shutil.which(offer.program):
        raise MissingTool(f"The {name} voice needs the program {offer.program}, which is missing. {offer.how_to_get}")
    return offer.start(settings)


def _system_engine() -> EngineName | None:
    # espeak-ng comes before speech-dispatcher, since cutting that off also cuts off Orca.
    names = [*_NATIVE.get(sys.platform, []), EngineName.ESPEAK, EngineName.SPEECH_DISPATCHER]
    return next((name for name in names if shutil.which(_OFFERS[name].program)), None)
