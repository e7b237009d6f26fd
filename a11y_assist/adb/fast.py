"""The fast route: uiautomator2's server on the device.

It is started and called directly. uiautomator2's own client has no working timeouts, restarts the server unseen
(which silences screen readers), passes an empty tree off as a result, and keeps and logs the clipboard.
"""

import contextlib
import hashlib
import http.client
import json
import math
import threading
import time
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from a11y_assist.adb.base import UNKNOWN_HOLDER, Lost, TimedOut, Unreadable, held_by, no_tree
from a11y_assist.adb.client import Adb
from a11y_assist.errors import DeviceError

MAX_DEPTH = 200
"""The server's default of 50 cuts real apps short. With no limit, a cyclic tree overflows its stack."""

_PORT = 9008
_JAR = "/data/local/tmp/u2.jar"
_LAUNCH = f"shell:CLASSPATH={_JAR} app_process / com.wetest.uia2.Main -p {_PORT}"
_START_SECONDS = 30
_STOP_SECONDS = 0.5
_DONT_SUPPRESS = {"uiAutomationFlags": 1}  # UiAutomation.FLAG_DONT_SUPPRESS_ACCESSIBILITY_SERVICES
_REFUSAL = b"already registered"
_DISCONNECTED = b"UiAutomation not connected"


def is_serving(adb: Adb) -> bool:
    try:
        return _request(adb, "GET", "/ping") == b"pong"
    except TimedOut:
        raise
    except Lost:
        return False


class FastReader:
    """Starts a server of its own, or with `shared` uses one that is running and never stops it."""

    def __init__(self, adb: Adb, *, shared: bool, screen_reader: bool) -> None:
        self._serial = adb.serial
        # A shared server's owner may restart it at any time, which clears the flag.
        self._repeat_flag = shared and screen_reader
        self._process: _ServerProcess | None = None
        if shared:
            return
        _install(adb)
        self._process = _ServerProcess(adb.serial)
        try:
            self._process.wait_until_serving(adb)
            _call(adb, "setConfigurator", _DONT_SUPPRESS)
        except BaseException:
            self.close()
            raise

    def dump(self, adb: Adb) -> bytes:
        if self._process and self._process.ended.is_set():  # whatever answers now was not started with our flag
            raise _server_failed(adb, "stopped")
        if self._repeat_flag:
            _call(adb, "setConfigurator", _DONT_SUPPRESS)
        try:
            xml = _call(adb, "dumpWindowHierarchy", False, MAX_DEPTH)  # never "compressed": the server may undo it
        except TimedOut:
            if is_serving(adb):  # so the screen is at fault, and a restart would only interrupt the screen reader
                raise _unreadable(adb) from None
            raise
        if not isinstance(xml, str):
            raise no_tree(adb.serial)
        return xml.encode(errors="replace")

    def close(self) -> None:
        process, self._process = self._process, None
        if process is None:
            return
        process.end()
        # Android takes a moment to end it, and until then would turn the next client away.
        adb = Adb.for_seconds(self._serial, _STOP_SECONDS)
        with contextlib.suppress(DeviceError):
            while is_serving(adb):
                adb.pause(0.02)


class _ServerProcess:
    """The server lives as long as the shell stream that launched it, so it also ends if this program is killed."""

    def __init__(self, serial: str) -> None:
        self.ended = threading.Event()
        self._unwanted = threading.Event()
        self._turned_away = False
        threading.Thread(target=self._run, args=(Adb(serial, self._unwanted.is_set),), daemon=True).start()

    def wait_until_serving(self, adb: Adb) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while not is_serving(adb):
            if self._turned_away:
                raise held_by(UNKNOWN_HOLDER, adb.serial)
            if self.ended.is_set() or time.monotonic() > deadline:
                raise _server_failed(adb, "did not start")
            adb.pause(0.03)

    def end(self) -> None:
        self._unwanted.set()
        self.ended.wait(_STOP_SECONDS / 2)

    def _run(self, adb: Adb) -> None:
        """Holds the server's shell stream open. Its output carries toasts and the clipboard, so it is dropped."""
        with contextlib.suppress(DeviceError), adb.open(_LAUNCH, math.inf) as link, link.makefile("rb") as output:
            for line in output:
                self._turned_away |= _REFUSAL in line
        self.ended.set()


def _install(adb: Adb) -> None:
    jar = Path(str(distribution("uiautomator2").locate_file("uiautomator2/assets/u2.jar"))).read_bytes()
    if hashlib.md5(jar, usedforsecurity=False).hexdigest() not in adb.text(f"toybox md5sum {_JAR}"):
        adb.push(jar, _JAR)


def _call(adb: Adb, method: str, *params: Any) -> Any:
    body = _request(adb, "POST", "/jsonrpc/0", {"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
    try:
        reply = json.loads(body)
        if "error" in reply and method == "dumpWindowHierarchy" and _DISCONNECTED not in body:
            raise _unreadable(adb)
        return reply["result"]
    except (ValueError, KeyError, TypeError):
        raise _server_failed(adb, "failed") from None


def _request(adb: Adb, verb: str, path: str, payload: object = None) -> bytes:
    body = json.dumps(payload) if payload else ""
    head = f"{verb} {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Type: application/json\r\n"
    with adb.open(f"tcp:{_PORT}") as link, http.client.HTTPResponse(link) as response:
        link.send(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())  # in one packet, to save a round trip
        response.begin()
        return response.read()


def _unreadable(adb: Adb) -> Unreadable:
    return Unreadable(f"Could not read the screen of {adb.serial}: uiautomator2 fails on it. Try --capture agent.")


def _server_failed(adb: Adb, how: str) -> Lost:
    return Lost(f"The uiautomator2 server on {adb.serial} {how}. If that keeps happening, leave --capture out.")
