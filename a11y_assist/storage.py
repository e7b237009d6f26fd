"""Reads and writes the product's own files, and states the limits on input."""

import json
import os
import shutil
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from a11y_assist.errors import BadInput

# The largest inputs that are read. Each is far above real use; past it, input is refused at once.
MAX_DUMP_BYTES = 32 * 2**20
MAX_NODES = 50_000
MAX_DEPTH = 250
MAX_NODE_CHARACTERS = 1_000_000
MAX_ATTRIBUTES = 200

MAX_SCREENSHOT_BYTES = 64 * 2**20
MAX_PIXELS = 40_000_000

MAX_ZIP_MEMBERS = 100_000
MAX_ZIP_INDEX_BYTES = 20 * 2**20
MAX_UNZIPPED_BYTES = 16 * 2**30

_RENAME_PAUSES = (0.02, 0.1, 0.3, 0.6)  # seconds, set by judgement


def write_atomically(path: Path, content: bytes | Iterable[bytes]) -> None:
    pieces = [content] if isinstance(content, bytes) else content
    target = Path(os.path.realpath(path))  # write through a link, not over it
    draft = target.with_name(f".{target.name[:50]}.{os.getpid()}.part")
    try:
        if path.exists() and not path.is_file():  # a pipe or /dev/stdout cannot be replaced
            with path.open("wb") as file:
                file.writelines(pieces)
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            _replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}. Nothing was changed; choose another place.") from error


def _replace(draft: Path, target: Path) -> None:
    """Renames a file over another. Windows refuses that for a moment while a virus scanner has either open."""
    for pause in _RENAME_PAUSES:
        try:
            draft.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    draft.replace(target)


def require_format(found: object, known: int, what: object) -> None:
    """Refuses a stored file whose format version this release cannot read."""
    if not isinstance(found, int) or isinstance(found, bool) or found < 1:
        raise BadInput(f'{what} has no valid format version. It should state "format" as {known}.')
    if found > known:
        raise BadInput(f"{what} is in format {found}, and this release reads up to {known}. Upgrade a11y-assist.")


def read_text(path: Path, limit: int = MAX_DUMP_BYTES) -> str:
    """Reads a file that a team keeps in its repository: UTF-8 or, as PowerShell writes it, UTF-16."""
    try:
        with path.open("rb") as file:
            data = file.read(min(limit, path.stat().st_size or limit) + 1)  # a pipe has no size
        if len(data) > limit:
            raise BadInput(f"{path} is over {limit >> 20} MB, the most that is read.")
        return data.decode(json.detect_encoding(data))
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror or error}.") from error
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"Line {line} of {path} is not UTF-8. Save the file as UTF-8.") from error


def read_versioned(path: Path, known: int) -> tuple[int, dict[str, Any]]:
    """Reads a JSON object, and returns its format version and its other fields."""
    stored = dict(json.loads(path.read_bytes()))
    require_format(version := stored.pop("format", None), known, path)
    return version, stored
