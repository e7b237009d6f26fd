"""The `sync:` service: pushing, pulling and looking at files."""

import io
import stat
import struct
import time

from device.faults import Fault
from device.handset import Handset
from device.wire import Stream

REQUEST = struct.Struct("<4sI")
CHUNK = 64 * 1024
FOLDERS = ("/sdcard", "/data/local/tmp")


def serve_sync(handset: Handset, stream: Stream) -> None:
    requests = io.BufferedReader(stream)
    path, received = "", bytearray()
    while len(header := requests.read(REQUEST.size)) == REQUEST.size:
        kind, length = REQUEST.unpack(header)
        data = b"" if kind == b"DONE" else requests.read(length)  # DONE carries a time in place of a length
        match kind:
            case b"STAT":
                stream.write(b"STAT" + _status(handset, data.decode()))
            case b"SEND":
                path, received = data.decode().rpartition(",")[0], bytearray()
            case b"DATA":
                received += data
            case b"DONE" if Fault.FULL_STORAGE in handset.faults:
                stream.write(_frame(b"FAIL", b"No space left on device"))
            case b"DONE":
                handset.files[path] = bytes(received)
                handset.calls["push"] += 1
                stream.write(_frame(b"OKAY"))
            case b"RECV" if (content := handset.files.get(data.decode())) is not None:
                chunks = (_frame(b"DATA", content[start : start + CHUNK]) for start in range(0, len(content), CHUNK))
                stream.write(b"".join(chunks) + _frame(b"DONE"))
            case b"QUIT":
                return
            case _:
                stream.write(_frame(b"FAIL", b"No such file or directory"))
                return


def _frame(kind: bytes, data: bytes = b"") -> bytes:
    return REQUEST.pack(kind, len(data)) + data


def _status(handset: Handset, path: str) -> bytes:
    if path.rstrip("/") in FOLDERS:
        return struct.pack("<3I", stat.S_IFDIR | 0o771, 4096, int(time.time()))
    if path in handset.files:
        return struct.pack("<3I", stat.S_IFREG | 0o644, len(handset.files[path]), int(time.time()))
    return bytes(12)
