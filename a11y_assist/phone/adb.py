"""Calls through the adb server, each with a deadline and each cancellable. adbutils alone waits 10 minutes."""

from __future__ import annotations

import contextlib
import http.client
import shutil
import socket
import struct
import subprocess
import time
from collections.abc import Callable, Iterator
from typing import Any

import adbutils

from a11y_assist.errors import DeviceError
from a11y_assist.phone.failures import Cancelled, Lost, TimedOut

CALL_SECONDS = 6.0
"""The deadline of an ordinary call. Slower calls get a multiple of it."""

_CANCEL_CHECK_SECONDS = 0.1
_SERVER_START_SECONDS = 20
_LINK_ERRORS = (OSError, EOFError, ValueError, struct.error, adbutils.AdbError, http.client.HTTPException)


def adb_program() -> str:
    try:
        if program := shutil.which(str(adbutils.adb_path())):
            return program
    except adbutils.AdbError:
        pass
    raise DeviceError(
        "adb was not found. Install it (`apt install adb`, `brew install android-platform-tools` or "
        "`winget install Google.PlatformTools`), or set ADBUTILS_ADB_PATH to it."
    )


class Adb:
    """One device's end of the adb server. Calls raise Lost, or Cancelled as soon as `cancelled` is true."""

    def __init__(self, serial: str = "", cancelled: Callable[[], bool] = lambda: False) -> None:
        self.serial = serial
        self._cancelled = cancelled

    def pause(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while not self._cancelled():
            if (left := end - time.monotonic()) <= 0:
                return
            time.sleep(min(left, _CANCEL_CHECK_SECONDS))
        raise Cancelled

    def states(self) -> dict[str, str]:
        """Each attached device's state, by serial."""
        with self._calling(1) as client:
            return {device.serial: device.state for device in client.list()}

    def start_server(self) -> bool:
        """Start the adb server unless it is up, and say whether that was needed."""
        with contextlib.suppress(Lost):
            self.states()
            return False
        quiet = subprocess.DEVNULL
        starter = subprocess.Popen([adb_program(), "start-server"], stdin=quiet, stdout=quiet, stderr=quiet)
        deadline = time.monotonic() + _SERVER_START_SECONDS
        try:
            while starter.poll() is None and time.monotonic() < deadline:
                self.pause(0.02)
        finally:
            starter.kill()
            starter.wait()
        try:
            self.states()
        except Lost:
            raise Lost(
                "The adb server does not answer. Run `adb kill-server`, then `adb devices` to see why."
            ) from None
        return True

    def text(self, command: str) -> str:
        return self.read(f"shell:{command}").decode(errors="replace").strip()

    def read(self, service: str, patience: float = 1) -> bytes:
        with self.open(service, patience) as link, link.makefile("rb") as output:
            return output.read()

    @contextlib.contextmanager
    def open(self, service: str, patience: float = 1) -> Iterator[Link]:
        """A stream to a service such as "tcp:9008". Closing it ends the command behind it."""
        with self._calling(patience) as client:
            connection = client.make_connection()
            for request in (f"host:transport:{self.serial}", service):
                connection.send_command(request)
                connection.check_okay()
            yield connection.conn

    def push(self, content: bytes, path: str) -> None:
        with self._calling(10) as client:
            client.device(self.serial).sync.push(content, path, mode=0o644, check=True)

    @contextlib.contextmanager
    def _calling(self, patience: float) -> Iterator[_Client]:
        name, seconds = self.serial or "adb", CALL_SECONDS * patience
        try:
            with contextlib.ExitStack() as links:
                yield _Client(links, time.monotonic() + seconds, self._cancelled)
        except (TimeoutError, adbutils.AdbTimeout) as error:
            raise TimedOut(f"{name} gave no answer in {seconds:g} s. If that lasts, unplug or restart it.") from error
        except (AssertionError, *_LINK_ERRORS) as error:  # adbutils asserts that a push is answered
            raise Lost(f"The link to {name} broke. Check its cable, and that `adb devices` lists it.") from error


class Link(socket.socket):
    """A socket whose waits end at `deadline`, or once `cancelled` is true."""

    def __init__(self, connected: socket.socket, deadline: float, cancelled: Callable[[], bool]) -> None:
        super().__init__(fileno=connected.detach())
        self.deadline = deadline
        self.cancelled = cancelled
        self.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # else each small call waits 40 ms for an ACK
        self.settimeout(_CANCEL_CHECK_SECONDS)

    def recv(self, *arguments: Any) -> bytes:
        return bytes(self._patiently(super().recv, *arguments))

    def recv_into(self, *arguments: Any) -> int:
        return int(self._patiently(super().recv_into, *arguments))

    def send(self, data: Any, flags: int = 0) -> int:
        """Sends all of it, as adbutils assumes."""
        unsent = memoryview(data)
        while unsent:
            unsent = unsent[self._patiently(super().send, unsent, flags) :]
        return len(data)

    def _patiently(self, operation: Callable[..., Any], *arguments: Any) -> Any:
        while not self.cancelled():
            if time.monotonic() > self.deadline:
                raise TimeoutError
            with contextlib.suppress(TimeoutError):
                return operation(*arguments)
        raise Cancelled


class _Client(adbutils.AdbClient):  # type: ignore[misc]
    def __init__(self, links: contextlib.ExitStack, deadline: float, cancelled: Callable[[], bool]) -> None:
        super().__init__()
        self._links, self._deadline, self._cancelled = links, deadline, cancelled

    def make_connection(self, timeout: float | None = None) -> _Connection:
        connected = socket.create_connection((self.host, self.port), timeout=0.5)
        return _Connection(self._links.enter_context(Link(connected, self._deadline, self._cancelled)))


class _Connection(adbutils.AdbConnection):  # type: ignore[misc]
    """Over our own socket. adbutils' would start the server noisily, and could not be cancelled while it did."""

    def __init__(self, link: Link) -> None:
        self._link = link
        super().__init__("", 0)

    def _safe_connect(self) -> Link:
        return self._link
