"""Changes a setting of the device for a while, and sees to it that the old value comes back.

The commands that undo a change are written to a script on the device before the change is made. A shell there runs the
script when its input closes, which adb does however this program ends. If that shell dies too, as in a reboot, the
script is still there for the next run, from any computer.
"""

import re
import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from a11y_assist.adb.base import Notify
from a11y_assist.adb.client import Adb
from a11y_assist.adb.driver import LARGE_FONT_SCALE, Setting, Unsupported
from a11y_assist.errors import DeviceError

# One for each setting, so that a shell that is slow to end cannot undo the next change.
_SCRIPTS: dict[Setting, str] = {
    it: f"/data/local/tmp/a11y-assist-undo-{it}.sh" for it in Setting if it is not Setting.KEYBOARD
}
_ARMED = b"armed"
# adbd hangs up on a command whose stream has closed, and writing to that stream would end it too.
_WATCHDOG = f"shell,v2,raw:trap '' HUP; echo {_ARMED.decode()}; read line; sh {{}} >/dev/null 2>/dev/null"
_RESTORE_SECONDS = 10
_RTL_LOCALE = "ar"


class _Value(NamedTuple):
    """A value that the shell can read and write."""

    read: str
    pattern: str
    """Finds the value in the output of `read`. It admits nothing that a shell would expand."""
    write: str
    wanted: str
    unset: str = ""
    reset: str = ""
    """The command for a value that reads as `unset`."""

    def get(self, adb: Adb) -> str | None:
        found = re.search(self.pattern, adb.text(self.read))
        return found[1] if found else None

    def command(self, value: str) -> str:
        return self.reset if self.reset and value == self.unset else f"{self.write} {value}"


def _system(name: str, wanted: str) -> _Value:
    get, put, delete = (f"settings {verb} system {name}" for verb in ("get", "put", "delete"))
    return _Value(get, r"\A(null|[\d.]+)\Z", put, wanted, "null", delete)


def _values(setting: Setting, package: str) -> list[_Value]:
    app = shlex.quote(package)
    set_locales = f"cmd locale set-app-locales {app}"  # from Android 13
    locales = _Value(
        f"cmd locale get-app-locales {app}",
        r" are \[([\w,-]*)\]",
        f"{set_locales} --locales",
        _RTL_LOCALE,
        "",
        set_locales,
    )
    return {
        Setting.LARGE_FONT: [_system("font_scale", str(LARGE_FONT_SCALE))],
        Setting.DARK: [_Value("cmd uimode night", r"Night mode: (yes|no|auto|custom\w*)", "cmd uimode night", "yes")],
        Setting.RTL: [locales],
        # `wm user-rotation` has had two names, and these settings work on every release.
        Setting.LANDSCAPE: [_system("accelerometer_rotation", "0"), _system("user_rotation", "1")],
    }[setting]


@contextmanager
def changed(adb: Adb, setting: Setting, package: str, notify: Notify) -> Iterator[None]:
    """Changes a setting until the block ends. Raises Unsupported if it cannot be both read and written."""
    values = _values(setting, package)
    before = {value: old for value in values if (old := value.get(adb)) is not None}
    if len(before) < len(values):
        raise Unsupported(f"{adb.serial} does not tell its value, so it could not be put back.")
    undo = [value.command(old) for value, old in reversed(before.items())]
    script, failure = _SCRIPTS[setting], None
    adb.push("".join(f"{line}\n" for line in (*undo, f"rm -f {script}")).encode(), script)
    with adb.open(_WATCHDOG.format(script)) as watchdog:
        try:
            said = b""
            while _ARMED not in said and (more := watchdog.recv(64)):
                said += more
            for value in values:
                adb.text(value.command(value.wanted))
            if any(value.get(adb) != value.wanted for value in values):
                raise Unsupported(f"{adb.serial} does not let adb change it.")
            yield
        except (OSError, EOFError, ValueError) as error:  # `adb.open` would take the block's own for a broken link
            failure = error
        finally:
            if not _put_back(Adb.for_seconds(adb.serial, _RESTORE_SECONDS), before):
                notify(
                    f"The {setting} setting of {adb.serial} may still be changed. The next `explore` puts it back, "
                    f'or run: adb shell "{"; ".join(undo)}"'
                )
    if failure:
        raise failure


def _put_back(adb: Adb, before: dict[_Value, str]) -> bool:
    with suppress(DeviceError):
        restore(adb)
        return all(value.get(adb) == old for value, old in before.items())
    return False


def restore(adb: Adb) -> bool:
    """Runs each script that undoes a change, and tells whether there was one."""
    listed = adb.text("ls /data/local/tmp").split()
    scripts = [script for script in _SCRIPTS.values() if script.rpartition("/")[2] in listed]
    for script in scripts:
        adb.text(f"sh {script}")
    return bool(scripts)
