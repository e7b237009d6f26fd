"""Errors that a user can act on. Each message is one line: the cause, then the next step."""


class AssistError(Exception):
    """Base of every error that the command line reports without a traceback."""


class BadInput(AssistError):
    """A file or argument that cannot be used."""


class DeviceError(AssistError):
    """adb or the device cannot be reached, or must not be used as asked."""


class MissingTool(AssistError):
    """Something that this computer lacks, such as a voice or a CUDA runtime."""
