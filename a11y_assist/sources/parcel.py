"""A screen packed for another computer. It is made from a Screen, so it holds nothing that was withheld."""

import io
from dataclasses import dataclass, replace

from PIL import Image

from a11y_assist.screen import Screen
from a11y_assist.screen.windows import Windows, sort_windows
from a11y_assist.sources.dump import parse_dump, write_dump


@dataclass(frozen=True, repr=False)
class Parcel:
    bare: Screen
    """Without its windows, which are too deep to pickle, and its picture, which is too large."""
    dump: bytes
    png: bytes | None

    @property
    def source(self) -> str:
        return self.bare.source

    @classmethod
    def pack(cls, screen: Screen) -> "Parcel":
        png = io.BytesIO()
        if screen.image:
            screen.image.save(png, "PNG", compress_level=1)
        return cls(replace(screen, windows=Windows((), (), ()), image=None), write_dump(screen), png.getvalue() or None)

    def unpack(self) -> Screen:
        image = Image.open(io.BytesIO(self.png)).convert("RGB") if self.png else None
        return replace(self.bare, windows=sort_windows(parse_dump(self.dump)), image=image)
