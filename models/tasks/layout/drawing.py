"""Draws layouts as wireframes, side by side."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from models.tasks.layout.layouts import COLUMNS, ROWS, Layout, Role

_CELL = 6
_GAP = 16
_ACROSS = 6
_COLOURS = {
    Role.TEXT: (0, 114, 178),
    Role.IMAGE: (0, 158, 115),
    Role.ICON: (230, 159, 0),
    Role.BUTTON: (213, 94, 0),
    Role.FIELD: (204, 121, 167),
    Role.TOGGLE: (86, 180, 233),
    Role.SLIDER: (60, 60, 60),
}


def draw_layouts(layouts: Sequence[Layout], given: int = 0) -> Image.Image:
    """Draws layouts, with the first `given` blocks of each solid."""
    width, height, rows = COLUMNS * _CELL + _GAP, ROWS * _CELL + _GAP, -(-len(layouts) // _ACROSS)
    sheet = Image.new("RGB", (_GAP + width * max(2, min(_ACROSS, len(layouts))), 3 * _GAP + height * rows), "#e8e8e8")
    pen = ImageDraw.Draw(sheet, "RGBA")
    for index, (role, colour) in enumerate(_COLOURS.items()):
        left = _GAP + 64 * index
        pen.rectangle((left, _GAP, left + 10, _GAP + 10), colour)
        pen.text((left + 14, _GAP - 1), role.name.lower(), "black")
    for number, layout in enumerate(layouts):
        x, y = _GAP + number % _ACROSS * width, 3 * _GAP + number // _ACROSS * height
        pen.rectangle((x - 1, y - 1, x + COLUMNS * _CELL, y + ROWS * _CELL), "white", "grey")
        for index, (kind, top, left, bottom, right) in enumerate(layout):
            box = x + left * _CELL, y + top * _CELL, x + right * _CELL - 2, y + bottom * _CELL - 2
            pen.rectangle(box, (*_COLOURS[Role(kind)], 255 if index < given else 70), _COLOURS[Role(kind)])
    return sheet
