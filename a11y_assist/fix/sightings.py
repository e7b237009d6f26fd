"""Gathers the nameless controls of a set of captures by their sites, and judges what the captures say of each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from a11y_assist.fix.backends.views import ViewSite, can_caption
from a11y_assist.fix.project import Project
from a11y_assist.fix.reasons import Reason
from a11y_assist.fix.resources import caption_key
from a11y_assist.fix.sites import Site
from a11y_assist.fix.tracing import Trace, Tracer
from a11y_assist.fix.xml_file import Tag
from a11y_assist.identity.locators import Selector
from a11y_assist.labels.review import nameless
from a11y_assist.labels.team import same_control
from a11y_assist.language.meanings import STATES_BY_MEANING, meaning_of
from a11y_assist.language.words import words_of
from a11y_assist.results import Finding, Origin, Remedy, ScreenResult, Suggestion
from a11y_assist.screen.element import TOGGLES

_ENOUGH_FORMS = 10


@dataclass
class Sightings:
    """Every occurrence of one site or, where none was found, of one control."""

    site: Site | None
    source: str
    """The first capture that shows it."""
    findings: list[Finding] = field(default_factory=list)
    forms: list[Selector] = field(default_factory=list)
    """One for each picture that it shows, or text that it stands beside."""
    names: set[str] = field(default_factory=set)
    """What the app itself calls this id on the same screens, where it does."""
    doubt: Trace | None = None
    """The candidates, where it could not be traced to one."""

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

    def add(self, selector: Selector, finding: Finding) -> None:
        self.findings.append(finding)
        if len(self.forms) < _ENOUGH_FORMS and not any(same_control(form, selector) for form in self.forms):
            self.forms.append(selector)

    def data_shown(self, project: Project) -> set[str]:
        """Returns the ids of the text views whose data its labels repeat. An id-less one gives an empty id."""
        found = set()
        for finding in self.findings:
            label, around = finding.suggestion, finding.surroundings
            if not label or (self.reviewed and label.origin is not Origin.TEAM):
                continue
            words = f" {' '.join(words_of(label.text))} "
            for view, text in around.texts if around else ():
                is_repeated = words_of(text) and f" {' '.join(words_of(text))} " in words
                is_whole = caption_key(text) == caption_key(label.text)
                if is_repeated and self._is_data(view, text, project) and (is_whole or finding.locator.row):
                    found.add(view)
            if label.copied and not found and caption_key(label.text) not in project.resources.static_texts:
                found.add("")
        return found

    def caption(self, views: set[str]) -> Tag | None:
        """Returns the text view of the site's own layout that shows its data, if there is just one."""
        if not (isinstance(self.site, ViewSite) and self.site.id and len(views) == 1 and "" not in views):
            return None
        tags = [tag for tag in self.site.declaration.file.tags if tag.id in views]
        return tags[0] if len(tags) == 1 and can_caption(tags[0]) else None

    def objections(self) -> Iterator[Reason]:
        """Yields what the captures have against one fixed label."""
        if not self.reviewed and any(finding.remedy is not Remedy.LABEL for finding in self.findings):
            yield Reason.NEEDS_NO_LABEL
        said = (it for it in self.suggestions if it.hedged and (it.origin is Origin.TEAM or not self.reviewed))
        texts = {text.casefold() for text in (*(it.text for it in said), *self.names)}
        if len(texts) > 1:
            is_state = all(meaning_of(text) in STATES_BY_MEANING for text in texts)
            by_row = len({form.beside for form in self.forms} - {""}) > 1
            yield Reason.ROW_DATA if by_row else Reason.HAS_STATES if is_state else Reason.SEVERAL_MEANINGS
        origins = {finding.suggestion and finding.suggestion.origin for finding in self.findings}
        agreeing = sum(it.text == self.label.text for it in self.suggestions) if self.label else 0
        # Where the source fixes the icon, a few other pictures only mean that it was covered or cut off.
        is_fixed = self.site and self.site.icons[0].name and not self.site.obstacle and self.site.widget not in TOGGLES
        if len(self.forms) > 1 and origins != {Origin.TEAM} and not (is_fixed and 2 * agreeing > len(self.findings)):
            yield Reason.ROW_DATA if any(form.beside for form in self.forms) else Reason.SEVERAL_MEANINGS
        if (
            not self.reviewed
            and self.label
            and (None in origins or all(it.rule != "missing-label" for it in self.findings))
        ):
            yield Reason.WEAK_GUESS

    def _is_data(self, view: str, text: str, project: Project) -> bool:
        """Tells whether code sets a text: it is not the project's, or it is in a row whose layout does not fix it."""
        if isinstance(self.site, ViewSite) and any(finding.locator.row for finding in self.findings):
            tags = (tag for tag in self.site.declaration.file.tags if tag.id == view and view)
            if any(tag.android("text") is None for tag in tags):
                return True
        known = project.resources.static_texts | {
            *map(caption_key, self.site.strings.entries.values() if self.site else ())
        }
        return caption_key(text) not in known


def gather(project: Project, results: Sequence[ScreenResult]) -> list[Sightings]:
    """Leaves out other apps that a recording strayed into, as their ids mean other things."""
    packages = project.index.packages
    ours = [it for it in results if any(f"{it.package}.".startswith(f"{name}.") for name in packages)]
    tracer = Tracer(project)
    traced: dict[object, Sightings] = {}
    untraced: dict[str, list[Sightings]] = defaultdict(list)
    for result in ours or results:
        for selector, finding in nameless(result):
            trace = tracer.trace(finding, result)
            if trace.obstacle:
                peers = untraced[selector.element]
                peer = next((it for it in peers if selector.id or same_control(it.forms[0], selector)), None)
                if not peer:
                    peers.append(peer := Sightings(None, result.source, doubt=trace))
                peer.add(selector, finding)
                continue
            names = {it.label for it in result.elements if it.label and it.resource_id == finding.resource_id != ""}
            for site in trace.sites:
                key = (site.declaration, site.attribute) if isinstance(site, ViewSite) else site
                sightings = traced.setdefault(key, Sightings(site, result.source))
                sightings.add(selector, finding)
                sightings.names |= names if len(trace.sites) == 1 else set()
    return [*traced.values(), *(it for peers in untraced.values() for it in peers)]
