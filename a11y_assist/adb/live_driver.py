"""Drives an app on a phone or emulator, by `am`, `pm` and `input`."""

import re
import shlex
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from a11y_assist.adb import settings
from a11y_assist.adb.base import Notify, Route
from a11y_assist.adb.client import Adb, ready_serial
from a11y_assist.adb.driver import Driver, Key, Point, Setting, locked, not_installed
from a11y_assist.adb.install import install, installed_path
from a11y_assist.adb.routes import Connection
from a11y_assist.adb.screenshots import Camera
from a11y_assist.adb.settling import ScreenPoller
from a11y_assist.adb.survey import is_awake
from a11y_assist.errors import DeviceError
from a11y_assist.privacy.fields import SecretFields
from a11y_assist.screen import Screen

_DONE = "a11y-done"
_LAUNCH_TIMEOUT_FACTOR = 5  # `am start -W` itself waits up to 10 s, after the stop
_SWIPE_MILLISECONDS = 500  # set by judgement: slow enough that a list is not flung past its rows
_KEYGUARD = re.compile(r"\b(isKeyguardShowing|mDreamingLockscreen|mShowingLockscreen|mKeyguardShowing)=true")


class AdbDriver(Driver):
    def __init__(
        self,
        serial: str | None,
        route: Route,
        dpi: int | None,
        notify: Notify,
        in_sync: Callable[[Screen], bool] | None,
        secrets: SecretFields,
    ) -> None:
        self.serial = ready_serial(serial)
        self.adb, self._notify = Adb(self.serial), notify
        self.is_emulator = "1" in self.adb.text("getprop ro.kernel.qemu; getprop ro.boot.qemu").split()
        self._connection = Connection(self.adb, route, notify)
        self._connection.following = True
        self._poller = ScreenPoller(self._connection, Camera(self.serial), secrets, dpi, in_sync)

    def glance(self) -> Screen:
        return self._poller.settled_tree(self.adb)

    def capture(self) -> Screen:
        return self._poller.settled_screen(self.adb)

    def shows_keyboard(self, screen: Screen) -> bool:
        if self._connection.route is not Route.PLAIN:
            return super().shows_keyboard(screen)
        return "mInputShown=true" in self.adb.text("dumpsys input_method")  # a plain dump holds only the app

    def tap(self, point: Point) -> None:
        self._input("tap {:d} {:d}".format(*point))

    def swipe(self, start: Point, end: Point) -> None:
        self._input("swipe {:d} {:d} {:d} {:d} {:d}".format(*start, *end, _SWIPE_MILLISECONDS))

    def press(self, key: Key) -> None:
        self._input(f"keyevent KEYCODE_{key}")

    def type_text(self, text: str, erase: int) -> None:
        if erase:
            self._input("keyevent KEYCODE_MOVE_END" + " KEYCODE_DEL" * min(erase, 200))
        for part in re.split(r"(?<=%)(?=s)", text):  # `input text` reads "%s" as a space, and has no escape
            self._input(f"text {shlex.quote(part.replace(' ', '%s'))}")

    def require_ready(self, package: str | None) -> None:
        if package and not installed_path(self.adb, package):
            raise not_installed(package, self.serial)
        if not is_awake(self.adb) or _KEYGUARD.search(self.adb.text("dumpsys window")):
            raise locked(self.serial)

    def install(self, apk: Path, package: str, may_replace: Callable[[], bool]) -> None:
        install(self.adb, apk, package, may_replace)

    def launch(self, package: str) -> None:
        # `monkey -p` would be shorter, but it resets the rotation lock.
        intent = "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER"
        found = self.adb.text(f"cmd package resolve-activity --brief {intent} {shlex.quote(package)}")
        if not (activity := re.search(r"^[\w.]+/[\w.$]+", found, re.MULTILINE)):
            raise DeviceError(f"{package} has no launcher activity. Open it by hand, and leave out its name.")
        # With several launcher activities, as LeakCanary adds one, the answer is Android's chooser.
        if not activity[0].startswith(f"{package}/"):
            found = self.adb.text(f"cmd package query-activities --brief {intent} {shlex.quote(package)}")
            own = re.findall(rf"{re.escape(package)}/[\w.$]+", found)
            name = next((name for name in own if "leakcanary" not in name), activity[0])
        else:
            name = activity[0]
        command = f"shell:am force-stop {shlex.quote(package)}; am start -W {intent} -n {shlex.quote(name)}"
        said = self.adb.read(command, _LAUNCH_TIMEOUT_FACTOR).decode(errors="replace")
        if error := re.search(r"^(Error: |\S*Exception).*", said, re.MULTILINE):  # its exit status does not tell
            raise DeviceError(f"{self.serial} would not start {package} ({error[0].strip()[:120]}). Open it by hand.")

    def process(self, package: str) -> str:
        return " ".join(re.findall(r"^\d[\d ]*", self.adb.text(f"pidof {shlex.quote(package)}")))

    def exception_of(self, process: str) -> str:
        """Leaves out the exception's message, which may quote what was typed."""
        log, pid = self.adb.text("logcat -d -b crash -v raw"), re.escape(process)
        found = re.findall(rf"PID: {pid}\s+([\w.$]+)|Fatal signal \d+ \((\w+)\).* pid {pid}\b", log)
        return "".join(found[-1]) if found else ""

    def changed(self, setting: Setting, package: str) -> AbstractContextManager[None]:
        return settings.changed(self.adb, setting, package, self._notify)

    def restore_settings(self) -> bool:
        return settings.restore(self.adb)

    def close(self) -> None:
        self._connection.release()

    def _input(self, arguments: str) -> None:
        """No message quotes the arguments or the answer, as they may hold a field's value."""
        said = self.adb.text(f"input {arguments} && echo {_DONE}")
        if "SecurityException" in said:
            raise DeviceError(f"{self.serial} refuses input from adb. Allow simulated input in its developer options.")
        if not said.endswith(_DONE):
            raise DeviceError(f"{self.serial} did not confirm an input, which was not sent again. Look at its screen.")
