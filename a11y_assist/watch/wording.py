"""The words of the narration, which are the same in speech and in print."""

from a11y_assist.outputs.wording import NOT_INSPECTABLE, counted
from a11y_assist.results import Control, Finding, ScreenResult
from a11y_assist.watch.narration import Narration

_MOST_NAMED = 3
_MOSTLY_BLIND = "mostly out of a screen reader's reach"


def problem_of(finding: Finding) -> str:
    """The same fault on 20 rows is one problem."""
    return finding.group or finding.fingerprint


class Wording:
    def __init__(self, as_is: bool) -> None:
        self.as_is = as_is

    def stops(self, result: ScreenResult) -> list[Control]:
        """In reading order, then the text that only OCR found."""
        read = [control for control in result.elements if control.from_pixels and not self.as_is]
        return [control for control in result.elements if not control.from_pixels] + read

    def narrated(self, result: ScreenResult, narration: Narration) -> list[tuple[int, Control]]:
        """The stops to say, each with its place."""
        stops = self.stops(result)
        return [(place, stop) for place, stop in enumerate(stops) if narration.new_screen or place in narration.stops]

    def title(self, result: ScreenResult) -> str:
        return result.title or "Untitled screen"

    def verdict(self, result: ScreenResult) -> str:
        if result.error:
            return f"Unreadable: {result.error}"
        if not result.inspectable:
            return NOT_INSPECTABLE
        problems = set(map(problem_of, result.findings))
        if result.blind:
            return f"{counted(len(problems), 'problem')}, and " * bool(problems) + _MOSTLY_BLIND
        return counted(len(problems), "problem") if problems else "no problems found"

    def heading(self, result: ScreenResult) -> list[str]:
        if self.as_is and result.inspectable:
            return [result.title] if result.title else []
        return [f"{self.title(result)}, {self.verdict(result)}"]

    def stop(self, control: Control) -> str:
        return control.speech_as_is if self.as_is else control.speech

    def stop_in_full(self, control: Control) -> str:
        """As TalkBack says a stop that the user rests on."""
        return ". ".join(filter(None, (self.stop(control), control.usage_hint)))

    def gone(self, narration: Narration) -> list[str]:
        if self.as_is or not narration.gone:
            return []
        few = len(narration.gone) <= _MOST_NAMED
        return [f"Gone: {'; '.join(narration.gone) if few else counted(len(narration.gone), 'stop')}"]

    def utterances(self, result: ScreenResult, narration: Narration) -> list[str]:
        opening = self.heading(result) if narration.new_screen else self.gone(narration)
        return opening + [self.stop(control) for _, control in self.narrated(result, narration)]
