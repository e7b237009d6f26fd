"""Works out where a screen reader stops, after TalkBack and the Accessibility Test Framework."""

from itertools import islice

from a11y_assist.screen.element import COLLECTIONS, RANGES, SCROLLERS, TEXT_VIEWS, Element, Widget

_ALWAYS_IMPORTANT = TEXT_VIEWS | RANGES | {Widget.LIST, Widget.GRID, Widget.SPINNER, Widget.WEB}
_LEAVE_ROWS_ALONE = ("Gallery", "AdapterView")
_PREFERENCE_IDS = {"android:id/title", "android:id/summary", "android:id/widget_frame"}
_ROW_NODES = 24


def has_text(element: Element) -> bool:
    return bool(element.text or element.description or element.hint or element.text_withheld)


def _has_something_to_say(element: Element) -> bool:
    """Tells whether a node speaks by itself. TalkBack leaves a collection's own text for when it enters it."""
    return (
        (has_text(element) and element.collection_rows is None) or element.checkable or bool(element.state_description)
    )


def is_important(element: Element) -> bool:
    """Tells whether an element is important for accessibility: as reported, or as Android infers for `auto`."""
    if element.important is not None:
        return element.important
    return (
        element.actionable
        or has_text(element)
        or element.checkable
        or element.scrollable
        or element.widget in _ALWAYS_IMPORTANT
        or element.parent is None
        or bool(element.state_description)
        or (is_list_row(element) and _holds_setting(element))
    )


def is_list_row(element: Element) -> bool:
    """Tells a view that its list marks as important, so that TalkBack reads it as one stop even if it has no action.

    `AbsListView.obtainView` marks every row, and so does RecyclerView while a screen reader is on. That includes
    each kind of preference. A web page's list only borrows the class name.
    """
    parent = element.parent
    if not parent or parent.widget not in COLLECTIONS or parent.class_name.endswith(_LEAVE_ROWS_ALONE):
        return False
    return not parent.in_web


def _holds_setting(row: Element) -> bool:
    """Tells a preference, or a like row around a toggle that has no action of its own.

    Split into parts, it would show a nameless toggle that no user meets. Other rows with no action follow ATF, which
    splits them where the dump does not say what is important.
    """
    inner = islice(row.walk(), _ROW_NODES)
    return any((it.checkable and not it.actionable) or it.resource_id in _PREFERENCE_IDS for it in inner)


class Focus:
    """The stops of one window, and its candidates: the nodes that speak for themselves, not through a parent."""

    def __init__(self, window: Element) -> None:
        self.candidates: set[Element] = set()
        self.stops: set[Element] = set()
        self._window = window
        self._scan(window, in_scroller=False)
        self._add_loose_text(window)

    def _scan(self, element: Element, in_scroller: bool) -> tuple[bool, bool, bool]:
        """Tells whether the subtree speaks for its parent, holds an important node, and holds a candidate."""
        if not element.visible:
            return False, False, False
        important = is_important(element)
        scrolls = element.scrollable or element.widget in SCROLLERS or element.collection_rows is not None
        scrolls = scrolls and element.widget is not Widget.SPINNER
        speaking = important and _has_something_to_say(element)
        important_below = candidate_below = False
        for child in element.children:
            speaks, holds_important, holds_candidate = self._scan(child, scrolls if important else in_scroller)
            speaking |= speaks
            important_below |= holds_important
            candidate_below |= holds_candidate
        candidate = important and (element.actionable or (speaking and in_scroller))
        if candidate:
            self.candidates.add(element)
            # The last case is how Compose builds an icon button: a click around silent children.
            if speaking or not important_below or (element.clickable and not candidate_below):
                self._add(element)
        return speaking and not candidate, important or important_below, candidate or candidate_below

    def _add_loose_text(self, element: Element) -> None:
        if not element.visible or element in self.candidates:
            return
        if (_has_something_to_say(element) or element.range_value) and is_important(element):
            self._add(element)
        for child in element.children:
            self._add_loose_text(child)

    def _add(self, element: Element) -> None:
        backdrop = bool(element.children) and not element.actionable and element.box == self._window.box
        if not element.box.empty and not (backdrop and element not in self.candidates):
            self.stops.add(element)
