"""Errors that a user can act on. Each message is one line: the cause, then the next step."""

import traceback
from pathlib import Path


class AssistError(Exception):
    """Base of every error that the command line reports without a traceback."""


class BadInput(AssistError):
    """A file or argument that cannot be used."""


class DeviceError(AssistError):
    """adb or the device cannot be reached, or must not be used as asked."""


class MissingTool(AssistError):
    """Something that this computer lacks, such as a voice or a CUDA runtime."""


def describe_bug(error: Exception) -> str:
    """For an error that nothing expected. Its message is left out, as it may quote the screen."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    fault = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
    return f"a11y-assist failed on it ({fault}). Please report this bug."
