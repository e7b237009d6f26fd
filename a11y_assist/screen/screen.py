"""The snapshot that rules, narration and the model all read."""

from dataclasses import dataclass, replace
from functools import cached_property

from PIL import Image

from a11y_assist.screen.box import Box
from a11y_assist.screen.element import Element
from a11y_assist.screen.stops import Stop, find_stops
from a11y_assist.screen.visibility import Visibility
from a11y_assist.screen.widgets import Widget
from a11y_assist.screen.windows import Windows

OUT_OF_SYNC = "the screenshot seems to show another screen than the dump"
_TITLE_BAND = 0.2


@dataclass(frozen=True, eq=False)
class Screen:
    source: str
    windows: Windows
    display: Box
    image: Image.Image | None = None
    """RGB, at the scale of the bounds, with `masked` painted over."""
    dpi: int | None = None
    masked: tuple[Box, ...] = ()
    notes: tuple[str, ...] = ()
    """What the user should know of this capture, such as why it has no picture."""
    in_sync: bool | None = None
    """Whether the screenshot showed this tree; None until that is judged."""

    def judged(self, in_sync: bool) -> "Screen":
        """A picture of another screen is dropped, as its masks may have missed a password."""
        if in_sync:
            return replace(self, in_sync=True)
        note = f"{OUT_OF_SYNC.capitalize()}, so it was left out; working from the tree alone."
        return replace(self, image=None, masked=(), notes=(*self.notes, note), in_sync=False)

    @property
    def package(self) -> str:
        return self.windows.app[0].package if self.windows.app else ""

    @cached_property
    def elements(self) -> tuple[Element, ...]:
        """Every node of the app's windows, in dump order."""
        return tuple(node for window in self.windows.app for node in window.walk())

    @cached_property
    def stops(self) -> tuple[Stop, ...]:
        return find_stops(self.windows)

    @cached_property
    def visibility(self) -> Visibility:
        return Visibility(self.windows, self.display, self.image, self.masked)

    @cached_property
    def title(self) -> str:
        """The pane title, else the first plain text near the top of the app's window. Dumps hold no window title."""
        if pane := next((node.pane_title for node in self.elements if node.pane_title), ""):
            return pane
        for stop in self.stops:
            node, window = stop.element, self.windows.app[0].box
            near_top = node.box.top < window.top + _TITLE_BAND * max(window.height, window.width)
            if stop.label and near_top and node.text and node.widget is not Widget.FIELD and not node.clickable:
                return stop.label
        return ""

    def crop(self, box: Box) -> Image.Image | None:
        """The part of `box` that is on the screenshot."""
        shown = box.intersection(self.display)
        return None if self.image is None or shown.empty else self.image.crop(shown)
