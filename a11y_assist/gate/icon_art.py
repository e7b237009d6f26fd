"""Draws a control in the terminal, two pixels to a character."""

import io
import sys

from PIL import Image, ImageChops, ImageOps
from rich.color import Color
from rich.console import Console
from rich.style import Style
from rich.text import Text

_LARGEST = 48, 24
_FAINT = 24
_MARGIN = 4


def show_icon(png: bytes) -> None:
    """Shows nothing in a pipe, with NO_COLOR, or where there are too few colours."""
    console = Console()
    if not sys.stdout.isatty() or console.no_color or console.color_system not in ("256", "truecolor"):
        return
    if console.options.ascii_only:
        return
    icon = _without_padding(Image.open(io.BytesIO(png)).convert("RGB"))
    width, height = icon.size
    icon = ImageOps.contain(icon.resize((max(width, height // 12), max(height, width // 24))), _LARGEST)
    pixels, step = icon.tobytes(), 3 * icon.width
    for top in range(0, len(pixels) - step, 2 * step):
        row = Text("  ")
        for at in range(top, top + step, 3):
            upper, lower = (Color.from_rgb(*pixels[start : start + 3]) for start in (at, at + step))
            row.append("▀", Style(color=upper, bgcolor=lower))
        console.print(row, no_wrap=True, overflow="crop")


def _without_padding(icon: Image.Image) -> Image.Image:
    paper = icon.getpixel((0, 0))
    ink = ImageChops.difference(icon, Image.new("RGB", icon.size, paper)).convert("L")
    box = ink.point(lambda level: level > _FAINT).getbbox()
    return ImageOps.expand(icon.crop(box), _MARGIN, paper) if box else icon  # type: ignore[arg-type]
