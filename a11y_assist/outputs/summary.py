"""A run as reports for people tell it: each fault once, with its places, and what was not checked."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from a11y_assist.outputs.conformance import Checked, Outcome, how_checked, outcomes
from a11y_assist.outputs.exploration import Exploration, steps_sentence
from a11y_assist.outputs.problems import Problem, ranked_problems
from a11y_assist.outputs.wording import about_screen, change_sentence, counted, hidden_remark, with_detail
from a11y_assist.results import ScreenResult, Severity, Standard
from a11y_assist.rules import rules_of
from a11y_assist.rules.rule import Rule

if TYPE_CHECKING:
    from a11y_assist.fix.tracing import Tracer

NO_APP_SCREEN = "No screen of an app was seen, so nothing was checked. Unlock the device, open the app and try again."


NOUNS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "note"}
STANDARDS = {Standard.ANDROID: "Android's guidelines", Standard.WCAG22_AA: "WCAG 2.2 level AA"}
NO_CLAIM = "A rule covers only a part of its criterion, so “No fault found” is no claim of conformance."


@dataclass(frozen=True)
class ReportOptions:
    fail_on: Severity | None = Severity.ERROR
    """JUnit marks findings from this level up as failures."""
    locate: Callable[[str], Sequence[tuple[Path, int]]] = lambda _: []
    """The source files and lines that declare a resource id."""
    tracer: "Tracer | None" = None
    """Finds a control's site in the source, for the HTML's code. It needs results made with `Output.NAMELESS`."""
    exploration: Exploration | None = None


def failing_level(fail_on: str) -> Severity | None:
    return None if fail_on == "never" else Severity(fail_on)


@dataclass
class Tally:
    inspected: int = 0
    unreadable: int = 0
    hidden: int = 0
    findings: Counter[Severity] = field(default_factory=Counter)

    def add(self, result: ScreenResult) -> ScreenResult:
        self.inspected += result.inspectable
        self.unreadable += result.error is not None
        self.hidden += len(result.hidden)
        self.findings.update(finding.severity for finding in result.findings)
        return result

    @property
    def complete(self) -> bool:
        """Whether an app was seen and every screen was read. Without that, having no findings proves nothing."""
        return self.inspected > 0 and not self.unreadable

    def fails(self, level: Severity | None) -> bool:
        return level is not None and any(severity.at_least(level) for severity in self.findings)


class Section(NamedTuple):
    rule: Rule
    problems: list[Problem]


class Share(NamedTuple):
    """An app's or a screen's share of the problems."""

    name: str
    screens: list[int]
    """Indexes into `Summary.screens`."""
    counts: Counter[Severity]
    checked: Counter[Checked]

    @property
    def state(self) -> str:
        """Says how much was checked, so that a count of 0 never passes for clean."""
        if len(self.screens) == 1:
            return next(iter(self.checked)).value
        return ", ".join(f"{self.checked[how]:,} {how.value.lower()}" for how in Checked if self.checked[how])


class Summary:
    def __init__(self, results: Iterable[ScreenResult], exploration: Exploration | None = None) -> None:
        self.tally, self.exploration = Tally(), exploration
        self.screens = [self.tally.add(result) for result in results]
        self.folder = _common_folder([screen.source for screen in self.screens if screen.size[0] or screen.error])
        self.names = [screen.source.removeprefix(self.folder) for screen in self.screens]
        """Each screen's source, less the folder that all share."""
        audited = (screen for screen in self.screens if screen.audited and not screen.error)
        self.standard = next((screen.standard for screen in audited), Standard.ANDROID)
        self.rules = rules_of(self.standard)
        self.problems = ranked_problems(self.screens, self.names)
        self.severities = Counter(problem.finding.severity for problem in self.problems)
        self.unreadable = [about_screen(screen.source, screen.error) for screen in self.screens if screen.error]

    @cached_property
    def sections(self) -> list[Section]:
        """The problems by rule, each rule in the place of its worst."""
        by_rule = defaultdict(list)
        for problem in self.problems:
            by_rule[problem.finding.rule].append(problem)
        return [Section(self.rules[rule], problems) for rule, problems in by_rule.items()]

    @cached_property
    def by_app(self) -> list[Share]:
        apps: dict[str, Share] = {}
        for index, screen in enumerate(self.screens):
            share = apps.setdefault(screen.package, Share(screen.package, [], Counter(), Counter()))
            share.screens.append(index)
            share.checked[how_checked(screen)] += 1
        for problem in self.problems:
            apps[problem.package].counts[problem.finding.severity] += 1
        return sorted(apps.values(), key=_worst_first)

    @cached_property
    def by_screen(self) -> list[Share]:
        named = enumerate(zip(self.names, self.screens, strict=True))
        shares = [Share(name, [index], Counter(), Counter([how_checked(screen)])) for index, (name, screen) in named]
        for problem in self.problems:
            for here in problem.by_screen:
                shares[here[0].screen].counts[problem.finding.severity] += 1
        return sorted(shares, key=_worst_first)

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return outcomes(self.screens, self.problems, self.standard)

    @property
    def headline(self) -> str:
        if not self.tally.inspected:
            return "Nothing was checked: no screen of an app was seen"
        counts = [counted(self.severities[level], NOUNS[level]) for level in Severity if self.severities[level]]
        found = ", ".join(counts) or ("No new findings" if self.tally.hidden else "No findings")
        unread = f"; {counted(len(self.unreadable), 'screen')} could not be read" if self.unreadable else ""
        return f"{found} on {counted(self.tally.inspected, 'screen')}{unread}"

    @property
    def remarks(self) -> list[str]:
        """What the headline's counts leave out."""
        remarks = [self.exploration.warning] if self.exploration and self.exploration.warning else []
        if (occurrences := self.tally.findings.total()) > len(self.problems):
            remarks.append(f"A fault that repeats is counted once; there are {occurrences:,} occurrences in all.")
        if self.tally.hidden:
            remarks.append(hidden_remark(self.tally.hidden))
        return remarks

    @property
    def paths(self) -> list[str]:
        """The steps that lead to each screen that `explore` found."""
        named = ((name, it) for name, it in zip(self.names, self.screens, strict=True) if it.steps and not it.setting)
        return [f"{with_detail(name, it.title[:40])}. {steps_sentence(it.steps)}" for name, it in named]

    @cached_property
    def changed_labels(self) -> list[str]:
        """Each label that differs from the baseline's, once."""
        where: dict[str, dict[str, None]] = defaultdict(dict)
        for name, screen in zip(self.names, self.screens, strict=True):
            for change in screen.changed_labels:
                where[change_sentence(change)][name] = None
        return [f"{_some(list(names))}: {sentence}" for sentence, names in where.items()]

    @cached_property
    def gaps(self) -> list[str]:
        """What could not be checked, and why; unreadable screens apart."""
        blind = []
        notes: dict[str, list[str]] = defaultdict(list)
        rules: dict[str, dict[str, None]] = defaultdict(dict)
        screens: dict[str, set[int]] = defaultdict(set)
        elements: Counter[str] = Counter()
        for index, screen in enumerate(self.screens):
            if screen.audited and not (screen.error or screen.inspectable):
                blind.append(self.names[index])
            for note in screen.notes:
                notes[note].append(self.names[index])
            for skipped in screen.skipped:
                if skipped.bounds is None:
                    rules[skipped.reason][skipped.rule] = None
                    screens[skipped.reason].add(index)
                else:
                    elements[skipped.rule] += 1
        gaps = [f"{_some(blind)}: not inspectable, as a screen reader finds nothing to stop on."] if blind else []
        gaps += [f"{_some(sources)}: {note}" for note, sources in notes.items()]
        gaps += [f"{', '.join(rules[why])}, on {counted(len(screens[why]), 'screen')}: {why}." for why in rules]
        if elements:
            counts = ", ".join(f"{rule} {count:,}" for rule, count in elements.most_common())
            gaps.append(f"Elements that could not be judged, as when covered or cut off: {counts}.")
        return gaps


def _worst_first(share: Share) -> list[int]:
    return [*(-share.counts[level] for level in Severity), -share.checked[Checked.NOT_AT_ALL]]


def _some(sources: list[str]) -> str:
    return sources[0] + (f" and {len(sources) - 1:,} more" if len(sources) > 1 else "")


def _common_folder(sources: list[str]) -> str:
    """Returns the folder that all sources share. They are text, not paths: a serial, or a member of a zip."""
    folders = (re.findall(r"[^/\\]*[/\\]", source) for source in sources)
    return "".join(parts[0] for parts in takewhile(lambda parts: len(set(parts)) == 1, zip(*folders, strict=False)))
