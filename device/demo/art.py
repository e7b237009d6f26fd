"""Pot plants, standing in for the demo app's photographs."""

from typing import NamedTuple

from device.demo.canvas import Area, Canvas


class Plant(NamedTuple):
    name: str
    price: str
    backdrop: str
    pot: str
    leaves: int
    spread: float  # degrees between the outermost leaves
    leaf_width: float


MONSTERA = Plant("Monstera", "£24.00", "#dcebd9", "#c8714b", 5, 104, 15)
SNAKE_PLANT = Plant("Snake plant", "£18.00", "#f6e7d3", "#40566b", 5, 40, 6)
FERN = Plant("Boston fern", "£14.50", "#dde7f2", "#d9a441", 11, 150, 5)
RUBBER_PLANT = Plant("Rubber plant", "£21.00", "#f3dfdf", "#7d6a8f", 3, 68, 18)
GREENS = ("#2f6b45", "#4c8f5b", "#3a7d50")


def paint_plant(canvas: Canvas, plant: Plant, area: Area, radius: float = 16) -> None:
    canvas.paint_box(area, plant.backdrop, radius)
    shapes = []
    for leaf in sorted(range(plant.leaves), key=lambda leaf: -abs(2 * leaf + 1 - plant.leaves)):  # outermost first
        angle = plant.spread * (leaf / (plant.leaves - 1) - 0.5)
        length, width = 54 - abs(angle) / 5, plant.leaf_width
        shapes.append(
            f'<g transform="rotate({angle})"><path d="M0 4V-12" stroke="{GREENS[0]}" stroke-width="1.2"/>'
            f'<path d="M0-9C{-width}-18 {-width} {14 - length} 0 {-length}C{width} {14 - length} {width}-18 0-9Z" '
            f'fill="{GREENS[leaf % 3]}"/><path d="M0-10V{9 - length}" stroke="#a9d3a4" stroke-width=".5"/></g>'
        )
    shapes.append(
        '<ellipse cy="27" rx="20" ry="2.2" opacity=".1"/>'
        f'<path d="M-15 3H15L12 24q-.5 3-3 3H-9q-2.5 0-3-3Z" fill="{plant.pot}"/>'
        '<path d="M-15 5H15l-.5 3H-14.5Z" opacity=".15"/>'
        f'<rect x="-17" width="34" height="6" rx="2" fill="{plant.pot}"/>'
    )
    x, y = area.centre
    scale = min(area.width, area.height) / 100
    canvas.paint(f'<g transform="translate({x} {y + 14 * scale}) scale({scale})">{"".join(shapes)}</g>')
