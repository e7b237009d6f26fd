"""Lists what can be done on a screen, under names that hold when the screen is seen again."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from a11y_assist.adb.driver import Point
from a11y_assist.config import Fill
from a11y_assist.find.tap import aim_at
from a11y_assist.identity.locators import Locators
from a11y_assist.identity.screens import Signature
from a11y_assist.language.words import spoken, without_counters
from a11y_assist.screen import Box, Element, Screen, Widget
from a11y_assist.screen.element import COLLECTIONS

_LONGEST_LABEL = 60
_MOST_PARTS = 60


class Kind(Enum):
    TAP = auto()
    FILL = auto()
    SCROLL = auto()
    BACK = auto()
    LAUNCH = auto()


class Action(NamedTuple):
    kind: Kind
    name: str = ""
    """The name that `Locators` gives its element."""
    label: str = ""
    nth: int = 0
    """Its number among those with the same name and label."""


BACK, LAUNCH = Action(Kind.BACK), Action(Kind.LAUNCH)


class View:
    """A screen as the crawler sees it. It reads the tree alone, so it is the same with or without a screenshot."""

    def __init__(self, screen: Screen, fills: Sequence[Fill] = ()) -> None:
        self.screen, self.fills = screen, fills
        self.locators = Locators(screen)
        self.signature = Signature.of(self.locators)
        self.title = without_counters(self.signature.title)
        self.layout = self.signature.frame, self.signature.content
        self.targets: dict[Action, Element] = {}
        seen: Counter[Action] = Counter()
        for kind, element in self._controls():
            label = without_counters(label_of(element))[:_LONGEST_LABEL] if kind is not Kind.SCROLL else ""
            action = Action(kind, self.locators.name(element), label)
            self.targets[action._replace(nth=seen[action])] = element
            seen[action] += 1

    @cached_property
    def key(self) -> Hashable:
        """Tells the states of a screen apart: those that offer other actions, or whose fields have been filled."""
        filled = [
            (element.text_withheld, element.shows_secret, element.secret_length)
            for action, element in self.targets.items()
            if action.kind is Kind.FILL
        ]
        # A page of plain text offers the same actions wherever it is scrolled to.
        texts = (it.text for it in self.screen.elements if it.text and self.locators.locator(it).scrolls)
        scrolled = next(texts, "") if any(action.kind is Kind.SCROLL for action in self.targets) else ""
        return self.layout, self.title, tuple(self.targets), tuple(filled), without_counters(scrolled)[:_LONGEST_LABEL]

    def fill_for(self, field: Element) -> Fill | None:
        return next((fill for fill in self.fills if fill.is_for(field)), None)

    def tap_point(self, element: Element) -> Point | None:
        """Returns a point where a tap reaches this element and no other, if there is one."""
        if not _is_plain_row(element):
            return aim_at(self.screen, element).point
        x, y = element.box.centre
        touched = Box(x, y, x + 1, y + 1)
        taken = any(it.tappable and it.box.contains(touched) for it in self.screen.elements)
        return (x, y) if not taken and self.screen.visibility.shows(element, touched) else None

    def swipe_points(self, scroller: Element) -> tuple[Point, Point]:
        """Stays clear of the edges, where Android's own gestures begin."""
        box = scroller.box.intersection(self.screen.display)
        x, y = box.centre
        if not _scrolls_across(scroller):
            return (x, box.top + box.height * 3 // 4), (x, box.top + box.height // 5)
        start, end = (box.left + box.width * 4 // 5, y), (box.left + box.width // 5, y)
        return (end, start) if self.screen.rtl else (start, end)

    def _controls(self) -> Iterator[tuple[Kind, Element]]:
        for element in self.screen.elements:
            takes_taps = is_control(element) or _is_plain_row(element)
            usable = (takes_taps or element.scrollable) and element.enabled and element.visible
            if not usable or self.screen.visibility.hidden(element):
                continue
            if element.scrollable and self._may_scroll(element):
                yield Kind.SCROLL, element
            if element.widget is Widget.FIELD and self.fill_for(element):
                yield Kind.FILL, element
            elif takes_taps:
                yield Kind.TAP, element

    def _may_scroll(self, scroller: Element) -> bool:
        """A swipe across a list may delete a row, and one on a slider or a picker sets a value."""
        if scroller.widget in (Widget.SLIDER, Widget.SPINNER, Widget.FIELD) or "Picker" in scroller.class_name:
            return False
        x, y = self.swipe_points(scroller)[0]
        under = [it for it in scroller.walk() if it is not scroller and it.box.contains(Box(x, y, x + 1, y + 1))]
        if _scrolls_across(scroller):
            return not any(it.widget in (*COLLECTIONS, Widget.SLIDER) or it.scrollable for it in under)
        return not any("Picker" in it.class_name for it in under)


def is_control(element: Element) -> bool:
    """Tells what takes taps. A tap on a list is one on a row, and older releases flag only the list as clickable."""
    parent = element.parent
    in_clickable_list = bool(parent and parent.clickable and parent.widget in COLLECTIONS)
    return (element.clickable or in_clickable_list) and element.widget not in COLLECTIONS


def _is_plain_row(element: Element) -> bool:
    """Tells a row that says it takes no taps. Many do all the same, through a touch listener on their RecyclerView."""
    parent = element.parent
    if not parent or parent.widget is not Widget.RECYCLER or parent.clickable or len(parent.children) < 2:
        return False
    peers = (element, parent.children[0], parent.children[-1])
    return not any(it.clickable for row in peers for it in row.walk()) and bool(label_of(element))


def parts_of(control: Element) -> list[Element]:
    """Returns a control and what it shows, without the other controls inside it."""
    parts: list[Element] = []
    pending = [control]
    while pending and len(parts) < _MOST_PARTS:
        parts.append(element := pending.pop())
        pending += (child for child in reversed(element.children) if not child.clickable)
    return parts


def label_of(control: Element) -> str:
    """Returns a control's first words. What a field holds is no label."""
    if control.widget is Widget.FIELD:
        return spoken(control.hint or control.description)
    return next(filter(None, (spoken(part.text or part.description) for part in parts_of(control))), "")


def _scrolls_across(scroller: Element) -> bool:
    if scroller.widget is Widget.PAGER or scroller.class_name.endswith(("HorizontalScrollView", "Gallery")):
        return True
    rows = [child.box for child in scroller.children if not child.box.empty]
    return len(rows) > 1 and len({box.top for box in rows}) == 1 and rows[0].height > scroller.box.height / 2
