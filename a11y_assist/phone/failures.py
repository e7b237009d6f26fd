"""Why a device could not be read. The kind decides what a watcher does next."""

from a11y_assist.errors import DeviceError


class Lost(DeviceError):
    """A call failed. Reconnecting may mend it."""


class TimedOut(Lost):
    """A call passed its deadline."""


class Unreadable(DeviceError):
    """The device answered, but with no usable tree."""


class Refused(DeviceError):
    """Only the user can mend it: by allowing debugging, ending another tool or choosing a route."""


class Cancelled(DeviceError):
    """The caller stopped waiting."""

    def __init__(self) -> None:
        super().__init__("The device was closed while it was being read. Connect again.")


UNKNOWN_HOLDER = "another automation tool (such as Appium, Maestro or an instrumented test)"


def held_by(holder: str, serial: str) -> Refused:
    return Refused(
        f"{serial} is held by {holder}, and Android allows one automation client. It was left running: "
        "end it, or audit the captures that it saves."
    )


def no_tree(serial: str) -> Unreadable:
    return Unreadable(f"Could not read the screen of {serial}: its tree is empty or cut off. Wake and unlock it.")
