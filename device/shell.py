"""The `shell:` and `exec:` services: the few commands that automation tools use, joined by `;` or `&&`."""

from __future__ import annotations

import contextlib
import hashlib
import shlex
import struct
from itertools import groupby
from queue import Empty, SimpleQueue

from a11y_assist.adb.agent import MAIN_CLASS
from device import apps, dumps, reports, touchscreen
from device.agent_process import run_agent
from device.faults import Fault
from device.handset import Handset
from device.wire import Stream

STDOUT, EXIT = 1, 3
SERVER_JAR = "/data/local/tmp/u2.jar"
RGBA_F16, DISPLAY_P3 = 22, 2
MULTI_DISPLAY_WARNING = (
    "[Warning] Multiple displays were found, but no display id was specified! "
    "Defaulting to the first display found, however this default is not guaranteed to be consistent across captures. "
    "A display id should be specified.\n"
    "A display ID can be specified with the [-d display-id] option.\n"
    'See "dumpsys SurfaceFlinger --display-id" for valid display IDs.'
)


class Shell:
    """One command line. `framed` is the `shell,v2` protocol, which also carries the exit status."""

    def __init__(self, handset: Handset, stream: Stream, *, framed: bool) -> None:
        self._handset = handset
        self._stream = stream
        self._framed = framed

    def run(self, line: str) -> None:
        words = shlex.shlex(line, posix=True, punctuation_chars=";&")
        words.whitespace_split = True
        status, skip = 0, False
        for is_separator, group in groupby(words, key=lambda word: word in (";", "&&")):
            command = [word.replace("$?", str(status)) for word in group if not word.endswith(">/dev/null")]
            if is_separator:
                skip = command == ["&&"] and status != 0
            elif not skip:
                status = self._execute(command)
        if self._framed:
            self._stream.write(struct.pack("<BIB", EXIT, 1, status))

    def _execute(self, command: list[str]) -> int:
        handset = self._handset
        if (answer := apps.answer(handset, command)) is not None:
            if answer.output:
                self._print(answer.output)
            return answer.status
        match command:
            case ["trap", *_]:
                pass  # nothing here hangs up on a command
            case ["read", _]:
                self._stream.ended.wait()
            case ["sh", path]:
                for line in handset.files.get(path, b"").decode().splitlines():
                    if apps.answer(handset, shlex.split(line)) is None:  # its output goes nowhere
                        self._execute(shlex.split(line))
            case ["toybox", *rest]:
                return self._execute(rest)
            case ["echo", *words]:
                self._print(" ".join(words))
            case ["getprop"]:
                self._print("\n".join(f"[{name}]: [{value}]" for name, value in reports.properties(handset).items()))
            case ["getprop", name]:
                self._print(reports.properties(handset).get(name, ""))
            case ["am", "get-config"]:
                self._print(reports.configuration(handset))
            case ["cmd", "statusbar", action]:
                handset.shade_open = action != "collapse"
                handset.changed()
            case ["settings", "get", _, name]:
                self._print(reports.secure_settings(handset).get(name, "null"))
            case ["wm", "size"]:
                self._print("Physical size: {}x{}".format(*handset.natural_size))
            case ["wm", "density"]:
                self._print(f"Physical density: {handset.dpi}")
            case ["dumpsys", service, *_]:
                self._print(reports.dumpsys(handset, service))
            case ["ip", *_]:
                self._print(reports.addresses(handset))
            case ["ps", *_]:
                self._print(reports.processes(handset))
            case ["cat", "/proc/net/tcp", "/proc/net/tcp6"]:
                self._print(reports.sockets(handset))
            case ["ls", folder]:
                self._print("\n".join(path.rpartition("/")[2] for path in handset.files if path.startswith(folder)))
            case ["md5sum", path] if path in handset.files:
                self._print(f"{hashlib.md5(handset.files[path]).hexdigest()}  {path}")
            case ["cat", path] if path in handset.files:
                self._write(handset.files[path])
            case ["md5sum" | "cat" as name, path]:
                self._print(f"{name}: {path}: No such file or directory")
                return 1
            case ["rm", *paths]:
                for path in paths:
                    handset.files.pop(path, None)
            case ["input", "tap", x, y]:
                handset.tap(int(float(x)), int(float(y)))
                if Fault.LOST_TAP_REPLY in handset.faults:
                    raise BrokenPipeError
            case ["uiautomator", "dump", *arguments]:
                return self._dump(next((path for path in arguments if path[0] != "-"), "/sdcard/window_dump.xml"))
            case ["screencap", *arguments]:
                return self._screencap(arguments)
            case ["getevent", *arguments]:
                self._getevent(arguments)
            case [_, "app_process", "/", "com.wetest.uia2.Main", *_]:
                return self._run_server()
            case [_, "exec", "app_process", "/", main_class, dex] if main_class == MAIN_CLASS and self._framed:
                return run_agent(handset, self._stream, dex)
            case _:
                self._print(f"/system/bin/sh: {' '.join(command[:1])}: inaccessible or not found")
                return 127
        return 0

    def _dump(self, path: str) -> int:
        self._handset.calls["stock_dump"] += 1
        dies = Fault.DUMP_DIES in self._handset.faults and self._handset.calls["stock_dump"] % 3
        if dies or self._handset.automation_held or Fault.DUMP_ERROR in self._handset.faults:
            self._print("Killed")
            return 137
        xml = self._handset.tree(automation_flags=0)
        if self._handset.faults & {Fault.ANIMATING, Fault.TICKING}:
            self._print("ERROR: could not get idle state.")
        elif xml is None:
            self._print("ERROR: null root node returned by UiTestAutomationBridge.")
        else:
            if path != "/dev/tty" or Fault.NO_TERMINAL not in self._handset.faults:
                self._save(path, dumps.stock_dump(xml).encode())
            self._print(f"UI hierchary dumped to: {path}")  # Android's own spelling
        return 0

    def _screencap(self, arguments: list[str]) -> int:
        faults = self._handset.faults
        dark = Fault.TWO_DISPLAYS in faults and reports.MAIN_DISPLAY not in arguments
        if dark and "-d" not in arguments:
            self._print(MULTI_DISPLAY_WARNING)
        path = next((word for word in arguments if word.startswith("/")), "/dev/tty")
        png = "-p" in arguments or path.endswith(".png")
        picture = self._handset.screenshot("png" if png else "raw", dark=dark)
        if picture is None:
            return 1
        if Fault.WIDE_COLOUR in faults and not png:
            picture = picture[:8] + struct.pack("<2I", RGBA_F16, 0) + picture[16:] * 2
        if Fault.DISPLAY_P3 in faults and not png:
            picture = picture[:12] + struct.pack("<I", DISPLAY_P3) + picture[16:]
        self._save(path, picture)
        return 0

    def _getevent(self, arguments: list[str]) -> None:
        flags = "".join(word for word in arguments if word.startswith("-"))
        if "p" in flags:
            self._print(touchscreen.DESCRIPTION)
            return
        touches: SimpleQueue[tuple[int, int]] = SimpleQueue()
        self._handset.touch_readers.append(touches)
        try:
            while not self._stream.ended.is_set():
                with contextlib.suppress(Empty):
                    x, y = touches.get(timeout=0.05)
                    with_path = touchscreen.PATH not in arguments
                    self._print(touchscreen.touch_events(self._handset, x, y, timed="t" in flags, with_path=with_path))
        finally:
            self._handset.touch_readers.remove(touches)

    def _run_server(self) -> int:
        """Runs uiautomator2's server, which lives as long as the stream that started it."""
        handset = self._handset
        if SERVER_JAR not in handset.files:
            self._print("Aborted")
            return 134
        self._print("[server] INFO: [UiAutomator2Server] Starting Server")
        if handset.automation_held:
            client = "android.accessibilityservice.IAccessibilityServiceClient$Stub$Proxy@5deffd5"
            self._print(f"java.lang.IllegalStateException: UiAutomationService {client}already registered!")
            return 1
        handset.calls["server_start"] += 1
        handset.faults.discard(Fault.AUTOMATION_LOST)
        handset.automation_flags = 0
        handset.server = self._stream.ended
        try:
            self._print(f"[server] INFO: clipboard changed: {handset.clipboard}")
            self._stream.ended.wait()
        finally:
            if handset.server is self._stream.ended:
                handset.server = None
        return 0

    def _save(self, path: str, content: bytes) -> None:
        if path in ("/dev/tty", "/dev/stdout"):
            self._write(content)
        else:
            self._handset.files[path] = content

    def _print(self, text: str) -> None:
        self._write(text.encode() + b"\n")

    def _write(self, data: bytes) -> None:
        self._stream.write(struct.pack("<BI", STDOUT, len(data)) + data if self._framed else data)
