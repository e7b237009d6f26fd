"""A dump and its screenshot, not yet read."""

import json
import zipfile
import zlib
from dataclasses import dataclass
from functools import lru_cache
from os import getpid
from pathlib import Path

from a11y_assist.errors import BadInput
from a11y_assist.limits import MAX_DUMP_BYTES, MAX_SCREENSHOT_BYTES
from a11y_assist.screen import Screen, build_screen
from a11y_assist.screen.secrets import SecretFields
from a11y_assist.storage import require_format

DEMO_FOLDER = Path(__file__).parent.parent / "data" / "demo"
RECORDING_FILE = "recording.json"
RECORDING_FORMAT = 1


@dataclass(frozen=True)
class StoredFile:
    path: Path
    member: str | None = None
    """Its name inside the zip at `path`."""

    def __str__(self) -> str:
        return f"{self.path}/{self.member}" if self.member else str(self.path)

    def read(self, limit: int) -> bytes:
        try:
            with open_zip(self.path).open(self.member) if self.member else self.path.open("rb") as file:
                size = open_zip(self.path).getinfo(self.member).file_size if self.member else self.path.stat().st_size
                if size > limit:
                    raise BadInput(f"{self} is over {limit >> 20} MB, the most that is read.")
                return file.read(size or limit)  # a pipe has no size
        except OSError as error:
            raise BadInput(f"Cannot read {self}: {error.strerror or error}.") from error
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise BadInput(f"Cannot unpack {self}: it is damaged or encrypted. Zip the captures again.") from error


def open_zip(path: Path) -> zipfile.ZipFile:
    return _open_zip(path, path.stat().st_mtime_ns, getpid())


@lru_cache(maxsize=4)
def _open_zip(path: Path, _modified: int, _process: int) -> zipfile.ZipFile:
    """Kept open, as reading the index for each member is quadratic; per process, as forks share a file position."""
    return zipfile.ZipFile(path)


@dataclass(frozen=True)
class Capture:
    dump: StoredFile
    screenshot: StoredFile | None = None
    recording: StoredFile | None = None

    @property
    def source(self) -> str:
        return str(self.dump)

    def load(self, dpi: int | None = None, secrets: SecretFields | None = None) -> Screen:
        """Raises BadInput if the dump cannot be read. `dpi` wins over the recording's own."""
        xml = self.dump.read(MAX_DUMP_BYTES)
        try:
            picture = self.screenshot.read(MAX_SCREENSHOT_BYTES) if self.screenshot else None
        except BadInput:
            picture = b""  # reported with the screen, which is then read from its tree
        recorded = recorded_dpi(self.recording) if self.recording else None
        return build_screen(self.source, xml, picture, dpi=dpi or recorded, secrets=secrets)


def recorded_dpi(file: StoredFile) -> int | None:
    try:
        recording = dict(json.loads(file.read(2**20)))
    except (ValueError, TypeError) as error:
        raise BadInput(f"{file} is not a JSON object. Mend it, or delete it and pass --dpi.") from error
    require_format(recording.get("format"), RECORDING_FORMAT, file)
    dpi = recording.get("dpi")
    if dpi is not None and not (isinstance(dpi, int) and dpi > 0):
        raise BadInput(f'"dpi" in {file} is not a whole number above 0. Mend it.')
    return dpi
