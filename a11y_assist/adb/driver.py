"""What `explore` asks of a device: to launch an app, send it input, and change a setting for a while."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Self

from a11y_assist.errors import DeviceError

if TYPE_CHECKING:
    from a11y_assist.screen import Screen

Point = tuple[int, int]


class Key(StrEnum):
    BACK = "BACK"
    TAB = "TAB"


class Setting(StrEnum):
    """A condition under which screens are visited again. All but the last are settings of the device."""

    LARGE_FONT = "large-font"
    DARK = "dark"
    RTL = "rtl"
    LANDSCAPE = "landscape"
    KEYBOARD = "keyboard"


LARGE_FONT_SCALE = 2.0
"""What WCAG 1.4.4 asks for, and the most that Android's own settings offer."""


class Unsupported(DeviceError):
    """The device does not let this setting be changed. It has been left as it was."""


class Driver(ABC):
    """Drives one app on one device. Input that fails is never sent again."""

    serial: str
    is_emulator: bool
    instant = False
    """The answer to an input is on the screen as soon as the call returns, so there is nothing to wait for."""

    @abstractmethod
    def glance(self) -> "Screen":
        """Returns the settled tree, without a screenshot. It is the same object until something changes."""

    @abstractmethod
    def capture(self) -> "Screen":
        """Returns the settled screen, with its screenshot."""

    def shows_keyboard(self, screen: "Screen") -> bool:
        return bool(screen.windows.keyboards)

    @abstractmethod
    def tap(self, point: Point) -> None: ...

    @abstractmethod
    def swipe(self, start: Point, end: Point) -> None: ...

    @abstractmethod
    def press(self, key: Key) -> None: ...

    @abstractmethod
    def type_text(self, text: str, erase: int) -> None:
        """Deletes `erase` characters from the end of the focused field, and types there."""

    @abstractmethod
    def require_ready(self, package: str | None) -> None:
        """Raises DeviceError if the device is locked, or lacks the package."""

    @abstractmethod
    def install(self, apk: Path, package: str, may_replace: Callable[[], bool]) -> None:
        """Installs an APK unless that very file is installed. It grants no permission, and keeps the app's data."""

    @abstractmethod
    def launch(self, package: str) -> None:
        """Ends the app's process and starts it from its launcher activity. Its data is kept."""

    @abstractmethod
    def process(self, package: str) -> str:
        """Returns the id of the app's process, or "" if it has none."""

    def exception_of(self, process: str) -> str:
        """Returns the class of the exception or the signal that ended a process, if Android logged one."""
        return ""

    @abstractmethod
    def changed(self, setting: Setting, package: str) -> AbstractContextManager[None]:
        """Changes a setting until the block ends. Raises Unsupported."""

    def restore_settings(self) -> bool:
        """Undoes a change that an earlier run could not, and tells whether there was one."""
        return False

    def close(self) -> None:  # noqa: B027
        """Leaves nothing of ours running on the device."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def not_installed(package: str, serial: str) -> DeviceError:
    return DeviceError(f"{package} is not installed on {serial}. Check its name, or give its APK.")


def locked(serial: str) -> DeviceError:
    return DeviceError(f"{serial} is locked or asleep. Wake and unlock it, and keep its screen on.")
