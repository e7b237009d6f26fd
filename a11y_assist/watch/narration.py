"""Decides what to say of each screen: all of a new one, and of a changed one only the change."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

from a11y_assist.identity.screens import FEW_STOPS, Page, StopState, same_page
from a11y_assist.language.words import without_counters
from a11y_assist.outputs.wording import NOT_INSPECTABLE, counted
from a11y_assist.results import Control, Finding, ScreenResult
from a11y_assist.rules import missing_screenshot
from a11y_assist.screen import Screen

# Set by judgement: a stop that changes untouched this often, in this time, is a ticker.
_RESTLESS_CHANGES = 2
_RESTLESS_SECONDS = 20

_MOST_NAMED = 3
_MOSTLY_BLIND = "mostly out of a screen reader's reach"


@dataclass(frozen=True)
class Narration:
    new_screen: bool = False
    stops: tuple[int, ...] = ()
    """Those to say, by their index in the reading order."""
    gone: tuple[str, ...] = ()
    """The names of stops that went away with nothing in their place."""

    def __bool__(self) -> bool:
        return bool(self.new_screen or self.stops or self.gone)


class Narrator:
    """Follows one device."""

    def __init__(self) -> None:
        self._last: Page | None = None
        self._changes: dict[Hashable, tuple[int, float]] = {}
        """For each slot that changes untouched: how often, and when last."""
        self._ocr_text: set[str] = set()

    def forget(self) -> None:
        """Takes the next screen for a new one."""
        self._last = None

    def tell(self, screen: Screen, now: float, touched: bool = False) -> Narration:
        """Decides what to say. `touched` means that a finger was just on the screen, and so likely made the change."""
        page = Page.of(screen)
        last, self._last = self._last, page
        if last is None or not same_page(last, page):
            self._changes.clear()
            return Narration(new_screen=True, stops=tuple(range(len(page.stops))))
        return self._change(last.stops, page.stops, now, touched)

    def with_ocr_text(self, narration: Narration, controls: Sequence[Control]) -> Narration:
        """Adds the text read from pixels that is new. A video's frame with no text is no reason to say it twice."""
        read = {index: without_counters(each.speech) for index, each in enumerate(controls) if each.from_pixels}
        came = [index for index, words in read.items() if narration.new_screen or words not in self._ocr_text]
        if read or narration.new_screen:
            self._ocr_text = set(read.values())
        return replace(narration, stops=(*narration.stops, *came))

    def _change(self, before: Sequence[StopState], after: Sequence[StopState], now: float, touched: bool) -> Narration:
        came = _missing_from(before, after)
        went = [before[index] for index in _missing_from(after, before)]
        replaced = {stop.slot: stop for stop in went}
        few = len(came) <= FEW_STOPS and len(went) <= FEW_STOPS
        self._changes = {slot: seen for slot, seen in self._changes.items() if now - seen[1] < _RESTLESS_SECONDS}

        def worth_saying(stop: StopState, was: StopState | None) -> bool:
            if stop.spinner:
                return False
            if stop.typed_in or (was and was.state != stop.state):
                return True
            count, _ = self._changes.get(stop.slot, (0, now))
            restless = few and count >= _RESTLESS_CHANGES
            if few and (restless or not touched):
                self._changes[stop.slot] = count + 1, now
            if was and was.timeless_content == stop.timeless_content:  # a clock, unless a finger set it
                return touched and count == 0
            return not restless

        if stops := tuple(n for n in came if worth_saying(after[n], replaced.get(after[n].slot))):
            return Narration(stops=stops)
        taken = {after[n].slot for n in came}
        return Narration(gone=tuple(stop.name for stop in went if stop.slot not in taken and worth_saying(stop, None)))


def _missing_from(others: Sequence[StopState], stops: Sequence[StopState]) -> list[int]:
    """Returns the indices of the stops that `others` has no match for. One that only moved has a match."""
    unmoved = {(stop.slot, stop.content) for stop in stops} & {(other.slot, other.content) for other in others}
    spare = Counter(other.content for other in others if (other.slot, other.content) not in unmoved)
    missing = []
    for index, stop in enumerate(stops):
        if (stop.slot, stop.content) not in unmoved:
            spare[stop.content] -= 1
            if spare[stop.content] < 0:
                missing.append(index)
    return missing


def told_findings(result: ScreenResult) -> list[Finding]:
    """Returns the findings to count and show. A note already tells of a missing screenshot, and reports list it."""
    return [finding for finding in result.findings if finding.rule != missing_screenshot.RULE.id]


def problem_of(finding: Finding) -> str:
    """Returns the key of a finding's problem. The same fault on 20 rows is one problem."""
    return finding.group or finding.fingerprint


class Wording:
    def __init__(self, as_is: bool) -> None:
        self.as_is = as_is

    def stops(self, result: ScreenResult) -> list[Control]:
        """Returns the stops in reading order, then the text that only OCR found."""
        read = [control for control in result.elements if control.from_pixels and not self.as_is]
        return [control for control in result.elements if not control.from_pixels] + read

    def narrated(self, result: ScreenResult, narration: Narration) -> list[tuple[int, Control]]:
        """Returns the stops to say, each with its index."""
        stops = self.stops(result)
        return [(index, stop) for index, stop in enumerate(stops) if narration.new_screen or index in narration.stops]

    def title(self, result: ScreenResult) -> str:
        return result.title or "Untitled screen"

    def verdict(self, result: ScreenResult) -> str:
        if result.error:
            return f"Unreadable: {result.error}"
        if not result.inspectable:
            return NOT_INSPECTABLE
        problems = set(map(problem_of, told_findings(result)))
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
        """Words a stop as TalkBack does when the user rests on it."""
        return ". ".join(filter(None, (self.stop(control), control.usage_hint)))

    def gone(self, narration: Narration) -> list[str]:
        if self.as_is or not narration.gone:
            return []
        few = len(narration.gone) <= _MOST_NAMED
        return [f"Gone: {'; '.join(narration.gone) if few else counted(len(narration.gone), 'stop')}"]

    def utterances(self, result: ScreenResult, narration: Narration) -> list[str]:
        opening = self.heading(result) if narration.new_screen else self.gone(narration)
        return opening + [self.stop(control) for _, control in self.narrated(result, narration)]
