"""Writes files so that a kill or a full disk never leaves half of one in place of a good one."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from a11y_assist.errors import BadInput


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
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}. Nothing was changed; choose another place.") from error


def require_format(found: object, known: int, what: object) -> None:
    """Refuses a stored file whose format version this release cannot read."""
    if not isinstance(found, int) or isinstance(found, bool) or found < 1:
        raise BadInput(f'{what} has no valid format version. It should state "format" as {known}.')
    if found > known:
        raise BadInput(f"{what} is in format {found}, and this release reads up to {known}. Upgrade a11y-assist.")
