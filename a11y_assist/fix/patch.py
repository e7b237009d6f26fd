"""Edits to source files that leave every other byte as it was."""

import difflib
import io
import os
import stat
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from a11y_assist.errors import BadInput
from a11y_assist.fix.reasons import Reason
from a11y_assist.storage import write_atomically


class Edit(NamedTuple):
    """Replaces a range of a file's bytes."""

    start: int
    end: int
    text: bytes


@dataclass(eq=False)
class SourceFile:
    path: Path
    data: bytes = field(repr=False)
    exists: bool = True
    """False for a file that a patch is to create."""
    editable: bool = True
    """Whether it was understood well enough to be edited."""

    @property
    def line_end(self) -> bytes:
        return b"\r\n" if b"\r\n" in self.data else b"\n"

    def margin(self, offset: int) -> bytes | None:
        """Returns the white space before what starts its line; None for anything else."""
        before = self.data[self.data.rfind(b"\n", 0, offset) + 1 : offset]
        return None if before.strip() else before

    def gap_before(self, offset: int) -> bytes:
        """Returns what sets a new neighbour apart from the item at `offset`: a new line like its own, or a space."""
        margin = self.margin(offset)
        return b" " if margin is None else self.line_end + margin

    def edited(self, edits: Iterable[Edit]) -> bytes:
        data = self.data
        for start, end, text in sorted(edits, reverse=True):
            data = data[:start] + text + data[end:]
        return data


class Patch:
    """The edits to the files under one folder."""

    def __init__(self, root: Path, *, to_write: bool) -> None:
        """A patch that is only to be shown may change read-only files."""
        self._root, self._to_write = root.resolve(), to_write
        self._edits: dict[SourceFile, set[Edit]] = defaultdict(set)

    def obstacle(self, file: SourceFile) -> Reason | None:
        """Returns why a file must not be changed, if there is a reason."""
        if not file.path.resolve().is_relative_to(self._root):
            return Reason.OUTSIDE
        if not file.editable:
            return Reason.NOT_EDITABLE
        # The mode is read as well because root may write to anything.
        locked = file.exists and not (file.path.stat().st_mode & stat.S_IWUSR and os.access(file.path, os.W_OK))
        return Reason.READ_ONLY if locked and self._to_write else None

    def add(self, file: SourceFile, edits: Iterable[Edit]) -> None:
        """Adds edits. One that is there already, such as an import, is made once."""
        self._edits[file].update(edits)

    def edited(self, file: SourceFile) -> bytes:
        return file.edited(self._edits[file])

    def diff(self, base: Path) -> bytes:
        """Returns a unified diff for `git apply` or `patch -p1` in the folder `base`."""
        rows: list[bytes] = []
        for file, after in sorted(self._changes(), key=lambda change: change[0].path):
            name = os.fsencode(Path(os.path.relpath(file.path.resolve(), base.resolve())).as_posix())
            name += b"\t" if b" " in name else b""  # where the name ends, for `patch`
            old_name, before = (b"a/" + name, file.data) if file.exists else (b"/dev/null", b"")
            old, new = (io.BytesIO(data).readlines() for data in (before, after))
            rows += difflib.diff_bytes(difflib.unified_diff, old, new, old_name, b"b/" + name)
        return b"".join(row if row.endswith(b"\n") else row + b"\n\\ No newline at end of file\n" for row in rows)

    def write(self) -> None:
        """Writes all of the files or none. Strings are added last and go first, so the project builds after a kill."""
        touched: list[SourceFile] = []
        try:
            for file, after in reversed(self._changes()):
                if (file.path.read_bytes() if file.path.exists() else None) != (file.data if file.exists else None):
                    raise BadInput(f"{file.path} changed while the screens were read. Nothing was written; run again.")
                touched.append(file)
                _store(file.path, after)
        except BaseException:
            for file in reversed(touched):
                with suppress(BadInput, OSError):
                    _store(file.path, file.data) if file.exists else file.path.unlink()
            raise

    def _changes(self) -> list[tuple[SourceFile, bytes]]:
        return [(file, self.edited(file)) for file in self._edits]


def _store(path: Path, data: bytes) -> None:
    """Replaces a file atomically or, where that would change its owner or break a hard link, writes into it."""
    status = path.stat() if path.exists() else None
    foreign = status and hasattr(os, "geteuid") and (status.st_uid, status.st_gid) != (os.geteuid(), os.getegid())
    if not (status and (status.st_nlink > 1 or foreign)):
        write_atomically(path, data)
        return
    try:
        with path.open("r+b") as file:
            file.write(data)
            file.truncate()
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}. Nothing was changed.") from error
