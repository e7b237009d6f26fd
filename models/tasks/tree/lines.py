"""Real screens' lines of text as OCR finds them. Reading is slow and needs no encoder, so it is kept between runs."""

import json
import zlib
from pathlib import Path

from a11y_assist.ocr.engine import TextLine
from a11y_assist.ocr.reader import read_region
from a11y_assist.screen import Box, Screen
from a11y_assist.storage import require_format, write_atomically

_FORMAT = 1


def lines_of(screen: Screen, folder: Path) -> list[TextLine]:
    if screen.image is None:
        return []
    path = folder / f"{zlib.crc32(screen.image.tobytes()):08x}.json"
    if not path.exists():
        lines = read_region(screen, screen.display, quick=True).lines
        write_atomically(path, json.dumps({"format": _FORMAT, "lines": lines}).encode())
    stored = json.loads(path.read_bytes())
    require_format(stored["format"], _FORMAT, path)
    return [TextLine(Box(*box), text, confidence) for box, text, confidence in stored["lines"]]
