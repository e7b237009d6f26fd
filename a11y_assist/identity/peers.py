"""Tells apart the elements that share a name, such as one button on many rows, and finds each in another capture."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence, Set
from functools import lru_cache
from hashlib import blake2s
from itertools import islice
from typing import NamedTuple

from a11y_assist.identity.locators import Locator, Locators
from a11y_assist.language.words import spoken
from a11y_assist.screen import Box, Element, Stop, Widget

_ROW_NODES = 30
"""How far into a row its text is sought."""
_LONGEST_LABEL = 80


class Peer(NamedTuple):
    """What a baseline remembers of an element."""

    at: tuple[int, int]
    """Its centre, in hundredths of the display."""
    row: str = ""
    """A hash of the first text in its row that is not its own."""
    label: str = ""
    """A hash of its label; empty if it has none."""
    words: str = ""
    """The label itself, unless it is likely to be a row's data."""
    errors: frozenset[str] = frozenset()
    """The rules that found an error in it, or could not judge it."""
    unseen: frozenset[str] = frozenset()
    """The rules that set it aside as it was cut or covered, which a scroll or another display can undo."""


class Sighting(NamedTuple):
    """An element of the capture in hand."""

    peer: Peer
    locator: Locator
    bounds: Box
    resource_id: str
    class_name: str
    speaks: bool
    """It has a label or a text."""
    cut: bool
    """A scroller may have cut it."""


class Counterpart(NamedTuple):
    now: Sighting
    before: Peer
    sure: bool
    """They were matched by their row, label or position, and not for being the ones left over."""


@lru_cache(maxsize=1024)
def rule_set(*rules: str) -> frozenset[str]:
    """Returns a shared set. A large baseline would else hold a million empty ones, which slow garbage collection."""
    return frozenset(rules)


def short_hash(text: str) -> str:
    return blake2s(text.encode(errors="replace"), digest_size=4).hexdigest() if text else ""


def sightings_of(
    locators: Locators, errors: Mapping[Box, Set[str]], unseen: Mapping[Box, Set[str]]
) -> Iterator[Sighting]:
    screen = locators.screen
    stops = {stop.element: stop for stop in screen.stops}
    labels: dict[str, dict[Element, str]] = defaultdict(dict)
    viewports: dict[Element | None, tuple[Box, ...]] = {}
    for element in screen.elements:
        above = viewports[element] = viewports.get(element.parent, ())
        if element.scrollable:
            viewports[element] = (*above[-2:], element.box)
        if element.visible:
            labels[locators.name(element)][element] = _label(element, stops.get(element), screen.is_page(element))
    width, height = max(1, screen.display.width), max(1, screen.display.height)
    for peers in labels.values():
        constant = len(set(peers.values())) == 1
        for element, label in peers.items():
            locator, (x, y), stop = locators.locator(element), element.box.centre, stops.get(element)
            own = bool(element.description or element.text or element.hint)
            peer = Peer(
                (100 * x // width, 100 * y // height),
                short_hash(_row_text(element, locators.row(element))),
                short_hash(label),
                label[:_LONGEST_LABEL] if not locator.scrolls or (constant and own) else "",
                rule_set(*errors.get(element.box, ())),
                rule_set(*unseen.get(element.box, ())),
            )
            speaks = bool(label or (stop.label if stop else spoken(element.text)))
            at_edge = any(_meets_end(element.box, viewport) for viewport in viewports.get(element.parent, ()))
            cut = at_edge or element.box.empty or any(screen.visibility.cut(element))
            yield Sighting(peer, locator, element.box, element.resource_id, element.class_name, speaks, cut)


def _meets_end(box: Box, viewport: Box) -> bool:
    return box.top <= viewport.top or box.bottom >= viewport.bottom


def _label(element: Element, stop: Stop | None, is_page: bool) -> str:
    """Returns a control's name. Plain text, and what a field or a list holds, is data."""
    if element.widget is Widget.FIELD:
        return spoken(element.hint or element.description)
    is_control = (element.actionable or element.checkable) and not is_page
    return (stop.label if stop and is_control else None) or spoken(element.description)


def _row_text(element: Element, row: Element | None) -> str:
    if row is None or row is element:
        return ""
    texts = (other for other in islice(row.walk(), _ROW_NODES) if other.text and other is not element)
    return next((it.text for it in texts if it.widget is not Widget.FIELD and element not in it.ancestors()), "")


_Key = Callable[[Peer], Hashable]
# From the surest evidence to the weakest. A false key matches nothing.
_BY_WORDS: tuple[_Key, ...] = (
    lambda peer: (peer.row, peer.label, peer.at),
    lambda peer: peer.row and (peer.row, peer.label),
    lambda peer: peer.row,
    lambda peer: peer.label,
)
_BY_PLACE: tuple[tuple[_Key, bool], ...] = (
    (lambda peer: (bool(peer.label), peer.at), True),
    (lambda peer: not peer.label, False),
    (lambda peer: peer.at, True),
    (lambda peer: bool(peer.label), False),
    (lambda _: True, False),
)


def counterparts(now: Sequence[Sighting], before: Sequence[Peer]) -> list[Counterpart]:
    """Pairs the elements of one name with those that had it before. One that has scrolled into view has no pair."""
    if len(now) == len(before) == 1 and not now[0].locator.scrolls:
        return [Counterpart(now[0], before[0], True)]
    waiting, free = dict(enumerate(now)), dict(enumerate(before))
    pairs: list[Counterpart] = []

    def match(key: _Key, sure: bool) -> None:
        candidates: dict[Hashable, deque[int]] = defaultdict(deque)
        for index, peer in free.items():
            candidates[key(peer)].append(index)
        for index, sighting in list(waiting.items()):
            if (value := key(sighting.peer)) and candidates[value]:
                pairs.append(Counterpart(waiting.pop(index), free.pop(candidates[value].popleft()), sure))

    for key in _BY_WORDS:
        match(key, True)
    if any(pair.before.row and pair.before.row == pair.now.peer.row for pair in pairs):
        # The list shows the same data as before, so a row that is not recognised is another row.
        waiting = {index: sighting for index, sighting in waiting.items() if not sighting.peer.row}
    for key, sure in _BY_PLACE:
        match(key, sure)
    return pairs
