"""The agent route: our own program on the device, reached through its standard input and output. It opens no socket.

A request is one line. A reply is a frame: the line `a11y KIND LENGTH`, then that many bytes.

    hello      the first frame, with the protocol's version; or `busy` if another tool holds the device
    tree       the answer to the request `tree`: the XML
    error      the answer to a request that failed: the Java exception's class
    changed    sent at most once after each answer, when the screen may have changed since that read began
    fatal      the last frame of an agent that cannot go on: the Java exception's class

The agent's source is in device/agent/.
"""

import contextlib
import re
import select
import struct
import time
from collections.abc import Iterator
from pathlib import Path

from a11y_assist.adb import client
from a11y_assist.adb.base import UNKNOWN_HOLDER, Unreadable, held_by
from a11y_assist.adb.client import Adb
from a11y_assist.errors import DeviceError
from a11y_assist.storage import MAX_DUMP_BYTES

DEX = Path(__file__).parents[1] / "data" / "agent.dex"
DEVICE_PATH = "/data/local/tmp/a11y-assist.dex"
MAIN_CLASS = "a11yassist.agent.Main"
PROTOCOL = b"1"

# The older shell service would mix standard error in, and a terminal would rewrite line ends.
_LAUNCH = f"shell,v2,raw:CLASSPATH={DEVICE_PATH} exec app_process / {MAIN_CLASS} {DEVICE_PATH}"
_PACKET = struct.Struct("<BI")  # adb's shell_protocol.h
_STDIN, _STDOUT, _EXIT, _CLOSE_STDIN = 0, 1, 3, 4

_HEADER = re.compile(rb"a11y ([a-z]+) (\d{1,10})\n")
_LONGEST_LINE = 4096
_JAVA_CLASS = re.compile(rb"\w{1,60}\Z")
_TIMEOUT_FACTOR = 2  # the agent gives a frozen app 5 s, and its last call may take 5 more
_STOP_SECONDS = 0.3


class AgentFailed(DeviceError):
    """The device answers, but its agent does not work. The message ends the sentence "The agent ..."."""


class AgentReader:
    """Starts the agent, which lives as long as its adb stream, and so also ends if this program is killed."""

    def __init__(self, adb: Adb) -> None:
        self._packets, self._output = bytearray(), bytearray()
        self._stream = contextlib.ExitStack()
        try:
            adb.push(DEX.read_bytes(), DEVICE_PATH, mode=0o444)  # Android 14 distrusts writable code
        except FileNotFoundError:
            raise AgentFailed("is missing from this installation") from None
        except client.Rejected:
            raise AgentFailed("could not be copied to the device") from None
        try:
            with self._exchange(adb, starting=True):
                kind, payload = self._frame(skip_noise=True)  # some vendors' libraries print as they load
            if kind == b"busy":
                raise held_by(UNKNOWN_HOLDER, adb.serial)
            if (kind, payload) != (b"hello", PROTOCOL):
                raise _unexpected(kind, payload)
        except BaseException:
            self._stream.close()
            with contextlib.suppress(DeviceError):  # one that starts deletes its own file
                Adb.for_seconds(adb.serial, _STOP_SECONDS).text(f"rm -f {DEVICE_PATH}")
            raise

    def dump(self, adb: Adb) -> bytes:
        xml = self._request(adb, "tree")
        if not (xml.startswith(b"<hierarchy") and xml.endswith(b"</hierarchy>")):
            raise garbled()
        return xml

    def wait(self, seconds: float) -> bool:
        """Waits for word of a change, and tells whether it came. It reads nothing, so it needs no lock."""
        try:
            return bool(self._output or self._packets or select.select([self._link], [], [], seconds)[0])
        except (OSError, ValueError):  # closed from another thread
            return True

    def close(self) -> None:
        """Ends the agent's input and waits a moment for its exit, as Android would turn the next client away."""
        with self._stream, contextlib.suppress(OSError, DeviceError):
            self._link.deadline, self._link.cancelled = time.monotonic() + _STOP_SECONDS, lambda: False
            self._link.send(_PACKET.pack(_CLOSE_STDIN, 0))
            while True:
                self._receive()

    def _request(self, adb: Adb, line: str) -> bytes:
        """Sends a request, and returns the payload of the frame that is named for its first word."""
        with self._exchange(adb):
            request = f"{line}\n".encode()
            self._link.send(_PACKET.pack(_STDIN, len(request)) + request)
            kind, payload = self._frame()
            while kind == b"changed":
                kind, payload = self._frame()
        if kind == b"error":
            raise Unreadable(
                f"Could not read the screen of {adb.serial} ({_java_class(payload)}). "
                "Its app may be frozen, or its tree too large."
            )
        if kind != request.split()[0]:
            raise _unexpected(kind, payload)
        return payload

    @contextlib.contextmanager
    def _exchange(self, adb: Adb, *, starting: bool = False) -> Iterator[None]:
        """Puts a deadline on a request, and tells a fault of the agent from one of the device."""
        if starting:
            self._link = self._stream.enter_context(adb.open(_LAUNCH))
        seconds = client.CALL_SECONDS * _TIMEOUT_FACTOR
        self._link.deadline, self._link.cancelled = time.monotonic() + seconds, adb.cancelled
        try:
            yield
        except TimeoutError:
            adb.text("echo")  # raises TimedOut if the whole device hangs
            raise AgentFailed(f"gave no answer in {seconds:g} s") from None
        except OSError as error:
            raise client.broken_link(adb.serial) from error

    def _frame(self, *, skip_noise: bool = False) -> tuple[bytes, bytes]:
        while True:
            while not (end := self._output.find(b"\n", 0, _LONGEST_LINE) + 1):
                if len(self._output) >= _LONGEST_LINE:
                    raise garbled()
                self._receive()
            header = _HEADER.fullmatch(bytes(self._output[:end]))
            del self._output[:end]
            if header:
                break
            if not skip_noise:
                raise garbled()
        if (length := int(header[2])) > MAX_DUMP_BYTES:
            raise AgentFailed(f"sent over {MAX_DUMP_BYTES >> 20} MB")
        while len(self._output) < length:
            self._receive()
        payload = bytes(self._output[:length])
        del self._output[:length]
        return header[1], payload

    def _receive(self) -> None:
        """Takes one packet of the shell protocol. Standard error is dropped, as a crash may quote the screen."""
        channel, length = _PACKET.unpack(self._take(_PACKET.size))
        data = self._take(length)
        if channel == _STDOUT:
            self._output += data
        elif channel == _EXIT:
            raise AgentFailed(f"ended with status {int.from_bytes(data[:1])}")

    def _take(self, size: int) -> bytes:
        while len(self._packets) < size:
            if not (more := self._link.recv(2**18)):
                raise ConnectionError
            self._packets += more
        data = bytes(self._packets[:size])
        del self._packets[:size]
        return data


def garbled() -> AgentFailed:
    return AgentFailed("sent garbled output")


def _unexpected(kind: bytes, payload: bytes) -> AgentFailed:
    return AgentFailed(f"failed with {_java_class(payload)}") if kind == b"fatal" else garbled()


def _java_class(payload: bytes) -> str:
    return found[0].decode() if (found := _JAVA_CLASS.search(payload[-200:])) else "an unknown error"
