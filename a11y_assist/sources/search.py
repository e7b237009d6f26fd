"""Finds the captures that a path names."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from a11y_assist.errors import BadInput
from a11y_assist.screen.dump import is_other_xml
from a11y_assist.sources.capture import RECORDING_FILE, Capture
from a11y_assist.sources.files import StoredFile, open_zip

_DUMP_TYPES = (".xml", ".uix")
_PICTURE_TYPES = (".png", ".webp", ".jpg", ".jpeg")  # lossless first
_HEAD_BYTES = 16_384


def find_captures(path: Path) -> list[Capture]:
    """The captures in a file, folder or zip, in natural order. Raises BadInput if there are none."""
    try:
        captures = _captures(path)
    except OSError as error:
        raise BadInput(f"Cannot read {error.filename}: {error.strerror}. Check its name and permissions.") from error
    if not captures:
        raise BadInput(f"{path} holds no screen dump. A capture is NAME.xml, with NAME.png beside it.")
    return captures


def _captures(path: Path) -> list[Capture]:
    if path.is_dir():
        return _pair({file.relative_to(path).as_posix(): StoredFile(file) for file in _walk(path)})
    if not path.exists():
        raise BadInput(f"{path} does not exist. Give a dump (NAME.xml), or a folder or zip of them.")
    if not path.is_file():  # a pipe can be read only once
        return [Capture(StoredFile(path)).in_memory()]
    if path.suffix.lower() == ".zip":  # Windows PowerShell writes backslashes
        return _pair({name.replace("\\", "/"): StoredFile(path, name) for name in open_zip(path).namelist()})
    files = _beside(path)
    if path.suffix.lower() in _PICTURE_TYPES:
        return _pair(files)
    return [_capture(StoredFile(path), path.stem, _by_type(files))]


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:  # a folder passed over would be reported as clean
        raise error

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not _is_hidden([name])]
        yield from (Path(parent, name) for name in names)


def _beside(path: Path) -> dict[str, StoredFile]:
    """Asked for by name: listing the folder for each of `shots/*` is quadratic."""
    endings = (spell(kind) for spell in (str.upper, str.title, str.lower) for kind in _DUMP_TYPES + _PICTURE_TYPES)
    files = (path.with_name(name) for name in (*(path.stem + ending for ending in endings), RECORDING_FILE))
    # Where case makes no difference, the last spelling of a name wins.
    found = {file.name.lower(): file for file in files if os.path.lexists(file)}
    return {file.name: StoredFile(file) for file in found.values()}


def _pair(files: Mapping[str, StoredFile]) -> list[Capture]:
    typed = _by_type(files)
    dumps = (name for name in files if name.lower().endswith(_DUMP_TYPES) and not _is_hidden(name.split("/")))
    captures = (_capture(files[name], name.rpartition(".")[0], typed) for name in sorted(dumps, key=_natural))
    return [capture for capture in captures if capture.screenshot or not _is_unrelated(capture.dump)]


def _by_type(files: Mapping[str, StoredFile]) -> dict[tuple[str, str], StoredFile]:
    split = ((name.rpartition("."), file) for name, file in files.items())
    return {(stem, f".{ending.lower()}"): file for (stem, _, ending), file in split}


def _capture(dump: StoredFile, stem: str, typed: Mapping[tuple[str, str], StoredFile]) -> Capture:
    picture = next((typed[stem, kind] for kind in _PICTURE_TYPES if (stem, kind) in typed), None)
    folder = stem[: stem.rfind("/") + 1]
    return Capture(dump, picture, typed.get((folder + Path(RECORDING_FILE).stem, ".json")))


def _is_unrelated(file: StoredFile) -> bool:
    try:
        return is_other_xml(file.head(_HEAD_BYTES))
    except BadInput:
        return False  # reported when its turn comes


def _is_hidden(parts: Iterable[str]) -> bool:
    """macOS adds `__MACOSX/` and `._NAME.xml` files, which hold no dumps."""
    return any(part == "__MACOSX" or (part.startswith(".") and part not in (".", "..")) for part in parts)


def _natural(name: str) -> list[str]:
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", name)]
