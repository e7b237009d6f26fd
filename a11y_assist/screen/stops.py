"""A screen's stops, in order, each with its name and speech."""

from dataclasses import dataclass

from a11y_assist.screen.box import Box
from a11y_assist.screen.element import Element
from a11y_assist.screen.focus import Focus
from a11y_assist.screen.names import name_of
from a11y_assist.screen.order import reading_order
from a11y_assist.screen.speech import Utterance, utterance
from a11y_assist.screen.widgets import COLLECTIONS, Widget
from a11y_assist.screen.windows import Windows


@dataclass(frozen=True, slots=True, eq=False)
class Stop:
    element: Element
    label: str | None
    """Only ever what the app gives."""
    utterance: Utterance

    @property
    def box(self) -> Box:
        return self.element.box


def find_stops(windows: Windows) -> tuple[Stop, ...]:
    stops = []
    for window in windows.app:
        focus = Focus(window)
        previous = None
        for node in reading_order(window, focus.stops):
            item = _list_item(node)
            speech = utterance(node, focus.candidates, bool(windows.keyboards), _position(item, previous))
            stops.append(Stop(node, name_of(node), speech))
            previous = item
    return tuple(stops)


def _list_item(node: Element) -> Element | None:
    while node.parent and node.parent.widget not in COLLECTIONS:
        node = node.parent
    return node if node.parent else None


def _position(item: Element | None, previous: Element | None) -> list[str]:
    collection, last_collection = item and item.parent, previous and previous.parent
    if not (item and collection):
        return [f"Out of {_noun(last_collection)}"] if last_collection else []
    # A dump holds only the rows on screen, so a list that scrolls has no known count.
    count = 0 if collection.scrollable else len(collection.children)
    parts = [f"{item.branch + 1} of {count}"] if count and item is not previous else []
    if collection is not last_collection:
        parts.append(f"In {_noun(collection)}")
        if count:
            parts.append(f"{count} items" if count > 1 else "1 item")
    return parts


def _noun(collection: Element) -> str:
    return "grid" if collection.widget is Widget.GRID else "list"
