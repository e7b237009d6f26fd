"""The findings that a team has accepted for now, and the labels and screens it has, so that only regressions fail."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from a11y_assist.baseline.comparison import IN_BASELINE, as_known, compare
from a11y_assist.baseline.file import read_baseline, write_baseline
from a11y_assist.baseline.grades import Grade, worst
from a11y_assist.baseline.matching import Entry, pair
from a11y_assist.baseline.screens import KnownScreen, ScreenIndex
from a11y_assist.identity.screens import same_screen
from a11y_assist.results import ScreenResult
from a11y_assist.rules import lost_label

__all__ = ["IN_BASELINE", "Baseline", "Update"]


class Update(NamedTuple):
    """How many entries a baseline holds after an update, and how many it gained and lost."""

    total: int
    added: int
    dropped: int


class _Visit(NamedTuple):
    shown: KnownScreen
    result: ScreenResult


class Baseline:
    """A set of known screens. `apply` compares a result with them; `record` or `accept`, then `save`, updates them."""

    def __init__(self, screens: Iterable[KnownScreen] = ()) -> None:
        self._screens = list(screens)
        self._index = ScreenIndex(self._screens)
        self._visits: dict[Hashable, _Visit] = {}
        self._seen: dict[Hashable, KnownScreen] = {}

    @classmethod
    def load(cls, path: Path, *, missing_ok: bool = False) -> "Baseline":
        return cls() if missing_ok and not path.exists() else cls(read_baseline(path))

    def apply(self, result: ScreenResult) -> ScreenResult:
        """Returns the result with its known findings moved to `hidden`, and its lost and changed labels added."""
        return result if result.error else self._compared(_Visit(self._see(result), result))

    def accept(self, result: ScreenResult) -> ScreenResult:
        """Records a result for the next `save`, and returns it as the updated baseline will leave it."""
        self.record(result)
        accepted = (replace(finding, hidden_by=IN_BASELINE) for finding in result.findings)
        changed = self.apply(result).changed_labels
        return replace(result, findings=(), hidden=(*result.hidden, *accepted), changed_labels=changed)

    def record(self, result: ScreenResult) -> None:
        """Notes a result, from before or after `apply`, for the next `save`."""
        if not result.error and (result.audited or result.findings):
            shown = self._see(result)
            findings = (*result.findings, *(it for it in result.hidden if it.hidden_by == IN_BASELINE))
            findings = tuple(it for it in findings if it.rule != lost_label.RULE.id)
            suppressed = tuple(it for it in result.hidden if it.hidden_by != IN_BASELINE)
            kept = replace(result, findings=findings, hidden=suppressed, elements=(), picture=None)
            self._visits[shown.identity, shown.pictured, frozenset(shown.entries.items())] = _Visit(shown, kept)

    def unvisited(self, package: str | None = None) -> list[KnownScreen]:
        """Returns the known screens, in all their states, of which no capture was seen so far."""
        places = {shown.place for shown in self._seen.values()}
        wanted = [it for it in self._screens if it.place not in places and package in (None, it.package)]
        if not wanted:
            return []
        captures, known = ScreenIndex(self._seen.values()), {screen.place for screen in self._screens}
        alike = {screen: captures.alike(screen) for screen in wanted}
        taken = {it.place for screen in wanted for it in alike[screen] if it.title == screen.title} | known
        by_frame = defaultdict(list)  # the index gives only a few of many captures that are built alike
        for shown in self._seen.values():
            by_frame[shown.package, shown.signature.frame].append(shown)
        missing = []
        # A capture under a title that is not known shows other data, and answers for one known screen.
        for screen in sorted(wanted, key=lambda screen: screen.optional):
            if screen.place in places or any(it.title == screen.title for it in alike[screen]):
                continue
            built_alike = by_frame[screen.package, screen.signature.frame]
            while built_alike and built_alike[-1].place in taken:
                built_alike.pop()
            more = [it for it in built_alike[-1:] if same_screen(it.signature, screen.signature)]
            if spare := next((it for it in (*alike[screen], *more) if it.place not in taken), None):
                taken.add(spare.place)
                places.add(screen.place)
            else:
                missing.append(screen)
        return missing

    def save(self, path: Path) -> Update:
        """Adds what was recorded, drops what it shows to be mended, and keeps the rest."""
        before, homes = self._entries(), self._homes()
        at_place: dict[Hashable, list[_Visit]] = defaultdict(list)
        for screen, visits in homes.items():
            _revise(screen, visits)
            at_place[screen.place] += visits
        found = {place: _names_found(visits) for place, visits in at_place.items()}
        for screen in self._screens:
            if screen not in homes and screen.place in found:
                _drop_mended(screen, found[screen.place], at_place[screen.place][0])
        self._settle(homes)
        self._visits.clear()
        write_baseline(path, self._screens)
        after = self._entries()
        return Update(len(after), len(after - before), len(before - after))

    def _see(self, result: ScreenResult) -> KnownScreen:
        shown = as_known(result)
        if result.audited:
            self._seen.setdefault((shown.package, shown.signature), KnownScreen(shown.package, shown.signature))
        return shown

    def _compared(self, visit: _Visit) -> ScreenResult:
        if identical := self._index.identical(visit.shown):
            result = compare(visit.result, [identical])
            if not result.findings:
                return result
        alike = self._index.alike(visit.shown)
        return compare(visit.result, [identical, *alike] if identical else alike)

    def _entries(self) -> set[tuple[KnownScreen, Entry]]:
        return {(screen, entry) for screen in self._screens for entry in screen.entries}

    def _homes(self) -> dict[KnownScreen, list[_Visit]]:
        """Returns the known screen that each visit revises. Sorted, so that the captures' order does not count."""
        groups = defaultdict(list)
        for visit in sorted(self._visits.values(), key=_visit_order):
            groups[visit.shown.identity].append(visit)
        homes = {home: visits for visits in groups.values() if (home := self._index.identical(visits[0].shown))}
        changed = [visits for visits in groups.values() if not self._index.identical(visits[0].shown)]
        # Before any screen is changed, as the index reads them on first use.
        alike = [self._index.alike(visits[0].shown) for visits in changed]
        # A screen keeps its own entry before one with another title may take over the nearest that is left.
        order = sorted(zip(changed, alike, strict=True), key=lambda it: not _has_place(it[1], it[0][0].shown))
        for visits, screens in order:
            shown = visits[0].shown
            if (home := next((screen for screen in screens if screen not in homes), None)) is None:
                self._screens.append(home := KnownScreen(shown.package, shown.signature, peers=shown.peers))
            elif not _only_data_differs(home, visits[0]):
                home.signature, home.peers = shown.signature, shown.peers
            homes[home] = visits
        return homes

    def _settle(self, homes: dict[KnownScreen, list[_Visit]]) -> None:
        """Rewrites the screens that were kept as they stood, wherever that would fail a visit that was accepted."""
        while True:
            self._index = ScreenIndex(self._screens)
            stale = [
                (home, visits[0].shown)
                for home, visits in homes.items()
                if home.identity != visits[0].shown.identity and any(self._compared(it).findings for it in visits)
            ]
            if not stale:
                return
            for home, shown in stale:
                home.signature, home.peers = shown.signature, shown.peers


