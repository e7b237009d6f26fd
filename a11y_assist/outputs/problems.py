"""Groups findings into distinct problems, and puts the worst first."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import log2
from typing import NamedTuple

from a11y_assist.outputs.wording import counted, in_rows
from a11y_assist.results import Finding, Remedy, ScreenResult, Severity

# Set by judgement: a fault that keeps a screen reader's user from a task weighs three that make it harder.
_BLOCKING_WEIGHT = 3
_BLOCKING = {
    "missing-label",
    "lost-label",
    "junk-label",
    "unreachable-action",
    "traversal-cycle",
    "unexposed-text",
    "not-inspectable",
    "app-not-shown",
}
RANKS = {severity: rank for rank, severity in enumerate(Severity)}
"""Sorts the worst first."""


class Occurrence(NamedTuple):
    screen: int
    """An index into the run's screens."""
    name: str
    finding: Finding


@dataclass(frozen=True, eq=False)
class Problem:
    """One fault, wherever it occurs."""

    occurrences: list[Occurrence]
    package: str
    key: tuple[str, ...]
    """Names it across runs, whatever else they find."""

    @property
    def finding(self) -> Finding:
        return self.occurrences[0].finding

    @cached_property
    def by_screen(self) -> list[list[Occurrence]]:
        return [list(here) for _, here in groupby(self.occurrences, key=lambda occurrence: occurrence.screen)]

    @property
    def weight(self) -> float:
        """Harm times reach. A screen counts 1, and 1 more each time that its occurrences double."""
        blocks = self.finding.rule in _BLOCKING and self.finding.remedy in (None, Remedy.LABEL)
        return (_BLOCKING_WEIGHT if blocks else 1) * sum(1 + log2(len(here)) for here in self.by_screen)

    @property
    def reach(self) -> str:
        screens, count = counted(len(self.by_screen), "screen"), len(self.occurrences)
        return f"{count:,} times on {screens}" if count > len(self.by_screen) else f"On {screens}"

    @cached_property
    def other_labels(self) -> str:
        """Rows that share a view can each need their own words, which one suggestion would hide."""
        first = self.finding.offered_label
        labels = (occurrence.finding.offered_label for occurrence in self.occurrences)
        others = list(dict.fromkeys(f'"{it.hedged}"' for it in labels if it and not (first and it.text == first.text)))
        more = f" and {len(others) - 3:,} more" if len(others) > 3 else ""
        return f"Suggested in its other places: {', '.join(others[:3])}{more}." if others else ""

    def rows(self, most: int) -> str:
        """Names the rows that repeat the control, if any do."""
        return in_rows((it.finding.row_text for it in self.occurrences), most)

    def where(self, most: int) -> str:
        screens = self.by_screen
        named = [here[0].name + (f" ({len(here)} times)" if len(here) > 1 else "") for here in screens[:most]]
        rest = f" and {counted(len(screens) - most, 'more screen')}" if len(screens) > most else ""
        return "; ".join(filter(None, (", ".join(named) + rest, self.rows(most))))


def ranked_problems(screens: Sequence[ScreenResult], names: Sequence[str]) -> list[Problem]:
    """Returns the problems by severity, then by weight, and otherwise in the order in which they were met."""
    groups: dict[tuple[Severity, object], list[Occurrence]] = defaultdict(list)
    for index, screen in enumerate(screens):
        for finding in screen.findings:
            key = (finding.rule, finding.group) if finding.group else object()
            groups[finding.severity, key].append(Occurrence(index, names[index], finding))
    problems: list[Problem] = []
    for occurrences in groups.values():
        index, _, first = occurrences[0]
        whole = Problem(occurrences, screens[index].package, (first.rule, first.group or first.fingerprint))
        problems += _by_label(whole) if _is_several_controls(whole) else [whole]
    return sorted(problems, key=lambda problem: (RANKS[problem.finding.severity], -problem.weight))


def _is_several_controls(problem: Problem) -> bool:
    """Tells tabs, which are built alike but each need a fixed label, from rows, whose data gives theirs."""
    findings = [occurrence.finding for occurrence in problem.occurrences]
    if any(it.row_text or (it.resource_id and it.locator.scrolls) for it in findings):
        return False
    labels = ((it.screen, it.finding.offered_label) for it in problem.occurrences)
    distinct = {(screen, label.text) for screen, label in labels if label and not label.copied}
    return any(count > 1 for count in Counter(screen for screen, _ in distinct).values())


def _by_label(problem: Problem) -> Iterator[Problem]:
    parts: dict[str, list[Occurrence]] = defaultdict(list)
    for occurrence in problem.occurrences:
        label = occurrence.finding.offered_label
        parts[label.text if label else ""].append(occurrence)
    return (Problem(occurrences, problem.package, (*problem.key, text)) for text, occurrences in parts.items())
