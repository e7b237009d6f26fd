"""What a run shows of each WCAG criterion, and how much of each screen it checked."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

from a11y_assist.baseline import IN_BASELINE
from a11y_assist.outputs.problems import Problem
from a11y_assist.outputs.wording import counted
from a11y_assist.results import Finding, Remedy, ScreenResult, SkipReason, Standard
from a11y_assist.rules import not_inspectable, rules_of, small_target
from a11y_assist.rules.criteria import CRITERIA, Criterion
from a11y_assist.rules.rule import Rule
from a11y_assist.screen.element import IMAGES, widget_of

_ABOUT_THE_CAPTURE = {
    "not-inspectable",
    "unknown-density",
    "missing-screenshot",
    "wrong-screenshot",
    "app-not-shown",
    "unvisited-screen",
}
_ADVISORY = {
    "duplicate-label",
    "focus-order",
    "missing-heading",
    "redundant-description",
    "unlabelled-image",
    "vague-link",
}
"""Rules whose findings WCAG may excuse by their context or purpose, which only a person can weigh."""
_NAMELESS = ("missing-label", "lost-label")
_FLAWS_OF_A_CAPTURE = (SkipReason.NO_SCREENSHOT, SkipReason.WRONG_SCREENSHOT, SkipReason.NO_DENSITY)


class Checked(Enum):
    """How much of a screen the rules saw. The value is the words for people."""

    FULLY = "Checked"
    IN_PART = "Partly checked"
    NOT_AT_ALL = "Not checked"


def how_checked(screen: ScreenResult) -> Checked:
    if screen.error or not (screen.audited and screen.inspectable):
        return Checked.NOT_AT_ALL
    flawed = any(skipped.code in _FLAWS_OF_A_CAPTURE for skipped in screen.skipped)
    return Checked.IN_PART if flawed or _is_mostly_unseen(screen) else Checked.FULLY


def _is_mostly_unseen(screen: ScreenResult) -> bool:
    return bool(screen.blind) or any(it.rule == not_inspectable.RULE.id for it in (*screen.findings, *screen.hidden))


class Verdict(Enum):
    FAILED = "Failed"
    NEEDS_A_PERSON = "Needs a person"
    NO_FAULT_FOUND = "No fault found"


@dataclass
class Outcome:
    """The evidence on one criterion."""

    criterion: Criterion
    rules: list[str] = field(default_factory=list)
    """Those that bear on it and ran."""
    failures: int = 0
    accepted: int = 0
    """Failures that the baseline hides, which are failures still."""
    doubtful: int = 0
    unjudged: int = 0
    gaps: list[str] = field(default_factory=list)

    @property
    def verdict(self) -> Verdict:
        if self.failures or self.accepted:
            return Verdict.FAILED
        is_open = self.doubtful or self.unjudged or self.gaps or not self.rules
        return Verdict.NEEDS_A_PERSON if is_open else Verdict.NO_FAULT_FOUND

    @property
    def is_automated(self) -> bool:
        return bool(self.rules or self.failures or self.accepted or self.doubtful)

    @property
    def grounds(self) -> str:
        counts = {
            counted(self.failures, "problem"): self.failures,
            f"{counted(self.accepted, 'problem')} in the baseline": self.accepted,
            f"{counted(self.doubtful, 'problem')} to confirm": self.doubtful,
            f"{counted(self.unjudged, 'element')} not judged": self.unjudged,
        }
        parts = [*(words for words, count in counts.items() if count), *self.gaps]
        return "; ".join(parts) or (f"Checked by {', '.join(self.rules)}" if self.rules else "No rule checks it")


def outcomes(screens: Sequence[ScreenResult], problems: Sequence[Problem], standard: Standard) -> list[Outcome]:
    """Returns an outcome for each criterion of levels A and AA and, for Android's 48 dp, for 2.5.5."""
    rules = {name: rule for name, rule in rules_of(standard).items() if name not in _ABOUT_THE_CAPTURE}
    levels = ("A", "AA", "AAA") if standard is Standard.ANDROID else ("A", "AA")
    table = {number: Outcome(criterion) for number, criterion in CRITERIA.items() if criterion.level in levels}
    for problem in problems:
        for number, sure in _faults([it.finding for it in problem.occurrences], rules).items():
            table[number].failures += sure
            table[number].doubtful += not sure
    hidden: dict[tuple[bool, str], list[Finding]] = defaultdict(list)
    for finding in (finding for screen in screens for finding in screen.hidden):
        hidden[finding.hidden_by == IN_BASELINE, finding.group].append(finding)
    for (in_baseline, _), findings in hidden.items():
        for number, sure in _faults(findings, rules).items():
            table[number].accepted += sure and in_baseline
            table[number].doubtful += not (sure and in_baseline)
    _add_gaps(table, screens, rules)
    return list(table.values())


def _faults(findings: Sequence[Finding], rules: Mapping[str, Rule]) -> dict[str, bool]:
    """Maps each criterion that a problem's findings break to whether that is sure. A rule's doubt makes it milder."""
    faults: dict[str, bool] = {}
    for finding in findings:
        if rule := rules.get(finding.rule):
            sure = rule.id not in _ADVISORY and (finding.own_severity or finding.severity).at_least(rule.severity)
            for number in _broken_by(finding, rule):
                faults[number] = sure or faults.get(number, False)
    return faults


def _broken_by(finding: Finding, rule: Rule) -> Iterator[str]:
    for number in _criteria_of(rule):
        if number == small_target.WCAG_AA_RULE.wcag:
            applies = bool(finding.evidence.get("fails_wcag_aa"))
        else:  # only a picture is non-text content
            applies = number == rule.wcag or (
                finding.remedy is Remedy.LABEL and widget_of(finding.class_name) in IMAGES
            )
        if applies:
            yield number


def _criteria_of(rule: Rule) -> list[str]:
    if rule.id == small_target.RULE.id:
        return list(dict.fromkeys((rule.wcag, small_target.WCAG_AA_RULE.wcag)))
    return [rule.wcag, "1.1.1"] if rule.id in _NAMELESS else [rule.wcag]


def _add_gaps(table: Mapping[str, Outcome], screens: Sequence[ScreenResult], rules: Mapping[str, Rule]) -> None:
    """Notes which rules ran for each criterion, and whatever they did not see."""
    seen = [screen for screen in screens if how_checked(screen) is not Checked.NOT_AT_ALL]
    missed = Counter(rule for screen in seen for rule, element in screen.coverage.unchecked if not element)
    unjudged = Counter(skipped.rule for screen in seen for skipped in screen.skipped if skipped.bounds)
    for rule in rules.values():
        if rule.id == "lost-label" or not (rule.on_by_default or missed[rule.id] < len(seen)):
            continue
        for outcome in (table[number] for number in _criteria_of(rule)):
            outcome.rules.append(rule.id)
            outcome.unjudged += unjudged[rule.id]
            if missed[rule.id]:
                outcome.gaps.append(f"{rule.id} did not run in full on {counted(missed[rule.id], 'screen')}")
    unseen = len(screens) - len(seen) + sum(map(_is_mostly_unseen, seen))
    if unseen or not seen:
        for outcome in (outcome for outcome in table.values() if outcome.rules):
            outcome.gaps.append(f"{counted(unseen, 'screen')} mostly unchecked" if unseen else "no screen was checked")