def _has_place(screens: Sequence[KnownScreen], shown: KnownScreen) -> bool:
    return any(screen.place == shown.place for screen in screens)


def _only_data_differs(home: KnownScreen, visit: _Visit) -> bool:
    """Tells whether a known screen can stay as written, so that the file changes only where the app has."""

    def outline(screen: KnownScreen) -> Hashable:
        labels = frozenset((name, bool(it.label), it.words) for name, peers in screen.peers.items() for it in peers)
        return screen.signature.frame, screen.signature.content, screen.signature.heading, labels

    return outline(home) == outline(visit.shown)


def _visit_order(visit: _Visit) -> tuple[object, ...]:
    package, signature, peers = visit.shown.package, visit.shown.signature, visit.shown.peers
    marks = [(name, peer[:4]) for name in sorted(peers) for peer in peers[name]]
    entries = sorted(map(repr, visit.shown.entries.items()))
    return package, sorted(signature.frame), sorted(signature.content), signature.title, marks, entries


def _revise(screen: KnownScreen, visits: list[_Visit]) -> None:
    """Updates a screen's entries. One that still holds stays as written."""
    screen.optional, screen.pictured = visits[0].shown.optional, all(visit.shown.pictured for visit in visits)
    # A new entry can change how the visits before it pair up, so go round until all are covered.
    while sum(_cover(screen, visit) for visit in visits):
        pass
    standing = defaultdict(list)
    for visit in visits:
        for found, known in pair(visit.shown.entries, screen.entries).items():
            standing[known].append(visit.shown.entries[found])
    screen.entries = dict(_revised_entries(screen, standing, visits))


def _revised_entries(
    screen: KnownScreen, standing: dict[Entry, list[Grade]], visits: list[_Visit]
) -> Iterator[tuple[Entry, Grade]]:
    for entry, grade in screen.entries.items():
        if entry in standing:
            now = worst(standing[entry])
            yield entry, grade if now.about_equals(grade) else now
        elif not any(entry.could_be_seen(visit.result.coverage) for visit in visits):
            yield entry, grade


def _cover(screen: KnownScreen, visit: _Visit) -> int:
    """Files the visit's new entries from one row of each kind, which may well answer for the other rows."""
    paired = pair(visit.shown.entries, screen.entries)
    new = sorted((entry for entry in visit.shown.entries if entry not in paired), key=repr)
    rows = {(entry.rule, entry.locator.element): entry.locator.row for entry in new}
    filed = {entry.filed() for entry in new if rows[entry.rule, entry.locator.element] == entry.locator.row}
    fresh = filed - screen.entries.keys()
    screen.entries.update(dict.fromkeys(fresh, Grade()))
    return len(fresh)


def _names_found(visits: Iterable[_Visit]) -> set[tuple[str, str]]:
    return {(entry.rule, entry.locator.element) for visit in visits for entry in visit.shown.entries}


def _drop_mended(screen: KnownScreen, found: set[tuple[str, str]], visit: _Visit) -> None:
    """Drops from a state that was not visited what another state of its screen shows to be mended."""
    screen.entries = {
        entry: grade
        for entry, grade in screen.entries.items()
        if (entry.rule, entry.locator.element) in found or not entry.could_be_seen(visit.result.coverage)
    }
