"""Runs the rules on a screen as a team has configured them."""

import io
from dataclasses import dataclass, replace
from functools import cached_property

from a11y_assist.gate.config import Config
from a11y_assist.gate.fingerprints import coverage_of, fingerprinted
from a11y_assist.gate.labels import marks_of, rejected_labels, with_team_labels
from a11y_assist.gate.landmarks import Landmarks
from a11y_assist.identity import Spot
from a11y_assist.results import Finding, ScreenResult
from a11y_assist.rules import RULES, check_screen
from a11y_assist.rules.rule import Rule
from a11y_assist.screen import Element, Screen, Stop
from a11y_assist.understanding import Understanding

_THUMBNAIL = 96, 96


@dataclass
class Judge:
    screen: Screen
    config: Config

    @cached_property
    def _landmarks(self) -> Landmarks:
        return Landmarks(self.screen)

    def with_team_labels(self, understanding: Understanding) -> Understanding:
        labels = self.config.labels
        return with_team_labels(understanding, labels, self._landmarks) if labels else understanding

    def rejected_labels(self, node: Element) -> frozenset[str]:
        return rejected_labels(node, self.config.labels, self._landmarks)

    def spot(self, node: Element) -> Spot:
        return self._landmarks.spot(node)

    def draft(self, rule: Rule, stop: Stop) -> Finding | None:
        """A finding with no message yet, for a rule that is decided across screens. None if the rule is off."""
        if not rule.runs(self.config.on, self.config.off):
            return None
        node = stop.element
        finding = Finding(rule.id, rule.severity, node.box, "", node.resource_id, node.class_name, stop.label)
        return fingerprinted(finding, node, self._landmarks)

    def audit(
        self, result: ScreenResult, understanding: Understanding, *, use_model: bool, marks: bool
    ) -> ScreenResult:
        """The result with its findings, and with what a baseline needs to know of the screen."""
        config, landmarks = self.config, self._landmarks
        found, skipped = check_screen(self.screen, understanding, on=config.on, off=config.off)
        if marks:
            found = [(self._marked(finding, node) if finding.remedy else finding, node) for finding, node in found]
        shown, hidden = config.sift(fingerprinted(finding, node, landmarks) for finding, node in found)
        idle = {
            rule.id
            for rule in RULES.values()
            if not rule.runs(config.on, config.off) or (rule.from_model and not use_model)
        }
        coverage = coverage_of(skipped, idle, landmarks)
        return replace(
            result, findings=shown, hidden=hidden, skipped=tuple(skipped), layout=landmarks.layout, coverage=coverage
        )

    def _marked(self, finding: Finding, node: Element) -> Finding:
        png = io.BytesIO()
        if crop := self.screen.crop(node.box):
            crop.thumbnail(_THUMBNAIL)
            crop.save(png, "PNG", compress_level=1)
        marks = marks_of(node, self._landmarks, finding.suggestion)
        return replace(finding, marks=marks, thumbnail=png.getvalue() or None)
