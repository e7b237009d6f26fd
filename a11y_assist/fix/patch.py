"""Edits to resource files that leave every other byte as it was."""

import difflib
import io
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from a11y_assist.errors import BadInput
from a11y_assist.fix.xml_file import Tag, XmlFile, parse_xml
from a11y_assist.storage import write_atomically

_TAG_NAME = re.compile(rb"<[^\s/>]+")
_ATTRIBUTE = re.compile(rb"""(\s+)([^\s=/>]+)\s*=\s*("[^"]*"|'[^']*')""")
_EMPTY_TAG_END = re.compile(rb"\s*/>")
_NEW_STRINGS_FILE = b'<?xml version="1.0" encoding="utf-8"?>\n<resources>\n</resources>\n'
_INDENT = b"    "


class _Edit(NamedTuple):
    start: int
    end: int
    text: bytes


class Patch:
    def __init__(self) -> None:
        self._attributes: dict[XmlFile, list[_Edit]] = defaultdict(list)
        self._strings: dict[XmlFile, list[str]] = defaultdict(list)
        self._created: set[XmlFile] = set()

    def set_attribute(self, file: XmlFile, tag: Tag, name: str, value: str) -> None:
        """Sets `android:name`, laid out like the tag's other attributes."""
        qualified = f"{tag.android_prefix}:{name}".encode(file.encoding)
        attributes = list(_attributes(file.data, tag))
        quote = attributes[-1][3][:1]
        quoted = quote + value.encode(file.encoding) + quote
        if present := next((match for match in attributes if match[2] == qualified), None):
            self._attributes[file].append(_Edit(*present.span(3), quoted))
            return
        # Before the last attribute, so that the line which closes the tag stays as it is.
        last = attributes[-1]
        at = last.start() if len(attributes) > 1 and b"\n" in last[1] else last.end()
        gap = _line_end(last[1]) + last[1].rpartition(b"\n")[2] if b"\n" in last[1] else b" "
        self._attributes[file].append(_Edit(at, at, gap + qualified + b"=" + quoted))

    def add_string(self, file: XmlFile, element: str) -> None:
        self._strings[file].append(element)

    def create_strings_file(self, path: Path, like: XmlFile) -> XmlFile:
        file = parse_xml(path, _NEW_STRINGS_FILE.replace(b"\n", _line_end(like.data)))
        self._created.add(file)
        return file

    def diff(self, base: Path) -> bytes:
        """Returns a unified diff for `git apply` or `patch -p1` in the folder `base`."""
        rows: list[bytes] = []
        for file, after in sorted(self._changes(), key=lambda change: change[0].path):
            name = os.fsencode(
                Path(os.path.relpath(file.path.parent.resolve(), base.resolve()), file.path.name).as_posix()
            )
            name += b"\t" if b" " in name else b""  # where the name ends, for `patch`
            old_name, before = (b"/dev/null", b"") if file in self._created else (b"a/" + name, file.data)
            old, new = (io.BytesIO(data).readlines() for data in (before, after))
            rows += difflib.diff_bytes(difflib.unified_diff, old, new, old_name, b"b/" + name)
        return b"".join(row if row.endswith(b"\n") else row + b"\n\\ No newline at end of file\n" for row in rows)

    def write(self) -> None:
        """Writes all of the files or none. Strings go first, so that the project builds even after a kill."""
        written: list[XmlFile] = []
        try:
            for file, after in self._changes():
                if (file.path.read_bytes() if file.path.exists() else None) != self._original(file):
                    raise BadInput(f"{file.path} changed while the screens were read. Nothing was written; run again.")
                write_atomically(file.path, after)
                written.append(file)
        except BaseException:
            for file in reversed(written):
                with suppress(BadInput, OSError):
                    self._restore(file)
            raise

    def _original(self, file: XmlFile) -> bytes | None:
        return None if file in self._created else file.data

    def _restore(self, file: XmlFile) -> None:
        if file in self._created:
            file.path.unlink()
        else:
            write_atomically(file.path, file.data)

    def _changes(self) -> list[tuple[XmlFile, bytes]]:
        edits = {file: [_appended(file, elements)] for file, elements in self._strings.items()} | self._attributes
        return [(file, _edited(file.data, file_edits)) for file, file_edits in edits.items()]


def _attributes(data: bytes, tag: Tag) -> Iterator[re.Match[bytes]]:
    match = _TAG_NAME.match(data, tag.start)
    while match and (match := _ATTRIBUTE.match(data, match.end())):
        yield match


def _appended(file: XmlFile, elements: list[str]) -> _Edit:
    """Adds elements at the end of the root, indented like its first child."""
    data, root, line_end = file.data, file.tags[0], _line_end(file.data)
    margin = _margin(data, root.children[0].start) if root.children else None
    indent = _INDENT if margin is None else margin
    rows = b"".join(indent + element.encode(file.encoding, "xmlcharrefreplace") + line_end for element in elements)
    tag_end = max((match.end() for match in _attributes(data, root)), default=root.start + len(f"<{root.name}"))
    if empty := _EMPTY_TAG_END.match(data, tag_end):
        return _Edit(*empty.span(), b">" + line_end + rows + f"</{root.name}>".encode())
    margin = _margin(data, root.close)
    at = root.close - len(margin or b"")
    return _Edit(at, at, line_end + rows if margin is None else rows)


def _margin(data: bytes, offset: int) -> bytes | None:
    """Returns the white space before what starts its line; None for anything else."""
    before = data[data.rfind(b"\n", 0, offset) + 1 : offset]
    return None if before.strip() else before


def _line_end(data: bytes) -> bytes:
    return b"\r\n" if b"\r\n" in data else b"\n"


def _edited(data: bytes, edits: list[_Edit]) -> bytes:
    for start, end, text in sorted(edits, reverse=True):
        data = data[:start] + text + data[end:]
    return data
