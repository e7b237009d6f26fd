"""A baseline's screens and faults, and how a capture's findings are paired with them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from operator import attrgetter

from a11y_assist.gate.appearance import looks_alike
from a11y_assist.identity import Coverage, Layout, Spot

_SAME_POSITION = 2
_MOST_COMPARISONS = 40_000  # past 200 id-less peers, only their numbers are compared


@dataclass(frozen=True, slots=True)
class Fault:
    rule: str
    spot: Spot

    def filed(self) -> "Fault":
        """As it is kept: which row it was in does not matter."""
        return Fault(self.rule, replace(self.spot, row=min(1, self.spot.row)))

    def could_be_seen(self, coverage: Coverage) -> bool:
        """Whether an audit that did not report it shows that it is gone."""
        element = self.spot.element
        if (self.rule, "") in coverage.unchecked or (self.rule, element) in coverage.unchecked:
            return False
        return element in coverage.elements or not self.spot.scrolls


@dataclass(eq=False)
class KnownScreen:
    package: str
    layout: Layout
    faults: list[Fault] = field(default_factory=list)


def pair(found: Iterable[Fault], known: Iterable[Fault]) -> dict[Fault, Fault]:
    """The known fault for each found one that has one. A known fault answers for one element in each row."""
    by_name: dict[tuple[str, str], list[Fault]] = defaultdict(list)
    for fault in sorted(known, key=_order):  # the same pairs before and after saving
        by_name[fault.rule, fault.spot.element].append(fault)
    by_row: dict[tuple[str, str, int], list[Fault]] = defaultdict(list)
    for fault in sorted(set(found), key=_order):
        by_row[fault.rule, fault.spot.element, fault.spot.row].append(fault)
    return {
        new: old for (rule, name, _), faults in by_row.items() for new, old in _pair_peers(faults, by_name[rule, name])
    }


def _order(fault: Fault) -> tuple[object, ...]:
    spot = fault.spot
    return fault.rule, spot.element, spot.row, spot.slot, spot.at or (), spot.look, spot.scrolls


def _pair_peers(found: list[Fault], known: list[Fault]) -> Iterator[tuple[Fault, Fault]]:
    if not known:
        return
    if found[0].spot.at is None:  # an id names it, however often its layout is inflated
        yield from ((fault, known[0]) for fault in found)
        return
    waiting, free = dict.fromkeys(found), dict.fromkeys(known)
    for key, alike in _PASSES:
        if key is _anywhere and len(waiting) * len(free) > _MOST_COMPARISONS:
            continue
        candidates = defaultdict(list)
        for fault in free:
            candidates[key(fault.spot)].append(fault)
        for new in list(waiting):
            peers = candidates[key(new.spot)]
            if (at := next((at for at, old in enumerate(peers) if alike(new.spot, old.spot)), None)) is not None:
                old = peers.pop(at)
                del waiting[new], free[old]
                yield new, old
    # A Compose list shows itself as a list only while it has more rows than fit.
    if listed := next((old for old in known if old.spot.row), None):
        yield from ((new, listed) for new in waiting if not new.spot.scrolls)


def _unchanged(new: Spot, old: Spot) -> bool:
    return _same_position(new, old) and (new.look == old.look or _same_look(new, old))


def _same_look(new: Spot, old: Spot) -> bool:
    return looks_alike(new.look, old.look)


def _same_position(new: Spot, old: Spot) -> bool:
    if not (new.at and old.at):
        return False
    return abs(new.at[0] - old.at[0]) <= _SAME_POSITION and abs(new.at[1] - old.at[1]) <= _SAME_POSITION


def _shifted_by_scrolling(new: Spot, old: Spot) -> bool:
    """A dump leaves out what has scrolled away, which renumbers the rest."""
    return (new.scrolls or old.scrolls) and not (new.look and old.look)


def _anywhere(_spot: Spot) -> None:
    return None


def _always(_new: Spot, _old: Spot) -> bool:
    return True


# From the surest evidence to the weakest: what has to be equal, and what has to be alike.
_PASSES: tuple[tuple[Callable[[Spot], Hashable], Callable[[Spot, Spot], bool]], ...] = (
    (attrgetter("slot", "at", "look"), _always),
    (_anywhere, _unchanged),
    (_anywhere, _same_look),
    (_anywhere, _same_position),
    (attrgetter("slot"), _always),
    (_anywhere, _shifted_by_scrolling),
)
