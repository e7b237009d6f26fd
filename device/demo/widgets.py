"""Material-like widgets. Each draws itself and adds the node that Android would report."""

from collections.abc import Iterator
from contextlib import contextmanager

from device.demo.canvas import HEIGHT, WIDTH, Area, Canvas
from device.dumps import SYSTEM_UI

PACKAGE = "com.example.fernway"
PAPER, CARD, WHITE = "#fbfaf5", "#eef1e8", "#ffffff"
INK, MUTED, FAINT, RULE = "#1b1f1a", "#4c544a", "#b9bfb4", "#dde1d6"
GREEN, MINT = "#24603f", "#cfe8d3"
STATUS_BAR = 32
MARGIN = 16
CONTENT = WIDTH - 2 * MARGIN
LIST = "androidx.recyclerview.widget.RecyclerView"


@contextmanager
def page(canvas: Canvas) -> Iterator[None]:
    """Yields the app's window, then the status bar over it."""
    whole = Area(0, 0, WIDTH, HEIGHT)
    canvas.paint_box(whole, PAPER)
    with canvas.window(PACKAGE, whole), canvas.group("android.view.ViewGroup", whole, "content"):
        yield
    canvas.paint_box(Area(WIDTH / 2 - 54, HEIGHT - 12, 108, 4), INK, 2)
    with canvas.window(SYSTEM_UI, Area(0, 0, WIDTH, STATUS_BAR)):
        text(canvas, "9:30", Area(20, 6, 40, 22), 14, weight=500, name="clock")
        for right, glyph, description in ((58, "wifi", "Wifi signal full."), (38, "battery", "Battery 100 percent.")):
            area = Area(WIDTH - right, 8, 18, 18)
            canvas.node("ImageView", area, glyph, description=description)
            canvas.paint_glyph(glyph, area, INK, 17)


def text(
    canvas: Canvas,
    words: str,
    area: Area,
    size: float = 16,
    colour: str = INK,
    weight: int = 400,
    anchor: str = "start",
    name: str = "",
) -> None:
    lines = words.split("\n")
    canvas.node("TextView", area, name, text=" ".join(lines))
    height = area.height / len(lines)
    for number, line in enumerate(lines):
        canvas.paint_text(line, area._replace(y=area.y + number * height, height=height), size, colour, weight, anchor)


def icon_button(
    canvas: Canvas,
    glyph: str,
    x: float,
    y: float,
    name: str = "",
    description: str = "",
    size: float = 48,
    fill: str = "none",
    colour: str = INK,
) -> None:
    """Draws an icon button. `x` and `y` are its centre."""
    area = Area(x, y, 0, 0).around_centre(size, size)
    canvas.node("ImageButton", area, name, "clickable", description)
    canvas.paint_box(area, fill, size / 2)
    canvas.paint_glyph(glyph, area, colour, max(size / 2, min(size - 4, 24)))


def toolbar(canvas: Canvas, title: str, *buttons: tuple[str, str, str]) -> None:
    """Draws a toolbar.

    Each button is a glyph, an id and a description. The first goes before the title and the rest after it.
    """
    (glyph, name, description), *actions = buttons
    y = STATUS_BAR + 32
    with canvas.group("android.view.ViewGroup", Area(0, STATUS_BAR, WIDTH, 64), "toolbar"):
        icon_button(canvas, glyph, 28, y, name, description)
        text(canvas, title, Area(60, y - 15, 190, 30), 22, weight=500, name="title")
        for index, (glyph, name, description) in enumerate(actions):
            icon_button(canvas, glyph, WIDTH - 28 - 48 * (len(actions) - 1 - index), y, name, description)


def button(canvas: Canvas, words: str, y: float, name: str, fill: str = GREEN, colour: str = WHITE) -> None:
    area = Area(MARGIN, y, CONTENT, 56)
    canvas.node("Button", area, name, "clickable", text=words)
    canvas.paint_box(area, fill, 28)
    canvas.paint_text(words, area, 16, colour, 500, "middle")


def field(canvas: Canvas, hint: str, value: str, y: float, name: str, password: bool = False) -> None:
    frame = Area(MARGIN, y, CONTENT, 60)
    area = frame._replace(width=CONTENT - 56 * password)
    canvas.node("EditText", area, name, "clickable" + " password" * password, text=value, hint=hint)
    canvas.paint_box(frame, WHITE, 12, MUTED)
    canvas.paint_text(hint, Area(MARGIN + 16, y + 8, 0, 18), 12, MUTED, 400)
    canvas.paint_text(value, Area(MARGIN + 16, y + 26, 0, 26), 16, INK, 400)


def switch(canvas: Canvas, y: float, name: str, on: bool, description: str = "") -> None:
    area = Area(WIDTH - MARGIN - 56, y - 24, 56, 48)
    canvas.node("Switch", area, name, "clickable checkable" + " checked" * on, description)
    canvas.paint_box(area.around_centre(50, 30), GREEN if on else CARD, 15, GREEN if on else MUTED, 2)
    knob = 24 if on else 16
    canvas.paint_box(
        area._replace(x=area.x + (10 if on else -10)).around_centre(knob, knob), WHITE if on else MUTED, 12
    )


def checkbox(canvas: Canvas, x: float, y: float, name: str, on: bool) -> None:
    area = Area(x - 24, y - 24, 48, 48)
    canvas.node("CheckBox", area, name, "clickable checkable" + " checked" * on)
    canvas.paint_box(area.around_centre(17, 17), GREEN if on else "none", 2, GREEN if on else MUTED, 2)
    if on:
        canvas.paint_glyph("tick", area, WHITE, 20)


def divider(canvas: Canvas, y: float) -> None:
    canvas.paint_box(Area(MARGIN, y, CONTENT, 1), RULE)
