"""Screens whose text is only in the picture."""

import io

from PIL import Image, ImageDraw, ImageFont

from tests.trees import DISPLAY, dump, node

GAME = dump(node("SurfaceView", DISPLAY))
MENU = [(380, 700, "Continue"), (380, 1000, "High scores"), (380, 1300, "Quit game")]


def picture(*lines):
    """A PNG. Each line is its left, its top and its words."""
    image = Image.new("RGB", DISPLAY[2:], "white")
    for left, top, words in lines:
        ImageDraw.Draw(image).text((left, top), words, "black", ImageFont.load_default(52))
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=1)
    return png.getvalue()


def save(folder, xml, *lines):
    (folder / "screen.png").write_bytes(picture(*lines))
    (path := folder / "screen.xml").write_bytes(xml)
    return path


def drawn(screen):
    """The words read from pixels, of a screen's JSON object."""
    return [element["suggestion"] for element in screen["elements"] if element["from_pixels"]]
