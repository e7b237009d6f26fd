"""Errors that a user can act on. Each message is one line: the cause, then the next step."""

import traceback
from pathlib import Path


class AssistError(Exception):
    """The base of every error that the command line reports without a traceback."""


class BadInput(AssistError):
    """A file or argument that cannot be used."""


class DeviceError(AssistError):
    """A device, or adb, that cannot be reached or must not be used as asked."""


class MissingTool(AssistError):
    """A tool that this computer lacks, such as a voice or a CUDA runtime."""


def describe_bug(error: Exception) -> str:
    """Describes an error that nothing expected. Its message is left out, as it may quote the screen."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    fault = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
    return f"a11y-assist failed on it ({fault}). Please report this bug."
