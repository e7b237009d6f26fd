"""Searches screens for a phrase."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nlargest

import numpy as np

from a11y_assist.errors import BadInput
from a11y_assist.find.candidates import Candidate, candidates_on
from a11y_assist.find.features import FindFeatures
from a11y_assist.find.phrase import HEAD, PLAIN_TEXT, Vocabulary, WordVectors, read_phrase
from a11y_assist.find.tap import TapGuard, aim_at
from a11y_assist.inference.encoder import EncodedScreen, Encoder
from a11y_assist.inference.inputs import Trait
from a11y_assist.language.words import words_of
from a11y_assist.results import Match, Origin, ScreenResult, Suggestion, Vector
from a11y_assist.screen import Element, Screen

MOST_MATCHES = 10
SURE = 0.8
# Set by judgement, not fitted. The model card has the accuracy that they give.
_FAINTEST = 0.02

_NOTHING = 0.5
_FAINT, _FAINT_IF_ABSENT = 0.1, 0.25
_EXACT_LABEL_ODDS = 5
_TO_THE_CONTROL = 0.85


class Search:
    """Ranks each screen's stops by the probability that one phrase means them."""

    def __init__(self, phrase: str, encoder: Encoder) -> None:
        self._words = read_phrase(phrase)
        if not (head := encoder.head(HEAD)):
            raise BadInput(f"{encoder.folder} has no `{HEAD}` head. Train one with `python -m models heads`.")
        self._head, self._encoder, self._vocabulary = head, encoder, Vocabulary.load(encoder.head_path(HEAD))

    def matches(
        self, screen: Screen, encoded: EncodedScreen, suggestions: Mapping[Element, Suggestion]
    ) -> Iterator[Match]:
        """Yields the matches, best first, or none if the phrase seems to mean nothing on the screen."""
        team_labels = {element: it.text for element, it in suggestions.items() if it.origin is Origin.TEAM}
        candidates = candidates_on(screen, encoded, team_labels)
        if not (choosable := [index for index, candidate in enumerate(candidates) if candidate.choosable]):
            return
        inputs = FindFeatures(candidates, self._vocabulary, WordVectors(self._encoder)).inputs(self._words)
        logits = self._head({name: array[None] for name, array in inputs.items()})["logits"][0]
        probabilities = probabilities_of(logits, candidates, self._words).tolist()
        best = nlargest(MOST_MATCHES, choosable, key=probabilities.__getitem__)
        guard = TapGuard(self._words, candidates, inputs["matches"], self._vocabulary)
        least = _FAINT_IF_ABSENT if guard.absent else _FAINT if probabilities[-1] >= _NOTHING else 0
        if guard.meaningless or probabilities[best[0]] < least:
            return
        stops = {stop.element: stop for stop in screen.stops}
        for index in best:
            element, probability = encoded.inputs.elements[candidates[index].node_index], probabilities[index]
            if index != best[0] and probability < _FAINTEST:
                break
            stop, (point, obstacle) = stops[element], aim_at(screen, element)
            obstacle = guard.about(candidates[index]) or (obstacle if probability >= SURE else "the match is unclear")
            yield Match(
                source=screen.source,
                bounds=element.box,
                score=round(probability, 4),
                label=stop.label,
                suggestion=None if stop.label else suggestions.get(element),
                role=stop.utterance.role,
                resource_id=element.resource_id,
                class_name=element.class_name,
                tap_point=None if obstacle else point,
                refusal=obstacle,
            )


def best_matches(results: Iterable[ScreenResult]) -> list[Match]:
    """Returns the best matches over all screens, best first."""
    return nlargest(MOST_MATCHES, (match for result in results for match in result.matches), lambda match: match.score)


def probabilities_of(logits: Vector, candidates: Sequence[Candidate], words: Sequence[str]) -> Vector:
    """Turns logits into probabilities, favouring an exact label, and a control over a caption of the same words.

    A phrase that is a control's very label most likely means that control.
    """
    probabilities: Vector = np.exp(logits - np.logaddexp.reduce(logits))
    if not PLAIN_TEXT.isdisjoint(words):
        return probabilities
    controls: dict[tuple[str, ...], list[int]] = {}
    for index, candidate in enumerate(candidates):
        if candidate.choosable and candidate.node.traits & Trait.TAPPABLE and not candidate.hidden:
            controls.setdefault(tuple(words_of(candidate.text or candidate.guess)), []).append(index)
    for index in controls.get(tuple(words), ()):
        probabilities[index] *= _EXACT_LABEL_ODDS if candidates[index].text else 1
    probabilities /= probabilities.sum()
    for index, candidate in enumerate(candidates):
        if candidate.text and not candidate.node.traits & Trait.TAPPABLE:
            named = controls.get(tuple(words_of(candidate.text)), ())
            if len(named) == 1:
                probabilities[named[0]] += _TO_THE_CONTROL * probabilities[index]
                probabilities[index] *= 1 - _TO_THE_CONTROL
    return probabilities
