"""A screen under construction. Each call adds pixels, a node, or both; lengths are in dp."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from xml.sax.saxutils import escape

import resvg_py
from lxml import etree
from PIL import Image

from device.demo.glyphs import GLYPHS
from device.dumps import DECLARATION

DPI = 420
PIXELS = (1080, 2400)
SCALE = DPI / 160
WIDTH, HEIGHT = PIXELS[0] / SCALE, PIXELS[1] / SCALE
FLAGS = ("checkable", "checked", "clickable", "enabled", "focusable", "focused", "scrollable", "long-clickable")


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def around_centre(self, width: float, height: float) -> Area:
        x, y = self.centre
        return Area(x - width / 2, y - height / 2, width, height)

    @property
    def bounds(self) -> str:
        left, top = round(self.x * SCALE), round(self.y * SCALE)
        return f"[{left},{top}][{left + round(self.width * SCALE)},{top + round(self.height * SCALE)}]"


class Canvas:
    def __init__(self) -> None:
        self._root = self._parent = etree.Element("hierarchy", rotation="0")
        self._package = ""
        self._shapes: list[str] = []

    @contextmanager
    def window(self, package: str, area: Area) -> Iterator[None]:
        self._package, self._parent = package, self._root
        with self.group("FrameLayout", area):
            yield

    @contextmanager
    def group(self, kind: str, area: Area, name: str = "", flags: str = "", description: str = "") -> Iterator[None]:
        parent = self._parent
        self._parent = self.node(kind, area, name, flags, description)
        yield
        self._parent = parent

    def node(
        self,
        kind: str,
        area: Area,
        name: str = "",
        flags: str = "",
        description: str = "",
        text: str = "",
        hint: str = "",
    ) -> etree._Element:
        """Adds a view. `name` is the view's id, and `flags` lists the attributes that are true."""
        true = {"enabled", "visible-to-user", *flags.split()} | ({"focusable"} if "clickable" in flags else set())
        attributes = {
            "index": str(len(self._parent)),
            "text": text,
            "resource-id": name and f"{self._package}:id/{name}",
            "class": kind if "." in kind else f"android.widget.{kind}",
            "package": self._package,
            "content-desc": description,
            **{flag: str(flag in true).lower() for flag in (*FLAGS, "password", "selected", "visible-to-user")},
            "bounds": area.bounds,
            "drawing-order": str(len(self._parent) + 1),
            "hint": hint,
        }
        return etree.SubElement(self._parent, "node", attributes)

    def paint(self, svg: str) -> None:
        self._shapes.append(svg)

    def paint_box(self, area: Area, fill: str, radius: float = 0, outline: str = "none", line: float = 1) -> None:
        self.paint(
            f'<rect x="{area.x}" y="{area.y}" width="{area.width}" height="{area.height}" rx="{radius}" '
            f'fill="{fill}" stroke="{outline}" stroke-width="{line}"/>'
        )

    def paint_glyph(self, glyph: str, area: Area, colour: str, size: float = 24) -> None:
        x, y, _, _ = area.around_centre(size, size)
        self.paint(
            f'<g transform="translate({x} {y}) scale({size / 24})" color="{colour}" fill="none" '
            f'stroke="currentColor" stroke-width="2">{GLYPHS[glyph]}</g>'
        )

    def paint_text(self, text: str, area: Area, size: float, colour: str, weight: int, anchor: str = "start") -> None:
        x = area.x + area.width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
        self.paint(
            f'<text x="{x}" y="{area.centre[1] + size * 0.35}" font-family="Roboto" font-size="{size}" '
            f'font-weight="{weight}" fill="{colour}" text-anchor="{anchor}">{escape(text)}</text>'
        )

    def xml(self) -> str:
        return f"{DECLARATION}\n{etree.tostring(self._root, encoding='unicode', pretty_print=True)}"

    def picture(self) -> Image.Image:
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{PIXELS[0]}" height="{PIXELS[1]}">'
            f'<g transform="scale({SCALE})">{"".join(self._shapes)}</g></svg>'
        )
        return Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg)))).convert("RGB")
