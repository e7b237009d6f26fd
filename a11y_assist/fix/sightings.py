"""The nameless controls of a set of captures, gathered by id."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from a11y_assist.gate.labels import same_control
from a11y_assist.gate.review_queue import nameless
from a11y_assist.identity import Marks
from a11y_assist.results import Finding, Origin, ScreenResult, Suggestion
from a11y_assist.screen.widgets import Widget, widget_of

_ENOUGH_FORMS = 10


@dataclass
class Sighted:
    """Every occurrence of one id, or of one id-less control."""

    package: str
    source: str
    """The first capture that shows it."""
    findings: list[Finding] = field(default_factory=list)
    forms: list[Marks] = field(default_factory=list)
    """One for each picture that it shows, or text that it stands beside."""
    names: set[str] = field(default_factory=set)
    """What the app itself calls this id, where it does."""

    @property
    def first(self) -> Finding:
        return self.findings[0]

    @property
    def widget(self) -> Widget:
        return widget_of(self.first.class_name)

    @property
    def suggestions(self) -> list[Suggestion]:
        """The team's first, then the surest."""
        given = (finding.suggestion for finding in self.findings if finding.suggestion)
        return sorted(given, key=lambda suggestion: (suggestion.origin is not Origin.TEAM, -suggestion.confidence))

    @property
    def label(self) -> Suggestion | None:
        return next(iter(self.suggestions), None)

    @property
    def reviewed(self) -> bool:
        return bool(self.label and self.label.origin is Origin.TEAM)


def sighted_controls(results: Sequence[ScreenResult]) -> list[Sighted]:
    names = defaultdict(set)
    for control in (control for result in results for control in result.elements):
        if control.label and control.resource_id:
            names[control.resource_id].add(control.label)
    by_element: dict[tuple[str, str], list[Sighted]] = defaultdict(list)
    for result in results:
        for marks, finding in nameless(result):
            view_id = finding.resource_id if ":id/" in finding.resource_id else ""
            peers = by_element[result.package, view_id or marks.element]
            sighted = next((peer for peer in peers if marks.id or same_control(peer.forms[0], marks)), None)
            if not sighted:
                peers.append(sighted := Sighted(result.package, result.source, names=names[finding.resource_id]))
            sighted.findings.append(finding)
            if len(sighted.forms) < _ENOUGH_FORMS and not any(same_control(form, marks) for form in sighted.forms):
                sighted.forms.append(marks)
    return [sighted for peers in by_element.values() for sighted in peers]
