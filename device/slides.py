"""The captures that the stand-in shows."""

from __future__ import annotations

import io
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from PIL import Image

from a11y_assist.errors import BadInput
from a11y_assist.sources import DEMO_FOLDER, Capture, find_captures
from a11y_assist.sources.dump import parse_dump
from a11y_assist.storage import MAX_DUMP_BYTES, MAX_SCREENSHOT_BYTES


@dataclass(frozen=True, eq=False)
class Slide:
    """One screen: a dump in any dialect, and a picture file's bytes unless screenshots of it should fail."""

    xml: bytes
    picture: bytes | None = None

    @classmethod
    def of(cls, capture: Capture) -> Slide:
        picture = capture.screenshot.read(MAX_SCREENSHOT_BYTES) if capture.screenshot else None
        return cls(capture.dump.read(MAX_DUMP_BYTES), picture)

    @cached_property
    def size(self) -> tuple[int, int] | None:
        return Image.open(io.BytesIO(self.picture)).size if self.picture else None


def load_slides(path: Path = DEMO_FOLDER) -> list[Slide]:
    """Returns the captures in a folder or zip. Raises BadInput if there are none, or one is no dump."""
    slides = []
    for capture in find_captures(path):
        slides.append(Slide.of(capture))
        try:
            parse_dump(slides[-1].xml)
        except BadInput as problem:
            raise BadInput(f"{capture.source}: {problem}") from None
    return slides
