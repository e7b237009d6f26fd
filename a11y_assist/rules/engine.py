"""Runs the rules on a screen."""

from collections.abc import Collection

from a11y_assist.results import Finding, Skipped
from a11y_assist.rules.catalogue import RULES
from a11y_assist.rules.rule import Aside, Fault, Rule, Verdicts
from a11y_assist.rules.subject import Subject
from a11y_assist.screen import Element, Screen
from a11y_assist.screen.screen import OUT_OF_SYNC
from a11y_assist.understanding import NoAnswer, Understanding


def check_screen(
    screen: Screen, understanding: Understanding, *, on: Collection[str] = (), off: Collection[str] = ()
) -> tuple[list[tuple[Finding, Element]], list[Skipped]]:
    """Each finding with its element, and what was set aside. `on` and `off` are rule ids; `off` wins."""
    subject = Subject(screen, understanding)
    findings: list[tuple[Finding, Element]] = []
    skipped: list[Skipped] = []
    for rule in RULES.values():
        if not rule.runs(on, off):
            continue
        for verdict in _verdicts(rule, subject):
            node = verdict.element
            if node and (reason := screen.visibility.hidden(node)):
                skipped.append(Skipped(rule.id, node.box, reason))
            elif isinstance(verdict, Aside):
                skipped.append(Skipped(rule.id, node.box if node else None, verdict.reason))
            else:
                findings.append((_finding(rule, verdict, subject), verdict.element))
    return findings, skipped


def _verdicts(rule: Rule, subject: Subject) -> Verdicts:
    if not subject.screen.stops and not subject.understanding.text_lines:
        return
    if rule.needs_screenshot and subject.screen.image is None:
        yield Aside(None, OUT_OF_SYNC if subject.screen.in_sync is False else "there is no usable screenshot")
        return
    if rule.english_only and not subject.in_english:
        yield Aside(None, "the screen does not seem to be in English, and this rule knows only English words")
    try:
        yield from rule.check(subject)
    except NoAnswer as reason:
        yield Aside(None, str(reason))


def _finding(rule: Rule, fault: Fault, subject: Subject) -> Finding:
    node = fault.element
    stop = subject.stop_at.get(node)
    label = stop.label if stop else None
    return Finding(
        rule=rule.id,
        severity=fault.severity or rule.severity,
        bounds=fault.bounds or node.box,
        message=fault.message,
        resource_id=node.resource_id,
        class_name=node.class_name,
        label=label,
        suggestion=subject.understanding.suggestions.get(node) if fault.remedy or not label else None,
        remedy=fault.remedy,
        evidence=fault.evidence,
    )
