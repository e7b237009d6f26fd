"""A baseline's entries, and how a capture's findings are paired with them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from operator import attrgetter

from a11y_assist.identity.icon_hash import icons_match
from a11y_assist.identity.locators import Locator
from a11y_assist.results import Coverage

# In hundredths of the window: room for rounding on another display.
_SAME_POSITION = 2
_MOST_COMPARISONS = 40_000  # past 200 id-less peers, only their numbers are compared


@dataclass(frozen=True, slots=True)
class Entry:
    rule: str
    locator: Locator

    def filed(self) -> "Entry":
        """Returns the entry as it is stored, without the number of its row."""
        return Entry(self.rule, replace(self.locator, row=min(1, self.locator.row)))

    def could_be_seen(self, coverage: Coverage) -> bool:
        """Tells whether an audit that did not report it shows that it is gone."""
        element = self.locator.element
        if (self.rule, "") in coverage.unchecked or (self.rule, element) in coverage.unchecked:
            return False
        return element in coverage.elements or not self.locator.scrolls


def pair(found: Iterable[Entry], known: Iterable[Entry], *, same_title: bool = True) -> dict[Entry, Entry]:
    """Maps each found entry to the known one that answers for it. A known entry answers for one element a row.

    Under another title it may be another screen, so an id-less element needs more in common than its number.
    """
    by_name: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in sorted(known, key=_entry_order):  # the same pairs before and after saving
        by_name[entry.rule, entry.locator.element].append(entry)
    by_row: dict[tuple[str, str, int], list[Entry]] = defaultdict(list)
    for entry in sorted(set(found), key=_entry_order):
        by_row[entry.rule, entry.locator.element, entry.locator.row].append(entry)
    return {
        new: old
        for (rule, name, _), entries in by_row.items()
        for new, old in _pair_peers(entries, by_name[rule, name], same_title)
    }


def _entry_order(entry: Entry) -> tuple[object, ...]:
    locator = entry.locator
    return entry.rule, locator.element, locator.row, locator.slot, locator.at or (), locator.icon_hash, locator.scrolls


def _pair_peers(found: list[Entry], known: list[Entry], same_title: bool) -> Iterator[tuple[Entry, Entry]]:
    if not known:
        return
    if found[0].locator.at is None:  # an id names it, however often its layout is inflated
        yield from ((entry, known[0]) for entry in found)
        return
    waiting, free = dict.fromkeys(found), dict.fromkeys(known)
    for key, alike in _PASSES:
        if key is _anywhere and len(waiting) * len(free) > _MOST_COMPARISONS:
            continue
        if key is _SLOT and not (same_title or found[0].locator.scrolls):
            continue
        candidates = defaultdict(list)
        for entry in free:
            candidates[key(entry.locator)].append(entry)
        for new in list(waiting):
            peers = candidates[key(new.locator)]
            if (at := next((at for at, old in enumerate(peers) if alike(new.locator, old.locator)), None)) is not None:
                old = peers.pop(at)
                del waiting[new], free[old]
                yield new, old
    # A Compose list shows itself as a list only while it has more rows than fit.
    if listed := next((old for old in known if old.locator.row), None):
        yield from ((new, listed) for new in waiting if not new.locator.scrolls)


def _unchanged(new: Locator, old: Locator) -> bool:
    return _same_position(new, old) and (new.icon_hash == old.icon_hash or _same_icon(new, old))


def _same_icon(new: Locator, old: Locator) -> bool:
    return icons_match(new.icon_hash, old.icon_hash)


def _same_position(new: Locator, old: Locator) -> bool:
    if not (new.at and old.at):
        return False
    return abs(new.at[0] - old.at[0]) <= _SAME_POSITION and abs(new.at[1] - old.at[1]) <= _SAME_POSITION


def _shifted_by_scrolling(new: Locator, old: Locator) -> bool:
    """Tells whether scrolling may have renumbered the element, as a dump leaves out what has scrolled away."""
    return (new.scrolls or old.scrolls) and not (new.icon_hash and old.icon_hash)


def _anywhere(_locator: Locator) -> None:
    return None


def _always(_new: Locator, _old: Locator) -> bool:
    return True


_SLOT = attrgetter("slot")
# From the surest evidence to the weakest: what has to be equal, and what has to be alike.
_PASSES: tuple[tuple[Callable[[Locator], Hashable], Callable[[Locator, Locator], bool]], ...] = (
    (attrgetter("slot", "at", "icon_hash"), _always),
    (_anywhere, _unchanged),
    (_anywhere, _same_icon),
    (_anywhere, _same_position),
    (_SLOT, _always),
    (_anywhere, _shifted_by_scrolling),
)
