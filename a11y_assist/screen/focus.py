"""Which nodes a screen reader stops on, after Google's Accessibility Test Framework and TalkBack."""

from a11y_assist.screen.element import Element
from a11y_assist.screen.widgets import RANGES, SCROLLERS, TEXT_VIEWS, Widget

_ALWAYS_IMPORTANT = TEXT_VIEWS | RANGES | {Widget.LIST, Widget.GRID, Widget.SPINNER, Widget.WEB}


def has_text(node: Element) -> bool:
    return bool(node.text or node.description or node.hint or node.text_withheld)


def is_important(node: Element) -> bool:
    """Only Appium reports importance; elsewhere it is inferred, as Android does for `auto`."""
    if node.important is not None:
        return node.important
    return (
        node.actionable
        or has_text(node)
        or node.checkable
        or node.scrollable
        or node.widget in _ALWAYS_IMPORTANT
        or node.parent is None
    )


class Focus:
    """The stops of one window, and its candidates: the nodes that speak for themselves, not through a parent."""

    def __init__(self, window: Element) -> None:
        self.candidates: set[Element] = set()
        self.stops: set[Element] = set()
        self._window = window
        self._survey(window, in_scroller=False)
        self._add_loose_text(window)

    def _survey(self, node: Element, in_scroller: bool) -> tuple[bool, bool, bool]:
        """Whether the subtree speaks for its parent, holds an important node, and holds a candidate."""
        if not node.visible:
            return False, False, False
        important = is_important(node)
        scrolls = (node.scrollable or node.widget in SCROLLERS) and node.widget is not Widget.SPINNER
        speaking = important and (has_text(node) or node.checkable)
        important_below = candidate_below = False
        for child in node.children:
            speaks, holds_important, holds_candidate = self._survey(child, scrolls if important else in_scroller)
            speaking |= speaks
            important_below |= holds_important
            candidate_below |= holds_candidate
        candidate = important and (node.actionable or (speaking and in_scroller))
        if candidate:
            self.candidates.add(node)
            # The last case is how Compose builds an icon button: a click around silent children.
            if speaking or not important_below or (node.clickable and not candidate_below):
                self._add(node)
        return speaking and not candidate, important or important_below, candidate or candidate_below

    def _add_loose_text(self, node: Element) -> None:
        if not node.visible or node in self.candidates:
            return
        if (has_text(node) or node.checkable or node.range_value) and is_important(node):
            self._add(node)
        for child in node.children:
            self._add_loose_text(child)

    def _add(self, node: Element) -> None:
        backdrop = bool(node.children) and not node.actionable and node.box == self._window.box
        if not node.box.empty and not (backdrop and node not in self.candidates):
            self.stops.add(node)
