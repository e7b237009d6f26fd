"""A real adb server and stand-in phones, on ports of their own. It never touches the user's adb server or phone.

    with Rig() as rig:
        standin = rig.plug()                    # the demo app; or rig.plug(load_slides(folder), dpi=280)
        subprocess.run([..., "--device", standin.serial], env=rig.env)
        standin.advance(); standin.inject(Fault.HANG); standin.clear(); standin.calls["screenshot"]

While the block runs, this process's environment points at the rig too, so `connect(standin.serial)` works.
"""

from __future__ import annotations

import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Self
from unittest import mock

from a11y_assist.adb.player import DEMO_APP, AppGraph
from device import Fault, Slide, StandIn, load_slides

HAS_ADB = shutil.which("adb") is not None


def wait_until(condition: Callable[[], object], seconds: float = 20) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"still false after {seconds} s: {condition}")
        time.sleep(0.01)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


class Rig:
    def __enter__(self) -> Self:
        self._cleanup = ExitStack()
        self._plugged = ExitStack()
        self.port = free_port()
        home = self._cleanup.enter_context(tempfile.TemporaryDirectory())
        private = {
            "HOME": home,  # adb keeps its key there
            "ANDROID_USER_HOME": home,
            "ANDROID_ADB_LOG_PATH": f"{home}/adb.log",
            "ANDROID_ADB_SERVER_PORT": str(self.port),
            "ADB_LOCAL_TRANSPORT_MAX_PORT": "0",  # no search for emulators...
            "ADB_USB": "0",  # ...for phones on a cable...
            "ADB_MDNS": "0",  # ...or for phones on the network
        }
        self._cleanup.enter_context(mock.patch.dict(os.environ, private))
        for name in ("ANDROID_SERIAL", "ADB_SERVER_SOCKET", "ANDROID_ADB_SERVER_HOST", "ANDROID_ADB_SERVER_ADDRESS"):
            os.environ.pop(name, None)
        self.env = dict(os.environ)
        self._cleanup.callback(self.kill_server)
        self.adb("start-server")
        return self

    def __exit__(self, *_: object) -> None:
        with self._cleanup:
            self._plugged.close()

    def adb(self, *arguments: str) -> bytes:
        return subprocess.run(["adb", *arguments], env=self.env, capture_output=True, timeout=30, check=False).stdout

    def kill_server(self) -> None:
        self.adb("kill-server")

    def states(self) -> dict[str, str]:
        """Returns each listed serial's state."""
        lines = self.adb("devices").decode().splitlines()
        return dict(line.split("\t") for line in lines if "\t" in line)

    def plug(self, slides: Sequence[Slide] | None = None, *, dpi: int = 420, faults: Sequence[Fault] = ()) -> StandIn:
        """Attaches a stand-in, and waits until adb lists it."""
        standin = StandIn(slides or load_slides(), adb_port=self.port, dpi=dpi)
        standin.inject(*faults)
        self._plugged.enter_context(standin)
        expected = "unauthorized" if Fault.UNAUTHORISED in faults else "device"
        wait_until(lambda: self.states().get(standin.serial) == expected)
        return standin

    def plug_app(self, folder: Path = DEMO_APP, *, dpi: int = 420, faults: Sequence[Fault] = ()) -> StandIn:
        """Attaches a stand-in that plays a folder with a graph.json."""
        standin = self.plug(dpi=dpi, faults=faults)
        standin.install(AppGraph.load(folder))
        return standin

    def unplug_all(self) -> None:
        self._plugged.close()
        wait_until(lambda: set(self.states().values()) <= {"offline"})
