"""Draws an icon's file as the picture of a 48 dp button: a vector drawable, an SVG or a bitmap."""

import io
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from xml.sax.saxutils import quoteattr

from PIL import Image, ImageOps, ImageStat

from a11y_assist.errors import BadInput
from a11y_assist.fix.xml_file import Tag, read_xml
from a11y_assist.storage import MAX_PIXELS

BUTTON_SIDE = 96
_ICON_SIDE = 48
_LIGHT_INK = 160  # the mean brightness from which an icon is drawn on dark paper; set by judgement
_CLEAR = ("#00000000", "#0000", "#00ffffff", "@android:color/transparent", "@null")


@lru_cache(maxsize=4096)
def draw_button(path: Path) -> Image.Image | None:
    """Returns None for a file that is no picture by itself, such as a selector or a shape."""
    try:
        icon = _open(path)
    except (BadInput, OSError, ValueError, ZeroDivisionError, RecursionError, Image.DecompressionBombError):
        return None
    if icon is None or not icon.getchannel("A").getbbox():
        return None
    icon = ImageOps.contain(icon, (_ICON_SIDE, _ICON_SIDE))
    light = ImageStat.Stat(icon.convert("L"), icon.getchannel("A")).mean[0] > _LIGHT_INK
    button = Image.new("RGB", (BUTTON_SIDE, BUTTON_SIDE), "#303030" if light else "white")
    button.paste(icon, ((BUTTON_SIDE - icon.width) // 2, (BUTTON_SIDE - icon.height) // 2), icon)
    return button


def _open(path: Path) -> Image.Image | None:
    if path.suffix not in (".xml", ".svg"):
        with Image.open(path) as bitmap:
            return bitmap.convert("RGBA") if bitmap.width * bitmap.height <= MAX_PIXELS else None
    import resvg_py

    file = read_xml(path)
    root = file.tags[0]
    if path.suffix == ".xml" and root.name != "vector":
        return None
    if any(tag.name.endswith(("image", "feImage")) for tag in file.tags):  # these would load other files
        return None
    svg = _svg(root) if path.suffix == ".xml" else file.data.decode()
    png = resvg_py.svg_to_bytes(svg_string=svg, width=_ICON_SIDE, height=_ICON_SIDE, skip_system_fonts=True)
    return Image.open(io.BytesIO(bytes(png))).convert("RGBA")


def _svg(vector: Tag) -> str:
    width, height = (_number(vector, f"viewport{side}", 24) for side in ("Width", "Height"))
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{"".join(_shapes(vector))}</svg>'


def _shapes(parent: Tag) -> Iterator[str]:
    for tag in parent.children:
        if tag.name == "group":
            x, y, right, down, angle = (
                _number(tag, name, 0) for name in ("pivotX", "pivotY", "translateX", "translateY", "rotation")
            )
            scale = f"scale({_number(tag, 'scaleX', 1)} {_number(tag, 'scaleY', 1)})"
            yield f'<g transform="translate({x + right} {y + down}) rotate({angle}) {scale} translate({-x} {-y})">'
            yield from _shapes(tag)
            yield "</g>"
        elif tag.name == "path":
            rule = "evenodd" if tag.android("fillType") == "evenOdd" else "nonzero"
            yield (
                f'<path d={quoteattr(tag.android("pathData") or "")} fill-rule="{rule}" '
                f'fill={_colour(tag.android("fillColor"))} fill-opacity="{_number(tag, "fillAlpha", 1)}" '
                f'stroke={_colour(tag.android("strokeColor"))} stroke-width="{_number(tag, "strokeWidth", 0)}"/>'
            )


def _colour(value: str | None) -> str:
    """Converts a colour, without its alpha. One from the theme is drawn black."""
    if not value or value.lower() in _CLEAR:
        return '"none"'
    return quoteattr("#" + value[-6 if len(value) > 5 else -3 :] if value.startswith("#") else "black")


def _number(tag: Tag, name: str, default: float) -> float:
    value = tag.android(name) or "@"
    return default if value.startswith(("@", "?")) else float(value)
