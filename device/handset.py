"""The state of the stand-in: what it shows, what runs on it, and what has been asked of it."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count
from queue import SimpleQueue

from a11y_assist.adb.driver import LARGE_FONT_SCALE, Setting
from a11y_assist.adb.player import HOME, AppGraph, Player
from a11y_assist.screen import Box
from a11y_assist.sources import Capture
from device import dumps, pictures
from device.faults import Fault
from device.slides import Slide

DONT_SUPPRESS = 1  # UiAutomation.FLAG_DONT_SUPPRESS_ACCESSIBILITY_SERVICES
DEFAULT_SIZE = (1080, 2400)


class Handset:
    """The stand-in's state.

    `calls` counts "dump", "compressed_dump", "stock_dump", "screenshot", "tap", "agent_start", "server_start", "push"
    and "talkback_silenced".
    """

    def __init__(self, slides: Sequence[Slide], dpi: int) -> None:
        self.slides = slides
        self.dpi = dpi
        self.locale = "en-rUS"  # as a resource qualifier
        self.rtl = self.night_mode = False
        self.font_scale = 1.0
        self.index = 0
        self.slide = slides[0]
        self.advance_on_tap = True
        self.shade_open = self.keyboard_up = False
        self.keyboard = dumps.KEYBOARD
        self.clipboard = "copied on the phone"  # the server prints it, as the real one does
        self.faults: set[Fault] = set()
        self.calls: Counter[str] = Counter()
        self.taps: list[tuple[int, int]] = []
        self.files: dict[str, bytes] = {}
        self.server: threading.Event | None = None  # while the automation server runs: set this to end it
        self.automation_flags = 0
        self.agent: threading.Event | None = None  # the same for the agent
        self.agent_program: Sequence[str] = ()  # a command to run as the agent, in place of its imitation
        self.on_change: Callable[[], None] = lambda: None  # the agent's listener for accessibility events
        self.overlays: list[tuple[str, str, Box]] = []  # title, package and frame, for the window manager to report
        self.touch_readers: list[SimpleQueue[tuple[int, int]]] = []
        self.before_screenshot: Callable[[], None] = lambda: None
        self.app: Player | None = None  # the installed app, which takes over from the slides once it is launched
        self.installed, self.playing = True, False
        self.on_screen: Callable[[str], None] = lambda _: None
        self.system = {"accelerometer_rotation": "1"}  # the system settings, other than the font scale
        self.app_locales = ""
        self._frames = count(1)
        self._played: dict[Capture, Slide] = {}
        self._played_name = ""

    def install(self, graph: AppGraph, *, playing: bool = True) -> Player:
        self.app, self.playing = Player(graph, self.show_app), playing
        self.show_app()
        return self.app

    def show_app(self) -> None:
        """Shows the app's screen, as the settings have it."""
        if not (self.app and self.playing):
            return
        changed = {
            Setting.LARGE_FONT: self.font_scale >= LARGE_FONT_SCALE,
            Setting.DARK: self.night_mode,
            Setting.RTL: self.app_locales == "ar",
            Setting.LANDSCAPE: (self.system["accelerometer_rotation"], self.system.get("user_rotation")) == ("0", "1"),
        }
        self.app.setting = next((setting for setting, is_on in changed.items() if is_on), None)
        if (capture := self.app.capture) not in self._played:
            self._played[capture] = Slide.of(capture)
        self.show(self._played[capture])
        stopped = self.app.name == HOME and not self.app.process  # as it is for a moment in each relaunch
        if self.app.name != self._played_name and not stopped:
            self._played_name = self.app.name
            self.on_screen(self.app.name)

    def show(self, slide: int | Slide) -> None:
        """Shows any slide, or one of the walk by its number."""
        if isinstance(slide, int):
            self.index = slide % len(self.slides)
            slide = self.slides[self.index]
        self.slide = slide
        self.changed()

    def changed(self) -> None:
        """Sends the accessibility event that follows any change on the screen."""
        if Fault.NO_EVENTS not in self.faults:
            self.on_change()

    def advance(self) -> None:
        self.show(self.index + 1)

    def touch(self, x: int, y: int) -> None:
        """Puts a finger on the screen, for `getevent` to report."""
        for reader in list(self.touch_readers):
            reader.put((x, y))

    def tap(self, x: int, y: int) -> None:
        self.calls["tap"] += 1
        self.taps.append((x, y))
        if self.app and self.playing:
            self.app.tap((x, y))
        elif self.advance_on_tap:
            self.advance()

    def crash_server(self) -> None:
        """Kills uiautomator2's server, or the agent."""
        running, self.server, self.agent = (self.server, self.agent), None, None
        for ended in filter(None, running):
            ended.set()

    @property
    def serving(self) -> bool:
        return self.server is not None or Fault.OTHER_SERVER in self.faults

    @property
    def automation_held(self) -> bool:
        return self.serving or self.agent is not None or Fault.OTHER_CLIENT in self.faults

    @property
    def rotation(self) -> int:
        return dumps.rotation(self.slide.xml)

    @property
    def size(self) -> tuple[int, int]:
        """The display's size, as rotated."""
        return self.slide.size or (DEFAULT_SIZE[::-1] if self.rotation % 2 else DEFAULT_SIZE)

    @property
    def natural_size(self) -> tuple[int, int]:
        return self.size[::-1] if self.rotation % 2 else self.size

    def tree(self, automation_flags: int) -> bytes | None:
        """Returns the tree as it is at this moment, for a client that connected with these flags."""
        self.calls["dump"] += 1
        if Fault.TALKBACK in self.faults and not automation_flags & DONT_SUPPRESS:
            self.calls["talkback_silenced"] += 1
        if self.faults & {Fault.EMPTY_TREE, Fault.ASLEEP}:
            return None
        xml, frame = self.slide.xml, next(self._frames)
        if Fault.ANIMATING in self.faults:
            xml = dumps.slid(xml, 1 + frame % 40)
        if Fault.TICKING in self.faults:
            xml = dumps.with_timer(xml, frame)
        return xml

    def screenshot(self, encoding: pictures.Encoding, *, dark: bool = False) -> bytes | None:
        self.before_screenshot()
        self.calls["screenshot"] += 1
        picture = self.slide.picture
        if picture is None or Fault.FAILED_SCREENSHOT in self.faults:
            return None
        return pictures.encode(picture, encoding, secure=dark or Fault.SECURE_WINDOW in self.faults)
