"""Speech through the computer's own voice. Every engine is a child process, and gets its text on standard input."""

from a11y_assist.voice.choice import open_engine
from a11y_assist.voice.engine import Engine, EngineName, VoiceError, VoiceSettings
from a11y_assist.voice.speaker import Speaker

__all__ = ["Engine", "EngineName", "Speaker", "VoiceError", "VoiceSettings", "open_engine"]
