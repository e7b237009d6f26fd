"""A file on disk, in a zip or already in memory, read within a limit."""

import io
import os
import re
import zipfile
import zlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from a11y_assist.errors import BadInput
from a11y_assist.storage import MAX_UNZIPPED_BYTES, MAX_ZIP_INDEX_BYTES, MAX_ZIP_MEMBERS

_UNDECODED = re.compile(r"[\ud800-\udfff]")
"""How Python holds the bytes of a file name that are not valid Unicode, which a report must be."""
_ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)


@dataclass(frozen=True)
class StoredFile:
    path: Path
    member: str | None = None
    """Its name inside the zip at `path`."""

    def __str__(self) -> str:
        name = f"{self.path}/{self.member}" if self.member else str(self.path)
        return _UNDECODED.sub(lambda byte: f"%{ord(byte[0]) & 0xFF:X}", name)

    def read(self, limit: int) -> bytes:
        content = self.head(limit + 1)
        if len(content) > limit:
            raise BadInput(f"{self} is over {limit >> 20} MB, the most that is read.")
        return content

    def head(self, size: int) -> bytes:
        try:
            if not self.member:
                with self.path.open("rb") as file:
                    return file.read(min(size, self.path.stat().st_size or size))  # a pipe has no size
            archive = open_zip(self.path)
            entry = archive.getinfo(self.member)
            # Python unpacks bzip2 and LZMA without a bound on memory.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise BadInput(f"{self} is not packed with Deflate, the usual method. Unpack the zip first.")
            with archive.open(entry) as packed:
                return packed.read(min(size, entry.file_size + 1))
        except OSError as error:
            raise BadInput(f"Cannot read {self}: {error.strerror or error}.") from error
        except _ZIP_DAMAGE as error:
            raise BadInput(f"Cannot unpack {self}: it is damaged or encrypted. Zip the captures again.") from error

    def in_memory(self, limit: int) -> "StoredFile":
        """Returns a copy that can be read again, or on another computer."""
        try:
            return LoadedFile(self.path, self.member, self.read(limit))
        except BadInput as error:
            return LoadedFile(self.path, self.member, error)


@dataclass(frozen=True, repr=False)
class LoadedFile(StoredFile):
    content: bytes | BadInput = b""

    def head(self, size: int) -> bytes:
        if isinstance(self.content, BadInput):
            raise self.content
        return self.content[:size]


def open_zip(path: Path) -> zipfile.ZipFile:
    try:
        status = path.stat()
        return _open_zip(path, (status.st_ino, status.st_size, status.st_mtime_ns, os.getpid()))
    except (OSError, *_ZIP_DAMAGE) as error:
        raise BadInput(f"{path} is cut off, unreadable or no zip. Zip the captures again.") from error


@lru_cache(maxsize=4)
def _open_zip(path: Path, _version: tuple[int, ...]) -> zipfile.ZipFile:
    """Opens a zip once: reading its index for each member is quadratic. Forks get their own, for the file position."""
    with _IndexReader(path) as file:
        index = zipfile.ZipFile(file).infolist()
    if len(index) > MAX_ZIP_MEMBERS:
        raise _too_many(path)
    if sum(entry.file_size for entry in index) > MAX_UNZIPPED_BYTES:
        raise BadInput(f"{path} unpacks to over {MAX_UNZIPPED_BYTES >> 30} GB, the most that is read. Split it.")
    del index
    try:
        return zipfile.ZipFile(path, metadata_encoding="utf-8")  # macOS writes UTF-8 names without flagging them
    except UnicodeDecodeError:
        return zipfile.ZipFile(path)


class _IndexReader(io.FileIO):
    """A file that refuses a huge zip index, which zipfile would read in one piece at ten times its size."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > MAX_ZIP_INDEX_BYTES:
            raise _too_many(self.name)
        return super().read(size)


def _too_many(path: object) -> BadInput:
    most = f"{MAX_ZIP_MEMBERS:,} files or {MAX_ZIP_INDEX_BYTES >> 20} MB of names"
    return BadInput(f"{path} lists over {most}, the most that are read. Split it.")
