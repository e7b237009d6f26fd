"""Finds the captures that a path names."""

import os
import re
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from a11y_assist.errors import BadInput
from a11y_assist.limits import MAX_ZIP_MEMBERS
from a11y_assist.sources.capture import RECORDING_FILE, Capture, StoredFile, open_zip

_DUMP_TYPES = (".xml", ".uix")
_PICTURE_TYPES = (".png", ".webp", ".jpg", ".jpeg")  # lossless first


def find_captures(path: Path) -> list[Capture]:
    """The captures in a file, folder or zip, in natural order. Raises BadInput if there are none."""
    if path.is_dir():
        captures = _pair(_folder_files(path))
    elif not path.exists():
        raise BadInput(f"{path} does not exist. Give a dump (NAME.xml), or a folder or zip of them.")
    elif path.suffix.lower() == ".zip":
        captures = _pair(_zip_files(path))
    else:
        captures = _single(path)
    if not captures:
        raise BadInput(f"{path} holds no screen dump. A capture is NAME.xml, with NAME.png beside it.")
    return captures


def _single(path: Path) -> list[Capture]:
    beside = (file for file in path.parent.iterdir() if file.stem == path.stem or file.name == RECORDING_FILE)
    files = {file.name: StoredFile(file) for file in beside}
    if path.suffix.lower() in _PICTURE_TYPES:
        return _pair(files)
    return [_capture(StoredFile(path), path.stem, _by_type(files))]


def _folder_files(folder: Path) -> dict[str, StoredFile]:
    paths = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return {path.relative_to(folder).as_posix(): StoredFile(path) for path in paths}


def _zip_files(path: Path) -> dict[str, StoredFile]:
    try:
        members = open_zip(path).namelist()
    except (zipfile.BadZipFile, OSError) as error:
        raise BadInput(f"{path} is cut off, unreadable or no zip. Zip the captures again.") from error
    if len(members) > MAX_ZIP_MEMBERS:
        raise BadInput(f"{path} holds over {MAX_ZIP_MEMBERS:,} files, the most that are read. Split it.")
    return {member: StoredFile(path, member) for member in members}


def _pair(files: Mapping[str, StoredFile]) -> list[Capture]:
    typed = _by_type(files)
    dumps = [(stem, kind) for stem, kind in typed if kind in _DUMP_TYPES and not _is_hidden(stem.split("/"))]
    dumps.sort(key=lambda dump: _natural("".join(dump)))
    return [_capture(typed[dump], dump[0], typed) for dump in dumps]


def _by_type(files: Mapping[str, StoredFile]) -> dict[tuple[str, str], StoredFile]:
    split = ((name.rpartition("."), file) for name, file in files.items())
    return {(stem, f".{ending.lower()}"): file for (stem, _, ending), file in split}


def _capture(dump: StoredFile, stem: str, typed: Mapping[tuple[str, str], StoredFile]) -> Capture:
    picture = next((typed[stem, kind] for kind in _PICTURE_TYPES if (stem, kind) in typed), None)
    folder = stem[: stem.rfind("/") + 1]
    return Capture(dump, picture, typed.get((folder + Path(RECORDING_FILE).stem, ".json")))


def _is_hidden(parts: Iterable[str]) -> bool:
    """macOS adds `__MACOSX/` and `._NAME.xml` files, which hold no dumps."""
    return any(part == "__MACOSX" or (part.startswith(".") and part not in (".", "..")) for part in parts)


def _natural(name: str) -> list[str]:
    return [part.zfill(12) if part.isdecimal() else part for part in re.split(r"(\d+)", name)]
