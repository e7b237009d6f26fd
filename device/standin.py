"""A handset on a loopback port, where adb takes it for an emulator."""

from __future__ import annotations

import contextlib
import socket
import threading
from collections.abc import Sequence
from functools import partial
from typing import Self

from device import automation
from device.faults import Fault
from device.handset import Handset
from device.shell import Shell
from device.slides import Slide
from device.sync import serve_sync
from device.wire import Connection, Service, Stream

LOOPBACK = "127.0.0.1"
ANNOUNCE_EVERY = 0.02
LINK_FAULTS = {Fault.UNPLUGGED, Fault.UNAUTHORISED}


class StandIn(Handset):
    """Serves while in a `with` block. Port 0 picks a free one.

    As an emulator does, it announces itself to the adb server on `adb_port`, so either may start first.
    """

    def __init__(self, slides: Sequence[Slide], *, adb_port: int, port: int = 0, dpi: int = 420) -> None:
        super().__init__(slides, dpi)
        self._listener = socket.create_server((LOOPBACK, port))
        self._listener.settimeout(ANNOUNCE_EVERY)
        self.port: int = self._listener.getsockname()[1]
        self.serial = f"emulator-{self.port - 1}"  # adb names an emulator after its console port
        self._adb_port = adb_port
        self._connections: list[Connection] = []
        self._stopped = threading.Event()
        self._accepting = threading.Thread(target=self._accept, daemon=True)

    def __enter__(self) -> Self:
        self._accepting.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        self._accepting.join()
        self._listener.close()
        self._drop_links()

    def inject(self, *faults: Fault) -> None:
        self.faults.update(faults)
        if LINK_FAULTS.intersection(faults):
            self._drop_links()
        self.changed()

    def clear(self, *faults: Fault) -> None:
        """Clears these faults, or all of them."""
        cleared = self.faults.intersection(faults or Fault)
        self.faults.difference_update(cleared)
        if cleared & LINK_FAULTS:
            self._drop_links()
        self.changed()

    def reboot(self, seconds: float = 0.2) -> None:
        """Goes away, ending every process, and comes back after `seconds`. Returns at once."""
        self.inject(Fault.UNPLUGGED)
        self.crash_server()
        threading.Timer(seconds, self.faults.discard, [Fault.UNPLUGGED]).start()

    @property
    def open_streams(self) -> int:
        """How many commands and calls are running on the device."""
        return sum(len(connection.streams) for connection in list(self._connections))

    def _drop_links(self) -> None:
        for connection in list(self._connections):
            connection.drop()

    def _accept(self) -> None:
        while not self._stopped.is_set():
            try:
                link, _ = self._listener.accept()
            except TimeoutError:
                if not self._connections and Fault.UNPLUGGED not in self.faults:
                    self._announce()
                continue
            if Fault.UNPLUGGED in self.faults:
                link.close()
                continue
            connection = Connection(link, self._find_service, authorised=Fault.UNAUTHORISED not in self.faults)
            self._connections.append(connection)
            threading.Thread(target=self._serve, args=(connection,), daemon=True).start()

    def _serve(self, connection: Connection) -> None:
        connection.serve()
        self._connections.remove(connection)

    def _announce(self) -> None:
        request = f"host:emulator:{self.port}"
        with contextlib.suppress(OSError), socket.create_connection((LOOPBACK, self._adb_port), timeout=1) as server:
            server.sendall(f"{len(request):04x}{request}".encode())

    def _find_service(self, name: str) -> Service | None:
        if Fault.HANG in self.faults:
            return _hang
        header, _, argument = name.partition(":")
        match header.split(","):
            case ["shell" | "exec", *options]:
                return lambda stream: Shell(self, stream, framed="v2" in options).run(argument)
            case ["sync"]:
                return partial(serve_sync, self)
            case ["tcp"] if argument == str(automation.PORT) and self.serving:
                return partial(automation.serve_automation, self)
            case ["reboot"]:
                return lambda _: self.reboot()
        return None


def _hang(stream: Stream) -> None:
    stream.ended.wait()
