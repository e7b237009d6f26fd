"""The distinct nameless controls that a team has yet to decide on."""

import io
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from a11y_assist.identity.locators import Locators, Selector
from a11y_assist.labels.team import TeamLabel, same_control, selector_of
from a11y_assist.language.words import spoken
from a11y_assist.results import Finding, Origin, ScreenResult, Surroundings
from a11y_assist.screen import Element, Widget

_THUMBNAIL = 96, 96
_TEXTS = Widget.TEXT, Widget.VIEW  # a web page's text is in plain views
_NEARBY_LEVELS = 3
_NEARBY_NODES = 60  # which keeps the work linear


@dataclass
class Question:
    selector: Selector
    finding: Finding
    """The occurrence with the surest suggestion."""
    screen: str
    occurrences: int = 0
    suggestions: set[str] = field(default_factory=set)
    """Its surroundings can sway the model, so one control may have several."""


def with_selector(finding: Finding, element: Element, locators: Locators) -> Finding:
    """Adds to a finding what `review` and `fix` need: how to know its control again, and a picture of it."""
    png = io.BytesIO()
    if crop := locators.screen.crop(element.box):
        crop.thumbnail(_THUMBNAIL)
        crop.save(png, "PNG", compress_level=1)
    selector = selector_of(element, locators, finding.suggestion)
    return replace(finding, selector=selector, thumbnail=png.getvalue() or None, surroundings=_surroundings(element))


def _surroundings(element: Element) -> Surroundings:
    def ids(elements: Iterable[Element]) -> frozenset[str]:
        return frozenset(it.id_name for it in islice(elements, _NEARBY_NODES) if it.resource_id and it is not element)

    above = list(element.ancestors())
    nearby = dict.fromkeys(it for each in above[:_NEARBY_LEVELS] for it in islice(each.walk(), _NEARBY_NODES))
    return Surroundings(
        ancestors=tuple(it.id_name for it in above if it.resource_id),
        inside=ids(element.walk()),
        siblings=ids(above[0].children if above else ()),
        nearby=ids(nearby),
        texts=tuple((it.id_name, spoken(it.text)) for it in nearby if it.widget in _TEXTS and spoken(it.text)),
    )


def nameless(result: ScreenResult) -> list[tuple[Selector, Finding]]:
    """Returns the nameless controls in a result that was made with `Output.NAMELESS`."""
    return [(finding.selector, finding) for finding in result.findings if finding.selector and not finding.label]


def questions(results: Iterable[ScreenResult], decided: Sequence[TeamLabel]) -> list[Question]:
    """Returns one question for each distinct control that is not yet decided, in the order of the captures."""
    queue: list[Question] = []
    by_element: dict[str, list[Question]] = defaultdict(list)
    for result in results:
        screen = f'"{result.title}" ({result.source})' if result.title else result.source
        for selector, finding in nameless(result):
            if _settled(selector, finding, decided):
                continue
            question = next(
                (asked for asked in by_element[selector.element] if same_control(asked.selector, selector)), None
            )
            if not question:
                question = Question(selector, finding, screen)
                queue.append(question)
                by_element[selector.element].append(question)
            elif _confidence(finding) > _confidence(question.finding):
                question.finding, question.screen = finding, screen
            question.occurrences += 1
            if finding.suggestion:
                question.suggestions.add(finding.suggestion.text)
    return queue


def _settled(selector: Selector, finding: Finding, decided: Sequence[TeamLabel]) -> bool:
    if finding.suggestion:
        return finding.suggestion.origin is Origin.TEAM
    # What was rejected is withheld by now, and with it the reason to note the text beside the control.
    return any(
        label.rejected
        and same_control(
            label.selector, Selector(selector.id, selector.path, selector.icon_hash, label.selector.beside)
        )
        for label in decided
    )


def _confidence(finding: Finding) -> float:
    return finding.suggestion.confidence if finding.suggestion else 0
