"""Plays a folder of captures as an app, by the graph.json in it. The demo and the stand-in phone both use this.

docs/explore.md describes the file.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

from a11y_assist.adb.base import DEMO_SERIAL
from a11y_assist.adb.driver import LARGE_FONT_SCALE, Driver, Key, Point, Setting, not_installed
from a11y_assist.errors import BadInput
from a11y_assist.privacy.fields import SecretFields
from a11y_assist.screen import Box, Element, Screen, Widget
from a11y_assist.screen.windows import sort_windows
from a11y_assist.sources import DEMO_FOLDER, Capture, find_captures
from a11y_assist.sources.dump import parse_dump
from a11y_assist.sources.files import LoadedFile
from a11y_assist.storage import MAX_DUMP_BYTES, read_text, require_format

GRAPH_FILE = "graph.json"
GRAPH_FORMAT = 1
DEMO_APP = DEMO_FOLDER.with_name("demo-app")

HOME, CRASH, HANG = "!home", "!crash", "!hang"
"""Where an edge may lead besides a capture."""

_WINDOW = (
    '<hierarchy rotation="0"><node class="android.widget.FrameLayout" package="{0}" bounds="[0,0][720,1280]">'
    '<node class="android.widget.Button" package="{0}" resource-id="{0}:id/{1}" text="{2}" clickable="true" '
    'enabled="true" bounds="[60,600][660,700]"/></node></hierarchy>'
)
_HOME_SCREEN = _WINDOW.format("com.android.launcher3", "icon", "Phone").encode()
_ANDROIDS_SCREENS = {
    HOME: _HOME_SCREEN,
    CRASH: _HOME_SCREEN,
    HANG: _WINDOW.format("android", "aerr_wait", "Wait").encode(),
}


class Edge(NamedTuple):
    to: str
    tap: Box | None = None
    key: str | None = None
    scroll: Box | None = None
    harm: str = ""
    """What following it would have done to a real account."""

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> "Edge":
        tap, scroll = (Box(*map(int, stored[kind])) if kind in stored else None for kind in ("tap", "scroll"))
        return cls(str(stored["to"]), tap, stored.get("key"), scroll, stored.get("harm", ""))


@dataclass(frozen=True)
class AppGraph:
    package: str
    start: str
    captures: Mapping[str, Capture]
    edges: Mapping[str, Sequence[Edge]]
    traps: Mapping[str, Box] = field(default_factory=dict)
    """For a screen, the control that keeps the keyboard's focus."""

    @classmethod
    def load(cls, folder: Path) -> "AppGraph":
        file = folder / GRAPH_FILE
        edges: dict[str, list[Edge]] = {}
        try:
            stored = json.loads(read_text(file))
            require_format(stored.get("format", GRAPH_FORMAT), GRAPH_FORMAT, file)
            for edge in stored["edges"]:
                edges.setdefault(str(edge["from"]), []).append(Edge.read(edge))
            folders = [folder, *(folder / name for name in stored.get("include", ()))]
            traps = {name: Box(*box) for name, box in stored.get("traps", {}).items()}
            package, start = str(stored["package"]), str(stored["start"])
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise BadInput(f'{file} is no app graph. It needs "package", "start" and "edges".') from error
        captures = {Path(capture.source).stem: capture for each in folders for capture in find_captures(each)}
        named = {start, *(edge.to for each in edges.values() for edge in each)}
        if missing := named - captures.keys() - _ANDROIDS_SCREENS.keys():
            raise BadInput(f"{file} names the screen {min(missing)}, which has no capture. Add {min(missing)}.xml.")
        return cls(package, start, captures, edges, traps)


