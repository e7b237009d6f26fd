"""Compares one capture with the known screens that are like it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from a11y_assist.baseline.grades import Grade, worst
from a11y_assist.baseline.matching import Entry, pair
from a11y_assist.baseline.screens import KnownScreen
from a11y_assist.identity.locators import without_numbers
from a11y_assist.identity.peers import Counterpart, Peer, Sighting, counterparts
from a11y_assist.results import ChangedLabel, Finding, ScreenResult, Severity
from a11y_assist.rules import duplicate_bounds, junk_label, lost_label, missing_label, missing_screenshot, small_target

IN_BASELINE = "baseline"
_OF_BOUNDS = (small_target.RULE.id, duplicate_bounds.RULE.id)
"""Rules that scrolling alone can set off, as when a toolbar is half collapsed."""


def entry_of(finding: Finding) -> Entry:
    return Entry(finding.rule, finding.locator)


def as_known(result: ScreenResult) -> KnownScreen:
    """Returns a capture as a baseline would hold it, but with an entry for every row."""
    grades: dict[Entry, list[Grade]] = defaultdict(list)
    for finding in (*result.findings, *(it for it in result.hidden if it.hidden_by == IN_BASELINE)):
        if finding.rule != lost_label.RULE.id:
            grades[entry_of(finding)].append(Grade.of(finding))
    groups = {name: tuple(it.peer for it in group) for name, group in _by_name(result.coverage.sightings).items()}
    peers = {name: group for name, group in groups.items() if _worth_keeping(group)}
    entries = {entry: worst(each) for entry, each in grades.items()}
    return KnownScreen(result.package, result.signature, entries, peers, not result.audited, result.coverage.pictured)


def _worth_keeping(peers: Sequence[Peer]) -> bool:
    return any(peer.label or peer.unseen or peer.errors != peers[0].errors for peer in peers)


def _by_name(sightings: Sequence[Sighting]) -> dict[str, list[Sighting]]:
    groups = defaultdict(list)
    for sighting in sightings:
        groups[sighting.locator.element].append(sighting)
    return groups


def compare(result: ScreenResult, alike: Sequence[KnownScreen]) -> ScreenResult:
    """Hides the known findings, and adds the labels that were lost or changed. `alike` has the closest first."""
    if not alike:
        return result
    before = alike[0].peers
    groups = _by_name(result.coverage.sightings).items()
    pairs = [each for name, now in groups if name in before for each in counterparts(now, before[name])]
    pair_at = {(it.now.locator.element, it.now.bounds): it for it in pairs}
    scrolled = _has_scrolled(pairs)
    lost = {(it.now.locator.element, it.now.bounds): it for it in pairs if _has_lost_label(it, scrolled)}
    grades = _known_grades(result, alike)
    new, known = [], []
    for finding in result.findings:
        place = finding.locator.element, finding.bounds
        if finding.rule == missing_label.RULE.id and place in lost:
            reason: str | None = lost_label.former_label(lost[place].before)
        elif scrolled and finding.rule in _OF_BOUNDS and place in pair_at and pair_at[place].now.cut:
            reason = None
        else:
            reason = _why_new(finding, grades.get(entry_of(finding), ()), pair_at.get(place))
        if reason is None:
            known.append(replace(finding, hidden_by=IN_BASELINE))
        else:
            new.append(replace(finding, message=f"{finding.message} {reason}".rstrip()))
    nameless = [it for it in (*result.findings, *result.hidden) if it.rule == missing_label.RULE.id]
    settled = {(it.locator.element, it.bounds) for it in nameless if it.severity is Severity.ERROR or it.hidden_by}
    reported = {(it.locator.element, it.bounds) for it in nameless}
    new += (
        lost_label.finding(each, result)
        for place, each in lost.items()
        if place not in settled and (each.sure or place in reported)
    )
    junk = (pair_at.get((it.locator.element, it.bounds)) for it in new if it.rule == junk_label.RULE.id)
    new += [
        lost_label.finding(it, result)
        for it in junk
        if it and it.sure and it.before.label not in ("", it.now.peer.label)
    ]
    if alike[0].pictured and not result.coverage.pictured:
        new = _with_lost_screenshot(new, result)
    return replace(result, findings=tuple(new), hidden=(*result.hidden, *known), changed_labels=tuple(_changes(pairs)))


def _with_lost_screenshot(new: list[Finding], result: ScreenResult) -> list[Finding]:
    """Makes it an error that the screenshot is gone, whatever the cause, unless the team has accepted that."""
    rule = missing_screenshot.RULE.id
    if not any(finding.rule == rule for finding in (*result.findings, *result.hidden)):
        return [*new, missing_screenshot.finding(result)]
    return [missing_screenshot.as_regression(it) if it.rule == rule else it for it in new]


def _has_scrolled(pairs: Sequence[Counterpart]) -> bool:
    moved = [it.now.peer.at[1] != it.before.at[1] for it in pairs if it.sure and it.now.locator.scrolls]
    return 2 * sum(moved) > len(moved)


def _known_grades(result: ScreenResult, alike: Sequence[KnownScreen]) -> dict[Entry, list[Grade]]:
    """Returns, for each finding that a known entry answers for, the grades that it is held to."""
    found = list(map(entry_of, result.findings))
    grades = defaultdict(list)
    for screen in [it for it in alike if it.signature.frame == result.signature.frame] or alike:
        same_title = without_numbers(screen.signature.title) == without_numbers(result.signature.title)
        for entry, known in pair(found, screen.entries, same_title=same_title).items():
            grades[entry].append(screen.entries[known])
    return grades


def _why_new(finding: Finding, known: Sequence[Grade], pair: Counterpart | None) -> str | None:
    """Returns what to add to a new finding's message, which may be nothing. Returns None for a known finding."""
    if pair and finding.rule in pair.before.unseen:  # it has only come into view
        return None
    if not known:
        return ""
    declines = [Grade.of(finding).decline_from(grade.held_to(finding)) for grade in known]
    if all(declines):
        return declines[0]
    # One row's known error does not answer for a row that was sound.
    if pair and pair.sure and finding.own_severity is Severity.ERROR and finding.rule not in pair.before.errors:
        same_row = pair.before.row == pair.now.peer.row and (pair.before.row or not finding.locator.scrolls)
        if same_row and pair.before.label == pair.now.peer.label:
            return "In the baseline this one had no such error."
    return None


def _has_lost_label(pair: Counterpart, scrolled: bool) -> bool:
    """A control that scrolling has cut may have lost no more than the sight of its text."""
    now, before, _ = pair
    if scrolled and now.locator.at and now.peer.at[0] != before.at[0]:  # an id-less neighbour of one that has left
        return False
    return bool(before.label) and not now.speaks and not (now.cut and (scrolled or now.peer.at != before.at))


def _changes(pairs: Sequence[Counterpart]) -> Iterator[ChangedLabel]:
    for now, before, sure in pairs:
        words = before.words, now.peer.words
        if sure and all(words) and not now.cut and len({without_numbers(each) for each in words}) > 1:
            yield ChangedLabel(now.bounds, now.resource_id, now.class_name, *words)
