"""The findings that a team has accepted for now, so that only new ones fail."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from a11y_assist.baseline.file import read_baseline, write_baseline
from a11y_assist.baseline.matching import Entry, KnownScreen, pair
from a11y_assist.identity.screens import Signature, closeness, same_screen
from a11y_assist.results import Coverage, Finding, ScreenResult

IN_BASELINE = "baseline"


class Update(NamedTuple):
    """How many entries a baseline holds after an update, and how many it gained and lost."""

    total: int
    added: int
    dropped: int


class _Visit(NamedTuple):
    package: str
    signature: Signature
    coverage: Coverage
    entries: tuple[Entry, ...]


class Baseline:
    """A set of known findings. `apply` hides them in a result; `record` or `accept`, then `save`, updates them."""

    def __init__(self, screens: Iterable[KnownScreen] = ()) -> None:
        self._screens: dict[str, list[KnownScreen]] = defaultdict(list)
        for screen in screens:
            self._screens[screen.package].append(screen)
        self._visits: set[_Visit] = set()

    @classmethod
    def load(cls, path: Path, *, missing_ok: bool = False) -> "Baseline":
        return cls() if missing_ok and not path.exists() else cls(read_baseline(path))

    def apply(self, result: ScreenResult) -> ScreenResult:
        """Returns the result with its known findings moved to `hidden`."""
        if not result.findings:
            return result
        found = [_entry(finding) for finding in result.findings]
        screens = self._like(result.package, result.signature)
        screens = _with_frame(screens, result.signature) or screens
        known = {entry for screen in screens for entry in pair(found, screen.entries)}
        new = (finding for finding in result.findings if _entry(finding) not in known)
        old = (replace(finding, hidden_by=IN_BASELINE) for finding in result.findings if _entry(finding) in known)
        return replace(result, findings=tuple(new), hidden=(*result.hidden, *old))

    def accept(self, result: ScreenResult) -> ScreenResult:
        """Records a result for the next `save`, and returns it as the updated baseline will leave it."""
        self.record(result)
        accepted = (replace(finding, hidden_by=IN_BASELINE) for finding in result.findings)
        return replace(result, findings=(), hidden=(*result.hidden, *accepted))

    def record(self, result: ScreenResult) -> None:
        """Notes a result, from before or after `apply`, for the next `save`."""
        if result.inspectable:
            findings = (*result.findings, *(item for item in result.hidden if item.hidden_by == IN_BASELINE))
            entries = sorted(map(_entry, findings), key=repr)
            self._visits.add(_Visit(result.package, result.signature, result.coverage, tuple(entries)))

    def save(self, path: Path) -> Update:
        """Adds what was recorded, drops what it shows to be mended, and keeps the rest."""
        before = self._entries()
        for screen, visits in self._homes().items():
            _revise(screen, visits)
        self._visits.clear()
        write_baseline(path, (screen for screens in self._screens.values() for screen in screens))
        after = self._entries()
        return Update(len(after), len(after - before), len(before - after))

    def _entries(self) -> set[tuple[KnownScreen, Entry]]:
        return {(screen, entry) for screens in self._screens.values() for screen in screens for entry in screen.entries}

    def _like(self, package: str, signature: Signature) -> list[KnownScreen]:
        return [screen for screen in self._screens[package] if same_screen(screen.signature, signature)]

    def _homes(self) -> dict[KnownScreen, list[_Visit]]:
        """Returns the known screen that each visit revises. Sorted, so that the captures' order does not count."""
        homes: dict[KnownScreen, list[_Visit]] = defaultdict(list)
        visits = sorted(self._visits, key=_visit_order)
        # An unchanged screen keeps its own entry before a changed one may take over the nearest that is left.
        visits.sort(key=lambda visit: not _with_frame(self._like(visit.package, visit.signature), visit.signature))
        for visit in visits:
            alike = self._like(visit.package, visit.signature)
            candidates = _with_frame(alike, visit.signature) or [screen for screen in alike if screen not in homes]
            if candidates:
                home = max(candidates, key=lambda screen: closeness(screen.signature, visit.signature))
                home.signature = Signature(
                    visit.signature.frame, home.signature.content | visit.signature.content, home.signature.title
                )
            else:
                home = KnownScreen(visit.package, visit.signature)
                self._screens[visit.package].append(home)
            homes[home].append(visit)
        return homes


def _entry(finding: Finding) -> Entry:
    return Entry(finding.rule, finding.locator)


def _with_frame(screens: Iterable[KnownScreen], signature: Signature) -> list[KnownScreen]:
    return [screen for screen in screens if screen.signature.frame == signature.frame]


def _visit_order(visit: _Visit) -> tuple[object, ...]:
    signature = visit.signature
    return visit.package, sorted(signature.frame), sorted(signature.content), signature.title, repr(visit.entries)


def _revise(screen: KnownScreen, visits: list[_Visit]) -> None:
    """Updates a screen's entries. One that still holds stays as written, so the file changes only where the app has."""
    # A new entry can change how the visits before it pair up, so go round until all are covered.
    while sum(_cover(screen, visit) for visit in visits):
        pass
    standing = {entry for visit in visits for entry in pair(visit.entries, screen.entries).values()}
    screen.entries = [
        entry
        for entry in screen.entries
        if entry in standing or not any(entry.could_be_seen(visit.coverage) for visit in visits)
    ]


def _cover(screen: KnownScreen, visit: _Visit) -> int:
    """Files the visit's new entries from one row of each kind, which may well answer for the other rows."""
    paired = pair(visit.entries, screen.entries)
    new = [entry for entry in visit.entries if entry not in paired]
    rows = {(entry.rule, entry.locator.element): entry.locator.row for entry in new}
    filed = {entry.filed() for entry in new if rows[entry.rule, entry.locator.element] == entry.locator.row}
    fresh = filed - set(screen.entries)
    screen.entries += fresh
    return len(fresh)
