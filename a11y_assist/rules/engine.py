"""Runs the rules on a screen, and gives each finding the names by which it is known in later runs."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from hashlib import blake2s

from a11y_assist.identity.locators import Locators
from a11y_assist.inference.prediction import Prediction
from a11y_assist.results import Coverage, Finding, Skipped, SkipReason
from a11y_assist.rules import RULES, enabled_rules
from a11y_assist.rules.rule import Rule, RuleContext, Skip, Verdicts, Violation
from a11y_assist.screen import Element, Screen

_GROUP_GRID = 10  # id-less controls within a tenth of the window of each other count as one problem


def check_screen(
    screen: Screen, prediction: Prediction, rules: Sequence[Rule] | None = None
) -> tuple[list[tuple[Finding, Element]], list[Skipped]]:
    """Returns each finding with its element, and what was skipped. `rules` defaults to those that are on."""
    context = RuleContext(screen, prediction)
    findings: list[tuple[Finding, Element]] = []
    skipped: list[Skipped] = []
    for rule in enabled_rules() if rules is None else rules:
        for verdict in _verdicts(rule, context):
            element = verdict.element
            if element and (detail := screen.visibility.hidden(element)):
                skipped.append(Skipped(rule.id, element.box, detail, SkipReason.OBSCURED))
            elif isinstance(verdict, Skip):
                bounds = element.box if element else None
                skipped.append(Skipped(rule.id, bounds, verdict.detail or verdict.reason.value, verdict.reason))
            else:
                findings.append((_finding(rule, verdict, context), verdict.element))
    return findings, skipped


def _verdicts(rule: Rule, context: RuleContext) -> Verdicts:
    screen, heads = context.screen, context.prediction.heads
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
    element = violation.element
    label = stop.label if (stop := context.stop_at.get(element)) else None
    return Finding(
        rule=rule.id,
        severity=violation.severity or rule.severity,
        bounds=violation.bounds or element.box,
        message=violation.message,
        resource_id=element.resource_id,
        class_name=element.class_name,
        label=label,
        suggestion=context.prediction.suggestions.get(element) if violation.remedy or not label else None,
        remedy=violation.remedy,
        evidence=violation.evidence,
    )


def fingerprinted(finding: Finding, element: Element, locators: Locators) -> Finding:
    """Adds a finding's locator, its fingerprint and its group."""
    locator = locators.locator(element, nameless=not (finding.label or element.text))
    name = locators.screen.package, finding.rule, locator.element, locator.slot
    where: object = ""
    if locator.at:  # structure alone would lump together the id-less controls of unrelated screens
        where = locators.outline if locator.scrolls else [share // _GROUP_GRID for share in locator.at]
    return replace(finding, fingerprint=_digest(*name, locators.outline), group=_digest(*name, where), locator=locator)


def coverage_of(rules: Sequence[Rule], skipped: Iterable[Skipped], locators: Locators) -> Coverage:
    """Records which elements were there, and which rules did not judge them."""
    rules_at: dict[object, set[str]] = {None: RULES.keys() - {rule.id for rule in rules}}
    for item in skipped:
        rules_at.setdefault(item.bounds, set()).add(item.rule)
    unchecked = {(rule, "") for rule in rules_at[None]}
    for element in locators.screen.elements:
        unchecked.update((rule, locators.name(element)) for rule in rules_at.get(element.box, ()))
    return Coverage(frozenset(locators.names), frozenset(unchecked))


def _digest(*parts: object) -> str:
    return blake2s(ascii(parts).encode(), digest_size=8).hexdigest()
