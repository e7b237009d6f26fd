"""Runs the rules on a screen, and gives each finding the names by which it is known in later runs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from a11y_assist.identity.locators import UNNAMED, Locator, Locators
from a11y_assist.identity.peers import Sighting, sightings_of
from a11y_assist.inference.prediction import Prediction
from a11y_assist.results import (
    WHOLE_SCREEN,
    Coverage,
    Finding,
    FormerFingerprint,
    Severity,
    Skipped,
    SkipReason,
    Standard,
)
from a11y_assist.rules import RULES, enabled_rules
from a11y_assist.rules.rule import Rule, RuleContext, Skip, Verdicts, Violation, digest
from a11y_assist.screen import Box, Element, Screen

_GROUP_GRID = 10  # id-less controls within a tenth of the window of each other count as one problem
_OUT_OF_VIEW = (SkipReason.OBSCURED, SkipReason.CUT_TEXT, SkipReason.CUT_SIZE, SkipReason.CUT_BOUNDS)


def check_screen(
    screen: Screen,
    prediction: Prediction,
    rules: Sequence[Rule] | None = None,
    canvas: Box | None = None,
    standard: Standard = Standard.ANDROID,
) -> tuple[list[tuple[Finding, Element]], list[Skipped]]:
    """Returns each finding with its element, and what was skipped. `rules` defaults to those that are on."""
    context = RuleContext(screen, prediction, canvas, standard)
    findings: list[tuple[Finding, Element]] = []
    skipped: list[Skipped] = []
    for rule in enabled_rules() if rules is None else rules:
        for verdict in _verdicts(rule, context):
            element = verdict.element
            if element and not rule.whole_screen and (detail := screen.visibility.hidden(element)):
                skipped.append(Skipped(rule.id, element.box, detail, SkipReason.OBSCURED))
            elif isinstance(verdict, Skip):
                bounds = element.box if element else None
                skipped.append(Skipped(rule.id, bounds, verdict.detail or verdict.reason.value, verdict.reason))
            else:
                findings.append((_finding(rule, verdict, context), verdict.element))
    return findings, skipped


def _verdicts(rule: Rule, context: RuleContext) -> Verdicts:
    screen, heads = context.screen, context.prediction.heads
    if rule.whole_screen:
        yield from rule.check(context) if screen.windows.app else ()
        return
    if not screen.stops and not context.prediction.text_lines:
        return
    if rule.needs_screenshot and screen.image is None:
        yield Skip(None, SkipReason.WRONG_SCREENSHOT if screen.in_sync is False else SkipReason.NO_SCREENSHOT)
        return
    if rule.english_only and not screen.may_be_english:
        yield Skip(None, SkipReason.NOT_ENGLISH)
    if rule.head and rule.head not in heads:
        yield Skip(None, SkipReason.NO_HEAD if heads else SkipReason.NO_MODEL)
    else:
        yield from rule.check(context)


def _finding(rule: Rule, violation: Violation, context: RuleContext) -> Finding:
    element, severity = violation.element, violation.severity or rule.severity
    if rule.whole_screen:
        bounds, locator = violation.bounds or element.box, Locator(WHOLE_SCREEN)
        return Finding(rule.id, severity, bounds, violation.message, evidence=violation.evidence, locator=locator)
    label = stop.label if (stop := context.stop_at.get(element)) else None
    return Finding(
        rule=rule.id,
        severity=severity,
        own_severity=severity,
        bounds=violation.bounds or element.box,
        message=violation.message,
        resource_id=element.resource_id,
        class_name=element.class_name,
        label=label,
        suggestion=context.prediction.suggestions.get(element) if violation.remedy or not label else None,
        remedy=violation.remedy,
        evidence=violation.evidence,
    )


def fingerprinted(finding: Finding, element: Element, locators: Locators, *, for_baseline: bool) -> Finding:
    """Adds a finding's locator, its fingerprint and its group. Only a baseline needs the icon's hash, which is slow."""
    if finding.locator.element == WHOLE_SCREEN:
        about = locators.screen.package, finding.rule
        parts = locators.outline, locators.heading, () if locators.screen.stops else sorted(locators.names)
        group = digest(*about, finding.message)
        return replace(finding, fingerprint=digest(*about, *parts), group=group, own_severity=finding.severity)
    locator = locators.locator(element, nameless=for_baseline and not (finding.label or element.text))
    name = locators.screen.package, finding.rule, locator.element, locator.slot
    where: object = ""
    if locator.at:  # structure alone would lump together the id-less controls of unrelated screens
        where = locators.outline if locator.scrolls else [share // _GROUP_GRID for share in locator.at]
    fingerprint, former = digest(*name, locators.outline), None
    if locator.at and locators.heading:  # screens without ids share their outline
        has_ids = not all(part.startswith(UNNAMED) for part in locators.outline)
        former = FormerFingerprint(fingerprint, "" if has_ids else locators.heading)
        fingerprint = digest(*name, locators.outline, locators.heading)
    return replace(finding, fingerprint=fingerprint, former=former, group=digest(*name, where), locator=locator)


def coverage_of(rules: Sequence[Rule], skipped: Iterable[Skipped], locators: Locators) -> Coverage:
    """Records which elements were there, and which rules did not judge them."""
    rules_at: dict[object, set[str]] = {None: RULES.keys() - {rule.id for rule in rules}}
    for item in skipped:
        rules_at.setdefault(item.bounds, set()).add(item.rule)
    unchecked = {(rule, "") for rule in rules_at[None]}
    for element in locators.screen.elements:
        unchecked.update((rule, locators.name(element)) for rule in rules_at.get(element.box, ()))
    pictured = locators.screen.image is not None or locators.screen.in_sync is False
    return Coverage(frozenset(locators.names), frozenset(unchecked), pictured=pictured)


def sightings(findings: Iterable[Finding], skipped: Iterable[Skipped], locators: Locators) -> tuple[Sighting, ...]:
    """Records each element's label and verdicts, for a baseline."""
    errors: dict[Box, set[str]] = defaultdict(set)
    unseen: dict[Box, set[str]] = defaultdict(set)
    for finding in findings:
        if finding.severity is Severity.ERROR:
            errors[finding.bounds].add(finding.rule)
        if finding.evidence.get("width_cut") or finding.evidence.get("height_cut"):
            unseen[finding.bounds].add(finding.rule)
    for item in skipped:
        if item.bounds and RULES[item.rule].severity is Severity.ERROR:
            errors[item.bounds].add(item.rule)
        if item.bounds and item.code in _OUT_OF_VIEW:
            unseen[item.bounds].add(item.rule)
    return tuple(sightings_of(locators, errors, unseen))
