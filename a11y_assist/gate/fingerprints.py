"""Gives findings the names by which they are known across runs."""

from collections.abc import Iterable
from dataclasses import replace
from hashlib import blake2s

from a11y_assist.gate.landmarks import Landmarks
from a11y_assist.identity import Coverage
from a11y_assist.results import Finding, Skipped
from a11y_assist.screen import Element

_GROUP_GRID = 10


def fingerprinted(finding: Finding, element: Element, landmarks: Landmarks) -> Finding:
    spot = landmarks.spot(element, nameless=not (finding.label or element.text))
    fault = landmarks.screen.package, finding.rule, spot.element, spot.slot
    # Structure alone would lump together the id-less controls of unrelated screens.
    if spot.at is None:
        where: object = ""
    else:
        where = landmarks.outline if spot.scrolls else [share // _GROUP_GRID for share in spot.at]
    return replace(finding, fingerprint=_digest(*fault, landmarks.outline), group=_digest(*fault, where), spot=spot)


def coverage_of(skipped: Iterable[Skipped], idle_rules: Iterable[str], landmarks: Landmarks) -> Coverage:
    rules_at: dict[object, set[str]] = {}
    for item in skipped:
        rules_at.setdefault(item.bounds, set()).add(item.rule)
    unchecked = {(rule, "") for rule in (*idle_rules, *rules_at.get(None, ()))}
    for node in landmarks.screen.elements:
        unchecked.update((rule, landmarks.name(node)) for rule in rules_at.get(node.box, ()))
    return Coverage(frozenset(landmarks.names), frozenset(unchecked))


def _digest(*parts: object) -> str:
    return blake2s(ascii(parts).encode(), digest_size=8).hexdigest()
