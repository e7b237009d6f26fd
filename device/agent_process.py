"""The agent as the stand-in runs it: an imitation that speaks its protocol, or the real classes on a JVM."""

import contextlib
import io
import struct
import subprocess
import threading
from collections.abc import Callable, Iterator
from queue import Empty, SimpleQueue

from a11y_assist.adb.agent import PROTOCOL
from device import dumps
from device.faults import Fault
from device.handset import DONT_SUPPRESS, Handset
from device.wire import Stream

PACKET = struct.Struct("<BI")  # the `shell,v2` protocol
STDIN, STDOUT, STDERR = 0, 1, 2
ABORTED, KILLED = 134, 137
NO_WINDOWS = b"<hierarchy/>"
_TICK_SECONDS = 0.02


def run_agent(handset: Handset, stream: Stream, dex: str) -> int:
    """Runs until its input ends, and returns its exit status."""

    def write(data: bytes, channel: int = STDOUT) -> None:
        stream.write(PACKET.pack(channel, len(data)) + data)

    if Fault.NO_AGENT in handset.faults or not handset.files.get(dex, b"").startswith(b"dex\n"):
        write(b"Aborted\n", STDERR)
        return ABORTED
    del handset.files[dex]
    write(b"WARNING: linker: unused DT entry\n", STDERR)
    write(b"libvendor: loaded\n")
    if handset.automation_held:
        write(_frame("busy", b"java.lang.IllegalStateException"))
        return 0
    if Fault.AGENT_UNFIT in handset.faults:
        write(_frame("fatal", b"java.lang.NoSuchMethodException"))
        return 0
    handset.calls["agent_start"] += 1
    killed = handset.agent = threading.Event()
    try:
        if handset.agent_program:
            return _run_program([*handset.agent_program, "agent.dex"], stream, write)
        return _Imitation(handset, write).serve(stream, killed)
    finally:
        if handset.agent is killed:
            handset.agent = None


class _Imitation:
    def __init__(self, handset: Handset, write: Callable[[bytes], None]) -> None:
        self._handset, self._write = handset, write
        self._inbox: SimpleQueue[bytes | Exception | None] = SimpleQueue()  # a request, the end, or None for an event

    def serve(self, stream: Stream, killed: threading.Event) -> int:
        handset, awaited = self._handset, False
        handset.on_change = lambda: self._inbox.put(None)
        threading.Thread(target=self._listen, args=(stream,), daemon=True).start()
        self._write(_frame("hello", PROTOCOL))
        while not (killed.is_set() or stream.ended.is_set()):
            if handset.faults & {Fault.HANG, Fault.AGENT_STALLED}:
                stream.ended.wait(_TICK_SECONDS)
                continue
            try:
                request = self._inbox.get(timeout=_TICK_SECONDS)
            except Empty:
                if not handset.faults & {Fault.ANIMATING, Fault.TICKING}:
                    continue
                request = None
            if isinstance(request, Exception):
                return 0
            if request is not None:
                self._write(self._answer(request.decode().split()))
            elif awaited:
                self._write(_frame("changed"))
            awaited = request is not None
        return KILLED

    def _answer(self, request: list[str]) -> bytes:
        handset = self._handset
        match request:
            case _ if Fault.AGENT_GARBLED in handset.faults:
                return b"\x00\xff\x1b[2Jnot a frame\n"
            case ["tree"]:
                xml = handset.tree(DONT_SUPPRESS)
                if Fault.DUMP_ERROR in handset.faults:
                    return _frame("error", b"java.lang.IllegalStateException")
                if xml is None or handset.faults & {Fault.AGENT_BLIND, Fault.NULL_TREE}:
                    xml = NO_WINDOWS
                return _frame("tree", dumps.agent_dump(xml, handset.keyboard))
        return _frame("error", b"UnknownRequest")

    def _listen(self, stream: Stream) -> None:
        unread = b""
        for data in _standard_input(stream):
            *lines, unread = (unread + data).split(b"\n")
            for line in lines:
                self._inbox.put(line)
        self._inbox.put(EOFError())


def _run_program(command: list[str], stream: Stream, write: Callable[[bytes], None]) -> int:
    """Joins a program to the stream. Nothing kills it, so it must notice the end of its input."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as program:
        requests, replies = program.stdin, program.stdout
        assert requests and replies

        def feed() -> None:
            with contextlib.suppress(OSError, ValueError), requests:
                requests.writelines(_standard_input(stream))

        threading.Thread(target=feed, daemon=True).start()
        while data := replies.read(2**16):
            write(data)
        return program.wait() & 0xFF


def _standard_input(stream: Stream) -> Iterator[bytes]:
    packets = io.BufferedReader(stream)
    try:
        while len(header := packets.read(PACKET.size)) == PACKET.size and header[0] == STDIN:
            yield packets.read(PACKET.unpack(header)[1])
    finally:
        packets.detach()  # or the stream would be closed with it


def _frame(kind: str, payload: bytes = b"") -> bytes:
    return b"a11y %b %d\n%b" % (kind.encode(), len(payload), payload)
