"""Talks to the adb server. Each call has a deadline and can be cancelled, which adbutils' own client cannot offer."""

import contextlib
import http.client
import os
import shutil
import socket
import stat
import struct
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from a11y_assist.adb.base import Cancelled, Lost, Refused, TimedOut
from a11y_assist.errors import DeviceError

# Timings are set by judgement: no real phone has been timed.
CALL_SECONDS = 6.0
"""The deadline of an ordinary call. Slower calls get a multiple of it."""

_CANCEL_CHECK_SECONDS = 0.1
_SYNC_BLOCK = 64 * 1024  # the most that adb takes at once
_SERVER_START_SECONDS = 20
_LINK_ERRORS = (OSError, EOFError, ValueError, struct.error, http.client.HTTPException)

_ARRIVING = {"offline", "connecting", "authorizing"}
_ARRIVAL_SECONDS = 1.5


class Rejected(Lost):
    """adb or the device answered a request with a failure."""


def adb_program() -> str:
    """Returns the path of adb: the one that is named, on PATH, in the Android SDK, or bundled with adbutils."""
    server_port()  # adbutils reads it on import, and fails there on a bad one
    if program := next(filter(None, map(shutil.which, _adb_candidates())), None):
        return program
    raise DeviceError(
        "adb was not found. Install it (`apt install adb`, `brew install android-platform-tools` or "
        "`winget install Google.PlatformTools`), or set ADBUTILS_ADB_PATH to it."
    )


def _adb_candidates() -> Iterator[str]:
    if named := os.environ.get("ADBUTILS_ADB_PATH"):
        yield named
        return
    yield "adb"
    # The SDK's comes before the bundled one, as a server of another version is restarted by Android Studio.
    sdks = ("$ANDROID_HOME", "$ANDROID_SDK_ROOT", "~/Android/Sdk", "~/Library/Android/sdk", "$LOCALAPPDATA/Android/Sdk")
    for sdk in sdks:
        folder = Path(os.path.expandvars(sdk)).expanduser()
        if folder.is_absolute():
            yield str(folder / "platform-tools" / ("adb.exe" if sys.platform == "win32" else "adb"))
    import adbutils

    with contextlib.suppress(adbutils.AdbError):
        yield str(adbutils.adb_path())


