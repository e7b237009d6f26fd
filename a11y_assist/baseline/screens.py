"""A baseline's screens, and an index that finds those like a capture in a time that their number does not raise."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice

from a11y_assist.baseline.grades import Grade
from a11y_assist.baseline.matching import Entry
from a11y_assist.identity.peers import Peer
from a11y_assist.identity.screens import Signature, closeness, same_screen
from a11y_assist.language.words import without_counters

_MOST_CANDIDATES = 32
"""How many screens a capture is compared with. They are those that share its rarest features."""

Peers = Mapping[str, tuple[Peer, ...]]


@dataclass(eq=False)
class KnownScreen:
    """A screen in one state, such as one scroll position."""

    package: str
    signature: Signature
    entries: dict[Entry, Grade] = field(default_factory=dict)
    peers: Peers = field(default_factory=dict)
    """By their name; only the names that have a label, or a verdict that not all their elements share."""
    optional: bool = False
    """A run need not visit it."""
    pictured: bool = False
    """It came with a screenshot, and so must again."""

    @property
    def title(self) -> str:
        return without_counters(self.signature.title)

    @property
    def place(self) -> Hashable:
        """What the states of one screen share."""
        return self.package, self.signature.frame, self.title

    @property
    def identity(self) -> Hashable:
        return self.package, self.signature, tuple(sorted(self.peers.items()))

    def features(self) -> Iterator[Hashable]:
        signature = self.signature
        labels = (peer.label for peers in self.peers.values() for peer in peers if peer.label)
        names = chain(sorted(signature.frame), sorted(signature.content), labels, sorted(signature.words))
        own = dict.fromkeys((self.place, signature.frame, ("title", self.title), *names))
        return ((self.package, feature) for feature in own)


class ScreenIndex:
    def __init__(self, screens: Iterable[KnownScreen]) -> None:
        self._screens = list(screens)

    @cached_property
    def _identical(self) -> dict[Hashable, KnownScreen]:
        return {screen.identity: screen for screen in reversed(self._screens)}

    @cached_property
    def _having(self) -> dict[Hashable, list[KnownScreen]]:
        """Built on first use, as a run in which nothing has changed needs none of it."""
        having = defaultdict(list)
        for screen in self._screens:
            for feature in screen.features():
                having[feature].append(screen)
        return having

    def identical(self, shown: KnownScreen) -> KnownScreen | None:
        return self._identical.get(shown.identity)

    def alike(self, shown: KnownScreen) -> list[KnownScreen]:
        """Returns the screens that are the same as this one, the closest first."""
        rarest_first = sorted((self._having.get(feature, ()) for feature in shown.features()), key=len)
        candidates: dict[KnownScreen, None] = {}
        for screens in rarest_first:
            candidates.update(dict.fromkeys(islice(screens, _MOST_CANDIDATES)))
            if len(candidates) >= _MOST_CANDIDATES:
                break
        own = _marks(shown.peers)

        def rank(screen: KnownScreen) -> tuple[object, ...]:
            frame, title, content = closeness(screen.signature, shown.signature)
            marks = _marks(screen.peers)
            return frame, title, len(own & marks) / (len(own | marks) or 1), content

        alike = [screen for screen in candidates if same_screen(screen.signature, shown.signature)]
        return sorted(alike, key=rank, reverse=True) if len(alike) > 1 else alike


def _marks(peers: Peers) -> set[Hashable]:
    return {
        mark
        for name, group in peers.items()
        for peer in group
        for mark in ((name, peer.row, peer.label), (name, peer.row, peer.at))
    }
