"""Answers the rules' questions from a screen's one encoder pass. A head runs only when a rule asks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from a11y_assist.model import grouping, label_fit, roles
from a11y_assist.model.encoder import Encoder, Encoding
from a11y_assist.model.lexicon import END
from a11y_assist.model.nodes import NO_CROP
from a11y_assist.model.session import Network
from a11y_assist.model.view import View
from a11y_assist.screen import Element, Stop, Widget
from a11y_assist.understanding import NoAnswer

_SURE_OF_ICON = 0.6


class LabelDoubt(NamedTuple):
    stop: Stop
    icon: str
    fit: float | None
    """None if the model knows none of the label's words."""


@dataclass
class Inspector:
    encoder: Encoder
    view: View
    encoding: Encoding

    def label_doubts(self, stops: Sequence[Stop]) -> list[LabelDoubt]:
        """The labelled icons whose label names another icon, or has no word that the model knows."""
        head, lexicon, view = self._head(label_fit.HEAD), self.encoder.lexicon, self.view
        placed = [(stop, self._places[stop.element]) for stop in stops if stop.element in self._places]
        seen = [
            (stop, place) for stop, place in placed if view.nodes[place].crop != NO_CROP and place not in view.blank
        ]
        seen = [(stop, at) for stop, at in seen if not label_fit.is_exempt(stop.label or "", view.nodes[at].id_words)]
        if not seen:
            return []
        words = label_fit.word_numbers([stop.label or "" for stop, _ in seen], lexicon)
        answer, doubts = head({"words": words}), []
        for (stop, place), numbers, ratios in zip(seen, words.tolist(), answer["ratios"], strict=True):
            guess = self.encoding.guesses[place]
            fit = label_fit.label_fit(ratios, guess.icon_chances, self.encoder.record.icons)
            if set(numbers) <= {END, len(lexicon.words)}:
                doubts.append(LabelDoubt(stop, guess.icon, None))
            elif fit < answer["least_fit"].item():
                doubts.append(LabelDoubt(stop, guess.icon, fit))
        return doubts

    def widget_chances(self, elements: Sequence[Element]) -> dict[Element, dict[Widget, float]]:
        """What each of these plain views may really be."""
        head, elements = self._head(roles.HEAD), [element for element in elements if element in self._places]
        if not elements:
            return {}
        inputs = roles.class_inputs(self._whole, [self._places[element] for element in elements])
        rows = head({"tokens": inputs})["chances"].tolist()
        return {element: dict(zip(Widget, row, strict=True)) for element, row in zip(elements, rows, strict=True)}

    def icon_of(self, element: Element) -> str | None:
        """The class of a textless control's picture, if the model is sure of it."""
        guess = self.encoding.guesses.get(self._places.get(element, -1))
        return guess.icon if guess and guess.icon_chances[guess.icon] >= _SURE_OF_ICON else None

    def togetherness(self, elements: Sequence[Element]) -> float:
        """The mean chance that two of these stops, given in dump order, belong in one."""
        head, places = self._head(grouping.HEAD), [self._places[each] for each in elements if each in self._places]
        if len(places) < 2:
            return 0
        return float(head(grouping.pair_inputs(self.view.nodes, self._whole.fused, places))["chances"].mean())

    @cached_property
    def _places(self) -> dict[Element, int]:
        return {element: place for place, element in enumerate(self.view.elements)}

    @cached_property
    def _whole(self) -> Encoding:
        """With the windows that held nothing to name, and so were passed over."""
        return self.encoder.complete(self.view.nodes, self.view.crops, self.encoding)

    def _head(self, name: str) -> Network:
        if head := self.encoder.head(name):
            return head
        raise NoAnswer(f"this model has no {name} head; `python -m models heads` trains it")
