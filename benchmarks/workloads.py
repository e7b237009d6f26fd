"""Folders of captures to time, made from real ones."""

import re
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

from PIL import Image, ImageDraw

from a11y_assist.sources import find_captures

WEB_DISPLAY = (1080, 2400)


def as_png(captures: Path, folder: Path, width: int | None = None, most: int | None = None) -> Path:
    """As a device saves them; with `width`, scaled to it, bounds and all."""
    folder.mkdir()
    for number, capture in enumerate(find_captures(captures)[:most]):
        if (image := capture.load().image) is None:
            continue
        scale = width / min(image.size) if width else 1
        image.resize((round(image.width * scale), round(image.height * scale))).save(folder / f"{number}.png")
        (folder / f"{number}.xml").write_bytes(_scaled(capture.dump.read(2**25), scale))
    return folder


def _scaled(xml: bytes, scale: float) -> bytes:
    def scale_bounds(bounds: re.Match[bytes]) -> bytes:
        return re.sub(rb"\d+", lambda edge: b"%d" % round(int(edge[0]) * scale), bounds[0])

    return re.sub(rb' bounds="[^"]*"', scale_bounds, xml)


def repeated(dumps: Sequence[Path], folder: Path, count: int) -> Path:
    folder.mkdir()
    for number, dump in enumerate(islice(cycle(dumps), count)):
        for ending in (".xml", ".png"):
            (folder / f"{number}{ending}").hardlink_to(dump.with_suffix(ending))
    return folder


def web_page(folder: Path, nodes: int) -> Path:
    """One WebView, whose every tenth node is a nameless icon button and the rest text."""
    folder.mkdir()
    image = Image.new("RGB", WEB_DISPLAY, "white")
    draw, rows = ImageDraw.Draw(image), []
    for number in range(nodes):
        left, top = number % 40 * 27, 100 + number // 40 * 18
        common = f'package="web" bounds="[{left},{top}][{left + 26},{top + 17}]"'
        if number % 10:
            draw.text((left, top + 2), str(number), "black")
            rows.append(f'<node class="android.widget.TextView" text="Word {number}" {common}/>')
        else:
            draw.regular_polygon((left + 13, top + 8, 7), 3 + number % 3, number, "black")
            rows.append(f'<node class="android.widget.Image" clickable="true" {common}/>')
    view = '<node class="android.webkit.WebView" package="web" bounds="[0,0][{},{}]">'.format(*WEB_DISPLAY)
    (folder / "page.xml").write_text(f"<hierarchy>{view}{''.join(rows)}</node></hierarchy>")
    image.save(folder / "page.png")
    return folder
