"""Decides, for each nameless control, between a patch and a note to the developer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from a11y_assist.fix.backends.views import ViewSite
from a11y_assist.fix.index import SourceLine
from a11y_assist.fix.naming import Namer
from a11y_assist.fix.objections import is_reviewed, objections
from a11y_assist.fix.patch import Patch
from a11y_assist.fix.project import Project
from a11y_assist.fix.reasons import OVERRULED_BY_REVIEW, Reason
from a11y_assist.fix.sightings import Sightings, gather
from a11y_assist.fix.sites import Site
from a11y_assist.fix.snippets import Snippet, code_at, entries_for, snippets
from a11y_assist.fix.tables.table import Additions, Entry, StringTable
from a11y_assist.fix.xml_file import Tag
from a11y_assist.results import Finding, ScreenResult, Suggestion
from a11y_assist.screen import Widget
from a11y_assist.screen.element import RANGES, TOGGLES

_NAMED_BY_CAPTION = TOGGLES | RANGES | {Widget.FIELD, Widget.SPINNER}


@dataclass(frozen=True)
class Outcome:
    """What became of one site, or of a control whose site was not found."""

    site: Site | None
    labels: Sequence[Suggestion | None]
    """One for each of its icons."""
    reason: Reason | None
    """None if it is in the patch."""
    code: Sequence[Snippet] = ()
    entries: Sequence[Entry] = ()
    """The strings that the labels have in the project."""
    source_lines: Sequence[SourceLine] = ()
    finding: Finding | None = None
    capture: str = ""


@dataclass
class Plan:
    patch: Patch
    outcomes: list[Outcome] = field(default_factory=list)
    translations: list[Additions] = field(default_factory=list)


class Planner:
    """`with_guesses` puts confident guesses in the patch, beside the reviewed labels."""

    def __init__(self, project: Project, namer: Namer, *, with_guesses: bool, to_write: bool) -> None:
        self._project, self._namer, self._with_guesses = project, namer, with_guesses
        self._patch = Patch(project.index.root, to_write=to_write)
        self._tables: dict[StringTable, None] = {}
        self._captions: set[Tag] = set()

    def from_source(self) -> Plan:
        """Plans for every nameless icon control that the source shows."""
        outcomes = {site: self._guessed(site) for site in self._project.sites}
        tables, patched = {site.strings for site in outcomes}, [it for it in outcomes.values() if not it.reason]
        # A string's uses count in its rank, so a patch can settle another site. A second run must find none such.
        while patched:
            for file in {it.site.file for it in patched if it.site}:
                for table in tables:
                    table.mentions.update(file.path, self._patch.edited(file))
            again = (self._guessed(site) for site, it in outcomes.items() if it.reason and not site.obstacle)
            patched = [it for it in again if not it.reason]
            outcomes |= {it.site: it for it in patched if it.site}
        return self._finish(outcomes.values())

    def from_captures(self, results: Sequence[ScreenResult]) -> Plan:
        """Plans for the nameless controls in results that were made with `Output.NAMELESS`."""
        return self._finish(map(self._seen, gather(self._project, results)))

    def _finish(self, outcomes: Iterable[Outcome]) -> Plan:
        plan = Plan(self._patch, list(outcomes))
        plan.translations = [additions for table in self._tables for additions in table.add_to(self._patch)]
        return plan

    def _guessed(self, site: Site) -> Outcome:
        return self._decide(site, [self._namer.label(site, icon) for icon in site.icons])

    def _seen(self, seen: Sightings) -> Outcome:
        site, first = seen.site, seen.findings[0]
        if not site:
            assert seen.doubt
            lines = [it.source_line for it in seen.doubt.sites] or self._project.index.locate(first.resource_id)
            code = snippets(first, varies=bool(seen.data_shown(self._project)))
            return Outcome(None, [seen.label], seen.doubt.obstacle, code, (), lines, first, seen.source)
        if len(site.icons) > 1:  # a capture shows one state, and the source all of them
            outcome = self._decide(site, self._labels_by_state(site, seen))
        elif data := seen.data_shown(self._project):
            outcome = self._name_after_data(site, seen, data)
        else:
            outcome = self._decide(site, [seen.label], next(seen.objections(), None))
        if outcome.reason in (Reason.NEEDS_NO_LABEL, Reason.ROW_DATA):
            code = snippets(first, varies=outcome.reason is Reason.ROW_DATA)
            outcome = replace(outcome, code=code or outcome.code, entries=())
        return replace(outcome, finding=first, capture=seen.source)

    def _labels_by_state(self, site: Site, seen: Sightings) -> list[Suggestion | None]:
        labels = [self._namer.label(site, icon) for icon in site.icons]
        reviewed = {it.meaning: it for it in seen.suggestions if is_reviewed([it]) and it.meaning}
        return [reviewed.get(label.meaning or "", label) if label else None for label in labels]

    def _name_after_data(self, site: Site, seen: Sightings, views: set[str]) -> Outcome:
        """Ties a control to the text view that shows its row's data, which a string could never follow."""
        caption = seen.caption(views)
        # Review would settle those doubts, but no reviewed string can follow a row's data.
        obstacle = (None if site.obstacle in OVERRULED_BY_REVIEW else site.obstacle) or self._patch.obstacle(site.file)
        is_input = isinstance(site, ViewSite) and site.widget in _NAMED_BY_CAPTION
        if obstacle or not (caption and is_input) or caption in self._captions:
            return Outcome(site, [seen.label], obstacle or Reason.ROW_DATA, source_lines=[site.source_line])
        assert isinstance(site, ViewSite)
        change = site.name_after(caption)
        doubts = () if seen.reviewed else (it for it in objections(site, [seen.label]) if it is not Reason.ROW_DATA)
        held = None if seen.reviewed or self._with_guesses else Reason.NOT_REVIEWED
        if not (reason := _first(change.obstacle, *doubts, held)):
            self._captions.add(caption)
            self._patch.add(site.file, change.edits)
        line = SourceLine(site.file.path, caption.line)
        return Outcome(site, [seen.label], reason, [Snippet(str(line), change.code)], (), [site.source_line])

    def _decide(self, site: Site, labels: Sequence[Suggestion | None], seen_against: Reason | None = None) -> Outcome:
        found = [site.strings.entry_for(label) if label else None for label in labels]
        entries = entries_for(site, labels)
        change = site.change(entries)
        used = entries if change.uses_strings else []
        reason = _first(
            site.obstacle if site.obstacle in (Reason.LABELLED, Reason.LABELLED_IN_CODE) else None,
            seen_against,
            *objections(site, labels),
            self._patch.obstacle(site.file),
            *(site.strings.obstacle(entry, self._patch) for entry in used),
            Reason.OTHER_LANGUAGE if used and None in found else None,
            change.obstacle,
            None if self._with_guesses or is_reviewed(labels) else Reason.NOT_REVIEWED,
        )
        if not reason:
            self._patch.add(site.file, change.edits)
            self._tables[site.strings] = None
            for entry in used:
                site.strings.use(entry)
        return Outcome(site, labels, reason, code_at(site, entries, change), used, [site.source_line])


def _first(*reasons: Reason | None) -> Reason | None:
    return next(filter(None, reasons), None)
