"""The distinct nameless controls that a team has yet to decide on."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from a11y_assist.gate.config import Config
from a11y_assist.gate.labels import same_control
from a11y_assist.identity import Marks
from a11y_assist.results import Finding, Origin, ScreenResult


@dataclass
class Question:
    marks: Marks
    finding: Finding
    """The occurrence with the surest suggestion."""
    screen: str
    places: int = 0
    suggestions: set[str] = field(default_factory=set)
    """Its surroundings can sway the model, so one control may have several."""


def nameless(result: ScreenResult) -> list[tuple[Marks, Finding]]:
    """For a result of a pipeline with `keep_marks`."""
    return [(finding.marks, finding) for finding in result.findings if finding.marks and not finding.label]


def questions(results: Iterable[ScreenResult], config: Config) -> list[Question]:
    """In the order of the captures."""
    queue: list[Question] = []
    by_element: dict[str, list[Question]] = defaultdict(list)
    for result in results:
        screen = f'"{result.title}" ({result.source})' if result.title else result.source
        for marks, finding in nameless(result):
            if _settled(marks, finding, config):
                continue
            question = next((asked for asked in by_element[marks.element] if same_control(asked.marks, marks)), None)
            if not question:
                question = Question(marks, finding, screen)
                queue.append(question)
                by_element[marks.element].append(question)
            elif _confidence(finding) > _confidence(question.finding):
                question.finding, question.screen = finding, screen
            question.places += 1
            if finding.suggestion:
                question.suggestions.add(finding.suggestion.text)
    return queue


def _settled(marks: Marks, finding: Finding, config: Config) -> bool:
    if finding.suggestion:
        return finding.suggestion.origin is Origin.TEAM
    # What was rejected is withheld by now, and with it the reason to note the text beside the control.
    return any(
        label.rejected and same_control(label.marks, Marks(marks.id, marks.place, marks.look, label.marks.beside))
        for label in config.labels
    )


def _confidence(finding: Finding) -> float:
    return finding.suggestion.confidence if finding.suggestion else 0