class Adb:
    """One device's end of the adb server. Calls raise Lost, or Cancelled as soon as `cancelled` is true."""

    def __init__(self, serial: str = "", cancelled: Callable[[], bool] = lambda: False) -> None:
        self.serial = serial
        self.cancelled = cancelled

    @classmethod
    def for_seconds(cls, serial: str, seconds: float) -> "Adb":
        """Returns one whose calls are all cancelled after that time, for tidying up after a failure."""
        deadline = time.monotonic() + seconds
        return cls(serial, lambda: time.monotonic() > deadline)

    def pause(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while not self.cancelled():
            if (left := end - time.monotonic()) <= 0:
                return
            time.sleep(min(left, _CANCEL_CHECK_SECONDS))
        raise Cancelled

    def states(self) -> dict[str, str]:
        """Returns each attached device's state, by serial."""
        with self._request(1, "host:devices") as link, link.makefile("rb") as answer:
            rows = answer.read(int(answer.read(4), 16)).decode(errors="replace").splitlines()
            return {serial: state.split()[0] for serial, _, state in (row.partition("\t") for row in rows) if state}

    def start_server(self) -> bool:
        """Starts the adb server unless it is up, and says whether that was needed."""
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

    def read(self, service: str, timeout_factor: float = 1) -> bytes:
        with self.open(service, timeout_factor) as link, link.makefile("rb") as output:
            return output.read()

    def open(self, service: str, timeout_factor: float = 1) -> "contextlib.AbstractContextManager[Link]":
        """Opens a stream to a service such as "tcp:9008". Closing it ends the command behind it."""
        return self._request(timeout_factor, f"host:transport:{self.serial}", service)

    def push(self, content: bytes, path: str, mode: int = 0o644) -> None:
        """Writes a file on the device, by the protocol in adb's SYNC.TXT."""
        target = f"{path},{stat.S_IFREG | mode}".encode()
        blocks = (content[start : start + _SYNC_BLOCK] for start in range(0, len(content), _SYNC_BLOCK))
        with self.open("sync:", 10) as link:
            for kind, data in ((b"SEND", target), *((b"DATA", block) for block in blocks)):
                link.send(kind + struct.pack("<I", len(data)) + data)
            link.send(b"DONE" + struct.pack("<I", int(time.time())))
            link.require_okay(Rejected(f"{self.serial} did not take the file {path}. Free some of its storage."))

    @contextlib.contextmanager
    def _request(self, timeout_factor: float, *requests: str) -> "Iterator[Link]":
        """Sends requests to the adb server, as its OVERVIEW.TXT describes, and yields the stream that follows."""
        name, seconds = self.serial or "adb", CALL_SECONDS * timeout_factor
        address = server_address()
        try:
            with Link(socket.create_connection(address, 0.5), time.monotonic() + seconds, self.cancelled) as link:
                for request in map(str.encode, requests):
                    link.send(b"%04x%b" % (len(request), request))
                    link.require_okay()
                yield link
        except TimeoutError as error:
            raise TimedOut(f"{name} gave no answer in {seconds:g} s. If that lasts, unplug or restart it.") from error
        except _LINK_ERRORS as error:
            raise broken_link(name) from error


def broken_link(name: str) -> Lost:
    return Lost(f"The link to {name} broke. Check its cable, and that `adb devices` lists it.")


def server_address() -> tuple[str, int]:
    return os.environ.get("ANDROID_ADB_SERVER_HOST", "127.0.0.1"), server_port()


def server_port() -> int:
    port = os.environ.get("ANDROID_ADB_SERVER_PORT", "5037").strip()
    if not (port.isdecimal() and 0 < int(port) < 2**16):
        raise DeviceError(f"ANDROID_ADB_SERVER_PORT is {port!r}, which is no port number. Mend it or unset it.")
    return int(port)


class Link(socket.socket):
    """A socket whose waits end at `deadline`, or once `cancelled` is true."""

    def __init__(self, connected: socket.socket, deadline: float, cancelled: Callable[[], bool]) -> None:
        super().__init__(fileno=connected.detach())
        self.deadline = deadline
        self.cancelled = cancelled
        self.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # else each small call waits 40 ms for an ACK
        self.settimeout(_CANCEL_CHECK_SECONDS)

    def require_okay(self, rejection: Rejected | None = None) -> None:
        status = b""
        while len(status) < 4 and (more := self.recv(4 - len(status))):
            status += more
        if status != b"OKAY":
            raise rejection if rejection and status == b"FAIL" else ConnectionError(status)

    def recv(self, *arguments: Any) -> bytes:
        return bytes(self._patiently(super().recv, *arguments))

    def recv_into(self, *arguments: Any) -> int:
        return int(self._patiently(super().recv_into, *arguments))

    def send(self, data: Any, flags: int = 0) -> int:
        """Sends all of the data."""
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


def list_devices(adb: Adb) -> dict[str, str]:
    """Returns each device's state, once those that are just arriving have had time to."""
    new_server = adb.start_server()
    deadline = time.monotonic() + _ARRIVAL_SECONDS
    while True:
        states = adb.states()
        arriving = _ARRIVING.issuperset(states.values()) if states else new_server
        if not arriving or time.monotonic() > deadline:
            return states
        adb.pause(0.05)


def ready_serial(serial: str | None) -> str:
    """Returns the serial of the device that is meant, or says why it cannot be used."""
    states = list_devices(Adb())
    serial = choose_serial(serial, states)
    require_ready(serial, states)
    return serial


def choose_serial(serial: str | None, states: Mapping[str, str]) -> str:
    if serial := serial or os.environ.get("ANDROID_SERIAL"):
        return serial
    candidates = _online(states) or sorted(states)
    if not candidates:
        raise Lost(
            "No device is attached. Start an emulator or plug in a phone with USB debugging on, or try --device demo."
        )
    if len(candidates) > 1:
        raise Refused(f"Several devices are attached ({', '.join(candidates)}). Choose with --device SERIAL.")
    return candidates[0]


def require_ready(serial: str, states: Mapping[str, str]) -> None:
    match states.get(serial):
        case "device":
            return
        case None if others := _online(states):
            raise Lost(f"{serial} is not attached. Plug it in, or pass one of: {', '.join(others)}.")
        case None:
            raise Lost(f"{serial} is not attached, and nor is any other device. Start it or plug it in.")
        case "unauthorized":
            raise Refused(f'{serial} is unauthorized. Unlock it and accept "Allow USB debugging?" on its screen.')
        case "no":  # "no permissions (...)"
            raise Refused(
                f"This user may not open {serial}. Install the udev rules (`apt install android-sdk-platform-tools-"
                "common`), join the plugdev group and plug it in again."
            )
        case state if state in _ARRIVING:
            raise Lost(f"{serial} is {state}. Wait for it to start, or plug it in again.")
        case state:
            raise Refused(f"{serial} is in {state} mode. Start Android on it.")


def _online(states: Mapping[str, str]) -> list[str]:
    """Returns the serials that are not offline. adb goes on listing an emulator for a while after it has gone."""
    return sorted(serial for serial, state in states.items() if state != "offline")
