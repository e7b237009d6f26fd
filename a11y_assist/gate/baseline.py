"""The faults that a team has accepted for now, so that only new ones fail."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from a11y_assist.gate.baseline_file import read_baseline, write_baseline
from a11y_assist.gate.known import Fault, KnownScreen, pair
from a11y_assist.gate.similarity import closeness, same_screen
from a11y_assist.identity import Coverage, Layout
from a11y_assist.results import Finding, ScreenResult

IN_BASELINE = "baseline"


class Update(NamedTuple):
    """How many faults a baseline holds after an update, and how many it gained and lost."""

    total: int
    added: int
    dropped: int


class _Visit(NamedTuple):
    package: str
    layout: Layout
    coverage: Coverage
    faults: tuple[Fault, ...]


class Baseline:
    """`apply` hides the known findings of a result. To update the file, `record` every result, then `save`."""

    def __init__(self, screens: Iterable[KnownScreen] = ()) -> None:
        self._screens: dict[str, list[KnownScreen]] = defaultdict(list)
        for screen in screens:
            self._screens[screen.package].append(screen)
        self._visits: set[_Visit] = set()

    @classmethod
    def load(cls, path: Path, *, missing_ok: bool = False) -> "Baseline":
        return cls() if missing_ok and not path.exists() else cls(read_baseline(path))

    def apply(self, result: ScreenResult) -> ScreenResult:
        """The result with its known findings moved to `hidden`."""
        if not result.findings:
            return result
        found = [_fault(finding) for finding in result.findings]
        screens = self._like(result.package, result.layout)
        screens = _with_frame(screens, result.layout) or screens
        known = {fault for screen in screens for fault in pair(found, screen.faults)}
        new = (finding for finding in result.findings if _fault(finding) not in known)
        old = (replace(finding, hidden_by=IN_BASELINE) for finding in result.findings if _fault(finding) in known)
        return replace(result, findings=tuple(new), hidden=(*result.hidden, *old))

    def record(self, result: ScreenResult) -> None:
        """Notes a result, from before or after `apply`, for the next `save`."""
        if result.inspectable:
            findings = (*result.findings, *(item for item in result.hidden if item.hidden_by == IN_BASELINE))
            faults = sorted(map(_fault, findings), key=repr)
            self._visits.add(_Visit(result.package, result.layout, result.coverage, tuple(faults)))

    def save(self, path: Path) -> Update:
        """Adds what was recorded, drops what it shows to be mended, and keeps the rest."""
        before = self._faults()
        for screen, visits in self._homes().items():
            _revise(screen, visits)
        self._visits.clear()
        write_baseline(path, (screen for screens in self._screens.values() for screen in screens))
        after = self._faults()
        return Update(len(after), len(after - before), len(before - after))

    def _faults(self) -> set[tuple[KnownScreen, Fault]]:
        return {(screen, fault) for screens in self._screens.values() for screen in screens for fault in screen.faults}

    def _like(self, package: str, layout: Layout) -> list[KnownScreen]:
        return [screen for screen in self._screens[package] if same_screen(screen.layout, layout)]

    def _homes(self) -> dict[KnownScreen, list[_Visit]]:
        """The known screen that each visit revises. Sorted, so that the captures' order does not count."""
        homes: dict[KnownScreen, list[_Visit]] = defaultdict(list)
        visits = sorted(self._visits, key=_visit_order)
        # An unchanged screen keeps its own entry before a changed one may take over the nearest that is left.
        visits.sort(key=lambda visit: not _with_frame(self._like(visit.package, visit.layout), visit.layout))
        for visit in visits:
            alike = self._like(visit.package, visit.layout)
            candidates = _with_frame(alike, visit.layout) or [screen for screen in alike if screen not in homes]
            if candidates:
                home = max(candidates, key=lambda screen: closeness(screen.layout, visit.layout))
                home.layout = Layout(visit.layout.frame, home.layout.content | visit.layout.content, home.layout.title)
            else:
                home = KnownScreen(visit.package, visit.layout)
                self._screens[visit.package].append(home)
            homes[home].append(visit)
        return homes


def _fault(finding: Finding) -> Fault:
    return Fault(finding.rule, finding.spot)


def _with_frame(screens: Iterable[KnownScreen], layout: Layout) -> list[KnownScreen]:
    return [screen for screen in screens if screen.layout.frame == layout.frame]


def _visit_order(visit: _Visit) -> tuple[object, ...]:
    layout = visit.layout
    return visit.package, sorted(layout.frame), sorted(layout.content), layout.title, repr(visit.faults)


def _revise(screen: KnownScreen, visits: list[_Visit]) -> None:
    """A fault that is still there keeps its entry as written, so that the file changes only where the app has."""
    # A new entry can change how the visits before it pair up, so go round until all are covered.
    while sum(_cover(screen, visit) for visit in visits):
        pass
    standing = {fault for visit in visits for fault in pair(visit.faults, screen.faults).values()}
    screen.faults = [
        fault
        for fault in screen.faults
        if fault in standing or not any(fault.could_be_seen(visit.coverage) for visit in visits)
    ]


def _cover(screen: KnownScreen, visit: _Visit) -> int:
    """Files the visit's new faults from one row of each kind, which may well answer for the other rows."""
    paired = pair(visit.faults, screen.faults)
    new = [fault for fault in visit.faults if fault not in paired]
    rows = {(fault.rule, fault.spot.element): fault.spot.row for fault in new}
    filed = {fault.filed() for fault in new if rows[fault.rule, fault.spot.element] == fault.spot.row}
    fresh = filed - set(screen.faults)
    screen.faults += fresh
    return len(fresh)
