"""Tells apart the copies of one nameless control that a list repeats, by the text of each one's row."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import islice, takewhile

from a11y_assist.language.words import spoken
from a11y_assist.screen import Element, Screen, Widget
from a11y_assist.screen.element import WITHHELD

_MOST_SEARCHED = 60  # elements of a row, which keeps the work linear
_LONGEST_TEXT = 60


def row_texts(screen: Screen) -> dict[Element, str]:
    """Maps each repeated nameless stop to its row's first text. Rows that all say the same are left out."""
    copies: dict[Hashable, list[Element]] = defaultdict(list)
    for element in (stop.element for stop in screen.stops if not stop.label):
        copies[element.class_name, element.depth, element.resource_id or (element.box.left, element.box.right)].append(
            element
        )
    found: dict[Element, str] = {}
    for elements in (elements for elements in copies.values() if len(elements) > 1):
        inside = Counter(ancestor for element in elements for ancestor in element.ancestors())
        texts = {element: text for element in elements if (text := _row_text(element, inside))}
        if len(set(texts.values())) > 1:
            found |= texts
    return found


def _row_text(element: Element, inside: Counter[Element]) -> str:
    """Reads the largest container that holds no other copy or, in a flat layout, the siblings level with it."""
    *_, row = element, *takewhile(lambda ancestor: inside[ancestor] == 1, element.ancestors())
    parts: Sequence[Element] = list(islice(row.walk(), _MOST_SEARCHED))
    if row is element and element.parent:
        siblings = element.parent.children[max(0, element.branch - 4) : element.branch + 5]
        parts = [it for it in siblings if it.box.top < element.box.bottom and element.box.top < it.box.bottom]
    texts = (spoken(it.text) for it in parts if it.visible and it.widget is not Widget.FIELD)
    return next((text[:_LONGEST_TEXT] for text in texts if len(text) > 1 and WITHHELD not in text), "")
