"""Words a stop's place in a list or grid, as TalkBack's `CollectionStateFeedbackUtils` does."""

from typing import NamedTuple

from a11y_assist.screen.element import COLLECTIONS, Element, Widget


class Place(NamedTuple):
    collection: Element
    item: Element


def place_of(element: Element) -> Place | None:
    """Returns the nearest collection around an element, and the item of it that holds the element."""
    item = None
    while parent := element.parent:
        if not item and element.item_row is not None:
            item = element
        if parent.collection_rows is not None:
            # TalkBack does not announce a collection of one item.
            if parent.collection_rows * (parent.collection_columns or 1) != 1 or parent.collection_rows < 0:
                return Place(parent, item or element)
            item = None
        elif parent.widget in COLLECTIONS:
            return Place(parent, element)
        element = parent
    return None


def position(place: Place | None, previous: Place | None) -> list[str]:
    """Returns what is said on moving from one stop's place to the next's."""
    if not place:
        return [f"Out of {'grid' if _is_grid(previous.collection) else 'list'}"] if previous else []
    last = previous.item if previous and previous.collection is place.collection else None
    return _in_grid(place, last) if _is_grid(place.collection) else _in_list(place, last, "In list")


def _is_grid(collection: Element) -> bool:
    return collection.widget is Widget.GRID or min(_counts(collection)) > 1


def _counts(collection: Element) -> tuple[int, int]:
    """Returns the rows and columns, each -1 if it is unknown."""
    rows, columns = collection.collection_rows, collection.collection_columns
    return -1 if rows is None else rows, -1 if columns is None else columns


def _in_list(place: Place, last: Element | None, entry: str) -> list[str]:
    collection, item = place
    rows, columns = _counts(collection)
    index: int | None
    if max(rows, columns) >= 0:
        count = max(rows, columns) if min(rows, columns) >= 0 else 0
        index = item.item_column if columns > 1 else item.item_row
    else:  # the dump holds only the rows on screen, so a list that scrolls has no known count
        count, index = 0 if collection.scrollable else len(collection.children), item.branch
    parts = [f"{index + 1} of {count}"] if count and index is not None and index >= 0 and item is not last else []
    if not last:
        parts += [entry, _counted(count, "item")] if count else [entry]
    return parts


def _in_grid(place: Place, last: Element | None) -> list[str]:
    collection, item = place
    rows, columns = _counts(collection)
    if max(rows, columns) < 0:
        return _in_list(place, last, "In grid")
    indices = ("Row", item.item_row, last and last.item_row), ("Column", item.item_column, last and last.item_column)
    parts = [
        f"{axis} {index + 1}" for axis, index, was in indices if index not in (None, -1, was) and index is not None
    ]
    if not last:
        parts += [
            "In grid",
            *(_counted(count, noun) for count, noun in ((rows, "row"), (columns, "column")) if count >= 0),
        ]
    return parts


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
