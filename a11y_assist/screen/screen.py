"""The snapshot that rules, narration and the model all read."""

from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from PIL import Image

from a11y_assist.language.detection import ENGLISH, detect_language, language_of_locale
from a11y_assist.screen.box import Box
from a11y_assist.screen.clipping import Clip
from a11y_assist.screen.element import SCROLLERS, Element, Widget
from a11y_assist.screen.speech import Stop, find_stops
from a11y_assist.screen.state import DeviceState, Direction, layout_direction
from a11y_assist.screen.tab_walk import TabWalk
from a11y_assist.screen.title import TITLE_BAND, announced_title
from a11y_assist.screen.visibility import Visibility
from a11y_assist.screen.windows import Windows

OUT_OF_SYNC = "the screenshot seems to show another screen than the dump"
# Set by judgement: the share of the display from which a view is a page.
_PAGE_SHARE = 0.3


class LostPicture(NamedTuple):
    """Why a screen has no screenshot, though one was meant to be taken."""

    reason: str
    """The start of a sentence, for people."""
    avoidable: bool = True
    """False where capturing again may give none either, as of a secure window."""


@dataclass(frozen=True, eq=False)
class Screen:
    source: str
    windows: Windows
    display: Box
    image: Image.Image | None = None
    """RGB, at the scale of the bounds, with `masked` painted over."""
    state: DeviceState = field(default_factory=DeviceState)
    masked: tuple[Box, ...] = ()
    notes: tuple[str, ...] = ()
    """What the user should know of this capture, such as why it has no picture."""
    cut_short: str = ""
    """A sentence on what part of the screen the dump lacks, if it is known to lack one."""
    lost_picture: LostPicture | None = None
    in_sync: bool | None = None
    """Whether the screenshot showed this tree; None until that is judged."""
    clip: Clip = field(default_factory=Clip)
    usual: "Screen | None" = None
    """With `tab_walk`, only under `explore --also`: this screen as it was under the device's own settings."""
    tab_walk: TabWalk | None = None

    def judged(self, in_sync: bool) -> "Screen":
        """Records whether the screenshot is in sync. One that is not is dropped: its masks may miss a password."""
        if in_sync:
            judged = copy(self)  # unlike `replace`, this keeps what has been worked out already
            object.__setattr__(judged, "in_sync", True)
            return judged
        note = f"{OUT_OF_SYNC.capitalize()}, so it was left out; working from the tree alone."
        return replace(self, image=None, masked=(), notes=(*self.notes, note), in_sync=False)

    def lacking(self, loss: str) -> "Screen":
        """Records a sentence on what the dump lacks, if there is one."""
        return replace(self, cut_short=loss, notes=(*self.notes, loss)) if loss else self

    @property
    def package(self) -> str:
        return self.windows.app[0].package if self.windows.app else ""

    @property
    def dpi(self) -> int | None:
        return self.state.dpi

    @cached_property
    def rtl(self) -> bool:
        """Whether the app's layout runs from right to left."""
        return layout_direction(self.elements, self.state.direction) is Direction.RTL

    @cached_property
    def language(self) -> str | None:
        """The ISO 639 code of the screen's text, or else of the device's locale. Apps need not follow the locale."""
        detected = detect_language(" ".join(stop.label[:200] for stop in self.stops[:200] if stop.label))
        return detected or (language_of_locale(self.state.locale) if self.state.locale else None)

    @property
    def may_be_english(self) -> bool:
        return self.language in (None, ENGLISH)

    @cached_property
    def elements(self) -> tuple[Element, ...]:
        """Every node of the app's windows, in dump order."""
        return tuple(element for window in self.windows.app for element in window.walk())

    @cached_property
    def stops(self) -> tuple[Stop, ...]:
        return find_stops(self.windows, rtl=self.rtl)

    @cached_property
    def visibility(self) -> Visibility:
        return Visibility(self.windows, self.display, self.image, self.masked, self.clip)

    @cached_property
    def announced_title(self) -> str:
        """What to call the screen for people. It may be a list's first row, so it does not identify the screen."""
        return announced_title(self.windows.app, self.stops)

    @cached_property
    def title(self) -> str:
        """The pane title, else the first plain text near the top. Baselines store it, to know the screen again."""
        if pane := next((element.pane_title for element in self.elements if element.pane_title), ""):
            return pane
        for stop in self.stops:
            element, window = stop.element, self.windows.app[0].box
            near_top = element.box.top < window.top + TITLE_BAND * max(window.height, window.width)
            if (
                stop.label
                and near_top
                and element.text
                and element.widget is not Widget.FIELD
                and not element.clickable
            ):
                return stop.label
        return ""

    def is_page(self, element: Element) -> bool:
        """Tells a page or a list, which is often made clickable only to keep touches from what is behind it."""
        scrolls = element.scrollable or element.widget in SCROLLERS or element.widget is Widget.WEB
        return scrolls or element.box.area > _PAGE_SHARE * self.display.area

    def from_start(self, box: Box) -> Box:
        """Mirrors a box on a right-to-left screen, so that `left` is always the side where reading starts."""
        return box.mirrored(self.display.right) if self.rtl else box

    def crop(self, box: Box) -> Image.Image | None:
        """Returns the part of `box` that is on the screenshot."""
        shown = box.intersection(self.display)
        return None if self.image is None or shown.empty else self.image.crop(shown)
