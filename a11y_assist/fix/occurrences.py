"""The nameless controls of a set of captures, gathered by id."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from a11y_assist.identity.locators import Selector
from a11y_assist.labels.review import nameless
from a11y_assist.labels.team import same_control
from a11y_assist.results import Finding, Origin, ScreenResult, Suggestion
from a11y_assist.screen import Widget
from a11y_assist.screen.element import widget_of

_ENOUGH_FORMS = 10


@dataclass
class Occurrences:
    """Every occurrence of one id, or of one id-less control."""

    package: str
    source: str
    """The first capture that shows it."""
    findings: list[Finding] = field(default_factory=list)
    forms: list[Selector] = field(default_factory=list)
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


def group_occurrences(results: Sequence[ScreenResult]) -> list[Occurrences]:
    names = defaultdict(set)
    for control in (control for result in results for control in result.elements):
        if control.label and control.resource_id:
            names[control.resource_id].add(control.label)
    by_element: dict[tuple[str, str], list[Occurrences]] = defaultdict(list)
    for result in results:
        for selector, finding in nameless(result):
            view_id = finding.resource_id if ":id/" in finding.resource_id else ""
            peers = by_element[result.package, view_id or selector.element]
            occurrences = next((peer for peer in peers if selector.id or same_control(peer.forms[0], selector)), None)
            if not occurrences:
                peers.append(
                    occurrences := Occurrences(result.package, result.source, names=names[finding.resource_id])
                )
            occurrences.findings.append(finding)
            if len(occurrences.forms) < _ENOUGH_FORMS and not any(
                same_control(form, selector) for form in occurrences.forms
            ):
                occurrences.forms.append(selector)
    return [occurrences for peers in by_element.values() for occurrences in peers]
