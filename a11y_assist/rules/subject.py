"""The screen under audit, with what several rules need to know of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from a11y_assist.rules.english import seems_english
from a11y_assist.screen import Element, Screen, Stop, Widget
from a11y_assist.screen.names import own_text
from a11y_assist.screen.screenshot import colour_range
from a11y_assist.screen.widgets import IMAGES, SCROLLERS
from a11y_assist.screen.words import spoken
from a11y_assist.understanding import NoAnswer, Understanding

if TYPE_CHECKING:
    from a11y_assist.model.inspector import Inspector

_WIDEST_PHONE_DP = 600
_WIDEST_TABLET_DP = 1000
_PHONE_ASPECT = 1.75
_LOWEST_DPI = 120
_FLAT = 10
_PAGE_SHARE = 0.3


def shown_text(node: Element) -> str:
    """The words that a node draws. On the web, an image's text is its description."""
    if node.widget in IMAGES or node.widget is Widget.WEB or not (node.text or node.hint):
        return ""
    words = own_text(node) or (spoken(node.hint) if node.widget is Widget.FIELD else "")
    return words if any(map(str.isalnum, words)) else ""


@dataclass(frozen=True, eq=False)
class Subject:
    screen: Screen
    understanding: Understanding

    @property
    def inspector(self) -> "Inspector":
        if self.understanding.inspector is None:
            raise NoAnswer("the model was not run")
        return self.understanding.inspector

    @cached_property
    def elements(self) -> list[Element]:
        """The app's nodes that have a place on the screen, parents first."""
        return [node for node in self.screen.elements if node.visible and not node.box.empty]

    @cached_property
    def stop_at(self) -> dict[Element, Stop]:
        return {stop.element: stop for stop in self.screen.stops}

    @cached_property
    def stop_around(self) -> dict[Element | None, Stop]:
        """For each node, the nearest stop at or above it."""
        around: dict[Element | None, Stop] = {}
        for node in self.screen.elements:
            if stop := self.stop_at.get(node) or around.get(node.parent):
                around[node] = stop
        return around

    @cached_property
    def disabled(self) -> set[Element | None]:
        """Disabled nodes, and everything in them."""
        disabled: set[Element | None] = set()
        for node in self.screen.elements:
            if not node.enabled or node.parent in disabled:
                disabled.add(node)
        return disabled

    @cached_property
    def showing_text(self) -> set[Element]:
        """Nodes with words to read in or below them."""
        showing: set[Element] = set()
        for node in reversed(self.elements):
            if node in showing or shown_text(node):
                showing.update((node, node.parent or node))
        return showing

    @cached_property
    def in_english(self) -> bool:
        return seems_english(" ".join(stop.label[:200] for stop in self.screen.stops[:200] if stop.label))

    @cached_property
    def dpi(self) -> float:
        """The density or, where it is unknown, the lowest plausible one: the one that makes things largest."""
        if self.screen.dpi:
            return self.screen.dpi
        short, long = sorted((self.screen.display.width, self.screen.display.height))
        widest = _WIDEST_PHONE_DP if long >= _PHONE_ASPECT * short else _WIDEST_TABLET_DP
        return max(_LOWEST_DPI, 160 * short / widest)

    def dp(self, pixels: int) -> int:
        return int(pixels * 160 / self.dpi + 0.5)

    def is_page(self, node: Element) -> bool:
        """A page or a list, which is often made clickable only to keep touches from what is behind it."""
        scrolls = node.scrollable or node.widget in SCROLLERS or node.widget is Widget.WEB
        return scrolls or node.box.area > _PAGE_SHARE * self.screen.display.area

    def is_blank(self, node: Element) -> bool:
        """Whether the screenshot shows that nothing is drawn there."""
        image, box = self.screen.image, node.box.intersection(self.screen.display)
        if image is None or box.empty or self.screen.visibility.obscured(node):
            return False
        return colour_range(image, box) <= _FLAT