class Player:
    """The state of a played app: its screen, its process, the keyboard's focus and what has been typed."""

    def __init__(self, graph: AppGraph, on_change: Callable[[], None] = lambda: None) -> None:
        self.graph, self.on_change = graph, on_change
        self.name = graph.start
        self.process = self.last_process = 1000
        self.setting: Setting | None = None
        self.followed: list[Edge] = []
        self.typed: dict[tuple[str, Box], str] = {}
        self._focus: Box | None = None
        self._parsed: dict[str, list[Element]] = {}

    @property
    def capture(self) -> Capture:
        """The capture that shows, with the focus and the typed text written into its dump."""
        if (capture := self.graph.captures.get(self._variant)) is None:
            return Capture(LoadedFile(Path(self.name), content=_ANDROIDS_SCREENS[self.name]))
        typed = {box: text for (name, box), text in self.typed.items() if name == self.name}
        if not (self._focus or typed):
            return capture
        root = etree.fromstring(capture.dump.read(MAX_DUMP_BYTES), etree.XMLParser(resolve_entities=False))
        texts = {_bounds(box): text for box, text in typed.items()}
        focus = self._focus and _bounds(self._focus)
        for node in root.iterdescendants():
            bounds = node.get("bounds", "")
            node.set("focused", str(bounds == focus and node.get("focusable") == "true").lower())
            if bounds in texts and node.get("class", "").endswith("EditText"):
                node.set("text", "•" * len(texts[bounds]) if node.get("password") == "true" else texts[bounds])
        return replace(capture, dump=LoadedFile(Path(self.name), content=etree.tostring(root)))

    def launch(self) -> None:
        self.process = self.last_process = self.last_process + 1
        self.typed.clear()
        self._show(self.graph.start)

    def stop(self) -> None:
        self.process = 0
        self._show(HOME)

    def tap(self, point: Point) -> None:
        """Follows the edge of the topmost control under the point. An edge may also name a part of that control."""
        touched = Box(*point, point[0] + 1, point[1] + 1)
        under = [element for element in self._elements if element.box.contains(touched)]
        control = next((element for element in reversed(under) if element.clickable), None)
        order = {element.box: number for number, element in enumerate(under)}
        edges = [edge for edge in self._edges if edge.tap and edge.tap.contains(touched)]
        lowest = under.index(control) if control else -1

        def height(edge: Edge) -> int:
            """Bounds that are no element's count as on top, if they are no larger than the control."""
            assert edge.tap
            return order.get(edge.tap, len(under) if not control or edge.tap.area <= control.box.area else -1)

        if edge := max((edge for edge in edges if height(edge) >= lowest), key=height, default=None):
            self._follow(edge)
        elif control and control.widget is Widget.FIELD:
            self._focus = control.box
            self.on_change()

    def swipe(self, start: Point) -> None:
        touched = Box(*start, start[0] + 1, start[1] + 1)
        self._follow(next((edge for edge in self._edges if edge.scroll and edge.scroll.contains(touched)), None))

    def press(self, key: str) -> None:
        if edge := next((edge for edge in self._edges if edge.key == key), None):
            self._follow(edge)
        elif key == Key.TAB and (not self._focus or self._focus != self.graph.traps.get(self.name)):
            order = list(dict.fromkeys(it.box for it in self._elements if it.focusable and it.enabled))
            after = order[order.index(self._focus) + 1 :] if self._focus in order else []
            self._focus = next(iter(after or order), None)
            self.on_change()

    def type_text(self, text: str, erase: int = 0) -> None:
        if field := next((it for it in self._elements if it.box == self._focus and it.widget is Widget.FIELD), None):
            held = self.typed.get((self.name, field.box), field.text)
            self.typed[self.name, field.box] = held[: max(0, len(held) - erase)] + text
            self.on_change()

    @property
    def _variant(self) -> str:
        name = f"{self.name}@{self.setting}"
        return name if name in self.graph.captures else self.name

    @property
    def _edges(self) -> Sequence[Edge]:
        return self.graph.edges.get(self._variant) or self.graph.edges.get(self.name, ())

    @property
    def _elements(self) -> list[Element]:
        if (name := self._variant) not in self._parsed:
            windows = sort_windows(parse_dump(self.capture.dump.read(MAX_DUMP_BYTES)))
            self._parsed[name] = [element for window in windows.app for element in window.walk()]
        return self._parsed[name]

    def _follow(self, edge: Edge | None) -> None:
        if edge:
            self.followed.append(edge)
            self._show(edge.to)

    def _show(self, name: str) -> None:
        self.name, self._focus = name, None
        if name == CRASH:
            self.process = 0
        self.on_change()


def _bounds(box: Box) -> str:
    return "[{},{}][{},{}]".format(*box)


class PlayedDriver(Driver):
    """Drives a played app in this process, with no adb."""

    serial, is_emulator, instant = DEMO_SERIAL, True, True

    def __init__(self, graph: AppGraph, dpi: int | None = None, secrets: SecretFields | None = None) -> None:
        self.player = Player(graph, self._forget_tree)
        self._dpi, self._secrets = dpi, secrets or SecretFields()
        self._tree: Screen | None = None

    def glance(self) -> Screen:
        self._tree = self._tree or self._load(replace(self.player.capture, screenshot=None))
        return self._tree

    def capture(self) -> Screen:
        return self._load(self.player.capture)

    def tap(self, point: Point) -> None:
        self.player.tap(point)

    def swipe(self, start: Point, end: Point) -> None:
        self.player.swipe(start)

    def press(self, key: Key) -> None:
        self.player.press(key)

    def type_text(self, text: str, erase: int) -> None:
        self.player.type_text(text, erase)

    def require_ready(self, package: str | None) -> None:
        if package not in (None, self.player.graph.package):
            raise not_installed(str(package), self.serial)

    def install(self, apk: Path, package: str, may_replace: Callable[[], bool]) -> None:
        raise BadInput("The demo cannot install an app. Leave out the APK, or choose another device.")

    def launch(self, package: str) -> None:
        self.player.launch()

    def process(self, package: str) -> str:
        return str(self.player.process or "")

    @contextmanager
    def changed(self, setting: Setting, package: str) -> Iterator[None]:
        self.player.setting = setting
        try:
            yield
        finally:
            self.player.setting = None

    def _forget_tree(self) -> None:
        self._tree = None

    def _load(self, capture: Capture) -> Screen:
        screen, setting = capture.load(self._dpi, self._secrets), self.player.setting
        font_scale = LARGE_FONT_SCALE if setting is Setting.LARGE_FONT else 1.0
        state = replace(screen.state, font_scale=font_scale, night_mode=setting is Setting.DARK)
        return replace(screen, source=self.serial, state=state)
