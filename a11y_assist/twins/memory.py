"""Remembers an app's labelled icons from screen to screen."""

from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from a11y_assist.gate.config import Config
from a11y_assist.results import CONFIDENT, Control, Finding, Origin, ScreenResult, Suggestion
from a11y_assist.rules.inconsistent_label import compare, same_wording
from a11y_assist.screen.speech import suggested_speech
from a11y_assist.twins.icon import Icon

LOOK_AHEAD = 40
_MOST_KINDS = 400
_MOST_OF_A_KIND = 24
# About how often a labelled icon has its twin's label: with the same id, in the same place, and with neither.
_SAME_ID, _SAME_PLACE, _SAME_LOOK = 0.9, 0.85, 0.6


class Twins:
    """Runs where the results come together, in their order, so that how the work was shared out changes nothing."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._labelled: OrderedDict[tuple[str, str], deque[Icon]] = OrderedDict()

    def apply(self, result: ScreenResult) -> ScreenResult:
        """With what this screen and the earlier ones show."""
        self._remember(result)
        return self._settle(result)

    def apply_to_all(self, results: Iterable[ScreenResult]) -> Iterator[ScreenResult]:
        """With the next LOOK_AHEAD screens too."""
        waiting: deque[ScreenResult] = deque()
        for result in results:
            self._remember(result)
            waiting.append(result)
            while waiting and (len(waiting) > LOOK_AHEAD or not waiting[0].icons):
                yield self._settle(waiting.popleft())
        yield from map(self._settle, waiting)

    def _remember(self, result: ScreenResult) -> None:
        for icon in (icon for icon in result.icons if icon.label):
            key = result.package, icon.guess.icon
            kind = self._labelled.setdefault(key, deque(maxlen=_MOST_OF_A_KIND))
            self._labelled.move_to_end(key)
            if not any(_repeats(icon, known) for known in kind):
                kind.append(icon)
            if len(self._labelled) > _MOST_KINDS:
                self._labelled.popitem(last=False)

    def _settle(self, result: ScreenResult) -> ScreenResult:
        controls, lent, found = list(result.elements), {}, []
        for icon in result.icons:
            twins = [it for it in self._labelled.get((result.package, icon.guess.icon), ()) if icon.is_twin_of(it)]
            if not icon.label and (suggestion := _borrowed(icon, twins)):
                control = controls[icon.stop]
                speech = suggested_speech(icon.utterance, suggestion.hedged)
                controls[icon.stop] = replace(control, suggestion=suggestion, speech=speech)
                lent[_whereabouts(control)] = suggestion
            elif icon.draft and (finding := compare(icon.draft, _counterparts(icon, twins))):
                found.append(finding)
        shown, hidden = self._config.sift(found)
        return replace(
            result,
            icons=(),
            elements=tuple(controls),
            findings=(*(_with_lent(finding, lent) for finding in result.findings), *shown),
            hidden=(*(_with_lent(finding, lent) for finding in result.hidden), *hidden),
        )


def _repeats(icon: Icon, known: Icon) -> bool:
    same = (icon.label, icon.id_name, icon.guess.text) == (known.label, known.id_name, known.guess.text)
    return same and icon.same_place(known) and icon.is_twin_of(known)


def _borrowed(icon: Icon, twins: list[Icon]) -> Suggestion | None:
    """None if the twins disagree, as the label then depends on more than the icon."""
    closest, confidence = [twin for twin in twins if icon.same_id(twin)], _SAME_ID
    if not closest:
        closest, confidence = [twin for twin in twins if icon.same_place(twin)], _SAME_PLACE
    if not closest:
        closest, confidence = twins, _SAME_LOOK
    labels = [twin.label for twin in closest if twin.label]
    if not labels or labels[0].casefold() in icon.rejected or not all(same_wording(labels[0], it) for it in labels):
        return None
    if same_wording(labels[0], icon.guess.text):
        confidence = max(confidence, icon.guess.confidence)
    elif icon.guess.confidence >= CONFIDENT and (confidence < _SAME_ID or _is_longer_form(labels[0], icon.guess.text)):
        return None  # the arrow that is "Collapse" in a search bar is "Back" elsewhere
    return Suggestion(labels[0], confidence, icon.guess.icon, Origin.TWIN)


def _is_longer_form(label: str, guess: str) -> bool:
    """As "Synchronization" is of "Sync": it tells a listener no more."""
    return " " not in label and label.casefold().startswith(guess.casefold())


def _counterparts(icon: Icon, twins: list[Icon]) -> list[str]:
    """The labels of the twins that surely do the same, oldest first. Those of rows may be each row's own."""
    sure = (twin for twin in twins if icon.same_id(twin) or (icon.same_place(twin) and icon.id_name == twin.id_name))
    return [twin.label for twin in sure if twin.label and not (twin.in_row or icon.in_row)]


def _whereabouts(item: Control | Finding) -> object:
    return item.bounds, item.resource_id, item.class_name


def _with_lent(finding: Finding, lent: dict[object, Suggestion]) -> Finding:
    suggestion = None if finding.label else lent.get(_whereabouts(finding))
    return replace(finding, suggestion=suggestion) if suggestion else finding
