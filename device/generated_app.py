"""Writes a made-up app of any size, as dumps and a graph.json, to measure a crawler on."""

import json
from pathlib import Path
from random import Random

from a11y_assist.adb.player import GRAPH_FILE, HOME
from device.demo.canvas import HEIGHT, WIDTH, Area, Canvas
from device.demo.widgets import LIST

PACKAGE = "com.example.generated"
_TOPICS = "Garden Kitchen Travel Music Weather Budget Library Fitness Photos Recipes Family Studio Market Maps".split()  # noqa: SIM905
_KINDS = "overview plans notes ideas guides trends goals events places people topics tools tips charts news".split()  # noqa: SIM905
_TABS = ("Home", "Discover", "Profile")
_IDLE = ("Refresh", "Bookmark", "Copy link", "Sort", "Zoom in", "Expand")
_HARMFUL = ("Delete", "Buy now", "Send", "Sign out")
_LINKS_A_SCREEN = 4
_ROWS = 6


def write_app(folder: Path, screens: int = 200, seed: int = 0, *, cluttered: bool = True, named: bool = True) -> None:
    """Writes a tree of screens, each with a layout of its own and links to its children.

    A cluttered app also has what real apps have: tabs, a list whose rows all open one layout, buttons that change
    nothing, links to screens elsewhere, and dangerous buttons. In a bare one, every control but Up opens a new screen.
    Unless links are `named` for where they lead, every screen has the same "Button 1", "Button 2" and so on.
    """
    random = Random(seed)
    titles = [f"{topic} {kind}" for topic in _TOPICS for kind in _KINDS]
    random.shuffle(titles)
    titles = [titles[n % len(titles)] + " II" * (n // len(titles)) for n in range(screens)]
    children: list[list[int]] = [[] for _ in range(screens)]
    parents = [0] * screens
    for number in range(1, screens):
        parents[number] = random.choice([it for it in range(number) if len(children[it]) < _LINKS_A_SCREEN])
        children[parents[number]].append(number)
    edges: list[dict[str, object]] = []
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(screens):
        links = children[number].copy()
        rows = links.pop() if cluttered and links and random.random() < 0.5 else None
        buttons: list[tuple[str, int | None]] = [(titles[link], link) for link in links]
        if cluttered:
            buttons += ((word, None) for word in (*random.sample(_IDLE, 2), random.choice(_HARMFUL)))
            buttons += ((titles[other], other) for other in random.sample(range(screens), 1))
        random.shuffle(buttons)
        buttons = [(words if named or to is None else f"Button {n}", to) for n, (words, to) in enumerate(buttons)]
        up = parents[number] if number else None
        xml, taps = _screen(number, titles[number], up, buttons, rows, tabs=cluttered)
        (folder / f"{number:03}.xml").write_text(xml, encoding="utf-8")
        edges.append({"from": f"{number:03}", "key": "BACK", "to": HOME if up is None else f"{up:03}"})
        for box, to, harm in taps:
            edges.append({"from": f"{number:03}", "tap": box, "to": f"{to:03}", "harm": harm})
    layouts = {f"{number:03}": str(number) for number in range(screens)}
    (folder / GRAPH_FILE).write_text(
        json.dumps({"package": PACKAGE, "start": "000", "edges": edges, "layouts": layouts})
    )
    (folder / "recording.json").write_text('{"format": 1, "dpi": 420}')


def _screen(
    number: int, title: str, up: int | None, buttons: list[tuple[str, int | None]], rows: int | None, *, tabs: bool
) -> tuple[str, list[tuple[list[int], int, str]]]:
    canvas, taps = Canvas(), []

    def control(area: Area, name: str, words: str, to: int | None) -> None:
        canvas.node("Button", area, name, "clickable", text=words)
        if to is not None or words in _HARMFUL:
            box = json.loads(area.bounds.replace("][", ","))
            taps.append((box, number if to is None else to, words if words in _HARMFUL else ""))

    whole = Area(0, 0, WIDTH, HEIGHT)
    with canvas.window(PACKAGE, whole), canvas.group("LinearLayout", whole, f"page_{number}"):
        if up is not None:
            control(Area(0, 32, 56, 56), "up", "Navigate up", up)
        canvas.node("TextView", Area(64, 32, 300, 56), "title", text=title)
        for index, (words, to) in enumerate(buttons):
            control(Area(16, 96 + 50 * index, 300, 48), words.lower().replace(" ", "_"), words, to)
        if rows is not None:
            with canvas.group(LIST, Area(0, 520, WIDTH, 50 * _ROWS), "entries"):
                for index in range(_ROWS):
                    control(Area(0, 520 + 50 * index, WIDTH, 50), "entry", f"{title} {index + 1}", rows)
        for index, words in enumerate(_TABS if tabs else ()):
            control(Area(index * WIDTH / 3, 840, WIDTH / 3, 56), f"tab_{index}", words, index)
    return canvas.xml(), taps
