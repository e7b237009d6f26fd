"""The plain route: Android's own `uiautomator dump`. It opens no port, and nothing runs between dumps."""

from a11y_assist.adb.base import UNKNOWN_HOLDER, Unreadable, held_by, no_tree
from a11y_assist.adb.client import Adb

_TIMEOUT_FACTOR = 3  # the command alone waits up to 10 s for the screen to go quiet
_TO_TERMINAL = "exec:uiautomator dump /dev/tty"  # so no screen's text is written to the device's storage
_FILE = "/data/local/tmp/a11y-assist.xml"
_THROUGH_FILE = f"exec:rm -f {_FILE}; uiautomator dump {_FILE}; cat {_FILE}; rm -f {_FILE}"


class PlainReader:
    def __init__(self) -> None:
        self._service = _TO_TERMINAL

    def dump(self, adb: Adb) -> bytes:
        """Returns the dump's XML. The command exits with 0 whatever happens, so only its output tells."""
        output = adb.read(self._service, _TIMEOUT_FACTOR)
        if (start := output.find(b"<?xml")) >= 0:
            return output[start : output.rfind(b">") + 1]  # messages come before and after it
        if b"Killed" in output or b"already registered" in output:
            raise held_by(UNKNOWN_HOLDER, adb.serial)
        if b"idle state" in output:
            raise Unreadable(
                f"Could not read the screen of {adb.serial}: it never stops moving, which the plain route waits for. "
                "Pause what is playing, or pass --capture fast."
            )
        if b"dumped to" in output and self._service == _TO_TERMINAL:  # this device gave the command no terminal
            self._service = _THROUGH_FILE
            return self.dump(adb)
        raise no_tree(adb.serial)

    def close(self) -> None:
        pass
