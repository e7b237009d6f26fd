"""The plain route: Android's own `uiautomator dump`. It opens no port, and nothing runs between dumps."""

from a11y_assist.adb.base import UNKNOWN_HOLDER, Unreadable, held_by, no_tree
from a11y_assist.adb.client import Adb
from a11y_assist.adb.survey import read_holder

_ATTEMPTS = 3  # one public report has it dying in 3 of 14 runs on an emulator that has just started
_TIMEOUT_FACTOR = 3  # the command alone waits up to 10 s for the screen to go quiet
_TO_TERMINAL = "exec:uiautomator dump /dev/tty"  # so no screen's text is written to the device's storage
_FILE = "/data/local/tmp/a11y-assist.xml"
_THROUGH_FILE = f"exec:rm -f {_FILE}; uiautomator dump {_FILE}; cat {_FILE}; rm -f {_FILE}"


class PlainReader:
    def __init__(self) -> None:
        self._service = _TO_TERMINAL

    def dump(self, adb: Adb) -> bytes:
        """Returns the dump's XML. The command exits with 0 whatever happens, so only its output tells."""
        for _ in range(_ATTEMPTS):
            output = adb.read(self._service, _TIMEOUT_FACTOR)
            if (start := output.find(b"<?xml")) >= 0 and (b"</hierarchy>" in output or b"<node" not in output):
                return output[start : output.rfind(b">") + 1]  # messages come before and after it
            if b"idle state" in output:
                raise Unreadable(
                    f"Could not read the screen of {adb.serial}: it never stops moving, which the plain route waits "
                    "for. Pause what is playing."
                )
            if b"dumped to" in output and self._service == _TO_TERMINAL:  # this device gave the command no terminal
                self._service = _THROUGH_FILE
            elif holder := (UNKNOWN_HOLDER if b"already registered" in output else read_holder(adb)):
                raise held_by(holder, adb.serial)
        if b"null root" in output:
            raise no_tree(adb.serial)
        raise Unreadable(
            f"Could not read the screen of {adb.serial}: `uiautomator dump` died {_ATTEMPTS} times, as it does while a "
            "tree is changing. Let the screen come to rest."
        )

    def close(self) -> None:
        pass
