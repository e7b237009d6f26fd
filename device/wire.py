"""The device's end of adb's wire protocol: one connection from an adb server, and the streams inside it."""

from __future__ import annotations

import contextlib
import io
import os
import socket
import struct
import threading
from collections.abc import Callable
from itertools import count
from queue import SimpleQueue
from typing import Any

HEADER = struct.Struct("<4s5I")
VERSION = 0x01000001  # from this version on, the checksum may be zero
MAX_PAYLOAD = 1 << 20
BANNER = b"device::ro.product.name=standin;ro.product.model=StandIn;ro.product.device=standin;features=shell_v2,cmd"
AUTH_TOKEN, AUTH_PUBLIC_KEY = 1, 3


class Stream(io.RawIOBase):
    """One service's bytes, as a file. Writing to a stream that has ended raises BrokenPipeError."""

    def __init__(self, connection: Connection, local_id: int, remote_id: int) -> None:
        self.ended = threading.Event()
        self.acknowledged = threading.Semaphore(0)
        self.incoming: SimpleQueue[bytes] = SimpleQueue()
        self.ids = (local_id, remote_id)
        self._connection = connection
        self._unread = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._unread and not (self.ended.is_set() and self.incoming.empty()):
            self._unread = self.incoming.get()
        size = min(len(buffer), len(self._unread))
        buffer[:size], self._unread = self._unread[:size], self._unread[size:]
        return size

    def write(self, data: Any) -> int:
        view, step = memoryview(data), self._connection.max_payload
        for start in range(0, len(view), step):
            if self.ended.is_set():
                raise BrokenPipeError
            self._connection.send(b"WRTE", *self.ids, view[start : start + step])
            self.acknowledged.acquire()
        return len(view)

    def end(self) -> None:
        self.ended.set()
        self.incoming.put(b"")
        self.acknowledged.release()


Service = Callable[[Stream], None]


class Connection:
    """One connection from an adb server.

    `find_service` maps a name such as "shell:ls" to the function that serves it, or to None to refuse.
    """

    def __init__(self, link: socket.socket, find_service: Callable[[str], Service | None], authorised: bool) -> None:
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.max_payload = MAX_PAYLOAD
        self.streams: dict[int, Stream] = {}
        self._link = link
        self._find_service = find_service
        self._authorised = authorised
        self._sending = threading.Lock()
        self._ids = count(1)

    def serve(self) -> None:
        """Answers packets until the connection drops."""
        with contextlib.suppress(OSError), self._link, self._link.makefile("rb") as packets:
            while len(header := packets.read(HEADER.size)) == HEADER.size:
                command, first, second, length, _, _ = HEADER.unpack(header)
                self._handle(command, first, second, packets.read(length))
        for stream in list(self.streams.values()):
            stream.end()

    def drop(self) -> None:
        with contextlib.suppress(OSError):
            self._link.shutdown(socket.SHUT_RDWR)

    def send(self, command: bytes, first: int, second: int, payload: bytes | memoryview = b"") -> None:
        magic = int.from_bytes(command, "little") ^ 0xFFFFFFFF
        checksum = sum(payload) if command in (b"CNXN", b"AUTH") else 0
        with self._sending:
            self._link.sendall(HEADER.pack(command, first, second, len(payload), checksum, magic) + payload)

    def _handle(self, command: bytes, first: int, second: int, payload: bytes) -> None:
        if not self._authorised:
            # Rejecting every signature makes adb offer its key and wait for the user.
            if command == b"CNXN" or (command == b"AUTH" and first != AUTH_PUBLIC_KEY):
                self.send(b"AUTH", AUTH_TOKEN, 0, os.urandom(20))
        elif command == b"CNXN":
            self.max_payload = min(second, MAX_PAYLOAD)
            self.send(b"CNXN", VERSION, MAX_PAYLOAD, BANNER)
        elif command == b"OPEN":
            self._open(first, payload.rstrip(b"\0").decode(errors="replace"))
        elif (stream := self.streams.get(second)) is not None:
            if command == b"WRTE":
                stream.incoming.put(payload)
                self.send(b"OKAY", *stream.ids)
            elif command == b"OKAY":
                stream.acknowledged.release()
            elif command == b"CLSE":
                stream.end()

    def _open(self, remote_id: int, name: str) -> None:
        service = self._find_service(name)
        if service is None:
            self.send(b"CLSE", 0, remote_id)
            return
        local_id = next(self._ids)
        stream = self.streams[local_id] = Stream(self, local_id, remote_id)
        self.send(b"OKAY", *stream.ids)
        threading.Thread(target=self._run, args=(service, stream), daemon=True).start()

    def _run(self, service: Service, stream: Stream) -> None:
        try:
            with contextlib.suppress(OSError):
                service(stream)
        finally:
            del self.streams[stream.ids[0]]
            with contextlib.suppress(OSError):
                self.send(b"CLSE", *stream.ids)
