"""Reads the text files that a team keeps in its repository."""

import json
from pathlib import Path

from a11y_assist.errors import BadInput
from a11y_assist.limits import MAX_DUMP_BYTES
from a11y_assist.sources.files import StoredFile


def read_text(path: Path) -> str:
    """UTF-8 or, as PowerShell writes it, UTF-16, with or without a BOM."""
    data = StoredFile(path).read(MAX_DUMP_BYTES)
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"Line {line} of {path} is not UTF-8. Save the file as UTF-8.") from error
