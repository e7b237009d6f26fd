"""Makes up phrases about a screen, each with everything that it could mean there."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from random import Random

from a11y_assist.find.candidates import Candidate, centre
from a11y_assist.find.features import fields_of
from a11y_assist.find.phrase import ORDINALS, RANKS, ROLE_NOUNS, SHORT_ORDINALS
from a11y_assist.inference.inputs import WIDGET_NUMBERS, Trait
from a11y_assist.language.words import stem, words_of
from a11y_assist.screen import Widget
from models.tasks.referring.examples import Phrase, Scene
from models.tasks.referring.names import everyday_names

_SPOKEN = ("the", "the", "the", "", "", "", "", "tap", "tap the", "open", "press the", "go to", "select", "find the")
_WRITTEN = ("click on the", "click on", "select the", "select", "click the", "go to", "choose the", "tap on the", "")
_CLOSINGS = ("", "", "", "", "", "", "on the page", "of the page", "on the web page", "of the screen")
_PICTURE_NOUNS = ("", "", "", "icon", "icon", "button", "button", "symbol", "option")
_TEXT_NOUNS = ("", "", "", "", "", "button", "button", "option", "tab", "link", "row", "item", "text")
_INDICES: dict[tuple[str, ...], Callable[[float, float], bool]] = {
    ("at the top left", "in the top left corner", "top left", "upper left"): lambda x, y: x < 0.35 and y < 0.22,
    ("at the top right", "in the top right corner", "top right", "upper right"): lambda x, y: x > 0.65 and y < 0.22,
    ("at the bottom left", "in the bottom left corner", "bottom left"): lambda x, y: x < 0.35 and y > 0.75,
    ("at the bottom right", "in the bottom right corner", "lower right"): lambda x, y: x > 0.65 and y > 0.75,
    ("at the top", "in the toolbar", "in the top bar", "top"): lambda x, y: y < 0.2,
    ("at the bottom", "in the bottom bar", "bottom"): lambda x, y: y > 0.78,
    ("on the left", "on the left side", "left"): lambda x, y: x < 0.4,
    ("on the right", "on the right side", "right"): lambda x, y: x > 0.6,
    ("in the middle", "in the centre", "in the center", "middle"): lambda x, y: 0.35 < x < 0.65 and 0.25 < y < 0.75,
}
_RELATIONS = {
    "row": ("next to", "next to", "beside", "for", "by", "near", "on", "of", "which is next to", ""),
    "left": ("left of", "to the left of", "before", "which is left to", "on the left side of"),
    "right": ("right of", "to the right of", "after", "which is right to", "on the right side of"),
    "above": ("above", "over", "which is above", "on top of"),
    "below": ("below", "under", "beneath", "which is below", "underneath"),
    "in": ("on", "in", "for", "next to", "of", "", "", ""),
}
_LONGEST_NAME = 5
_SURE_ICON = 0.6
_WIDGETS = list(WIDGET_NUMBERS)

Named = tuple[str, list[int]]
"""Some words, and the indices of the candidates that they fit."""


def grammar_words() -> set[str]:
    groups = (_SPOKEN, _WRITTEN, _CLOSINGS, _PICTURE_NOUNS, _TEXT_NOUNS, tuple(RANKS), *_INDICES)
    return {
        word for group in (*groups, *ROLE_NOUNS.values(), *_RELATIONS.values()) for word in words_of(" ".join(group))
    }


class Generator:
    def __init__(self, scene: Scene, random: Random) -> None:
        self._scene, self._candidates, self._random = scene, scene.candidates, random
        self._seen = [index for index, candidate in enumerate(scene.candidates) if not candidate.hidden]
        self._choices = [index for index in self._seen if scene.candidates[index].choosable]
        self._texts = [words_of(candidate.text) for candidate in scene.candidates]
        self._icons = [self._icon(index) for index in range(len(scene.candidates))]
        self._stems = {stem(word) for candidate in scene.candidates for field in fields_of(candidate) for word in field}
        self._alike = Counter(map(self._looks, self._choices))
        self._appeal = [self._appeal_of(index) for index in self._choices]
        self._written = not any(candidate.colours for candidate in scene.candidates)

    def phrase(self) -> Phrase | None:
        """Makes up a phrase, or None where the draw came to nothing that a person would say."""
        if not (drawn := self._draw()):
            return None
        target, (name, fitting) = drawn
        several = len(fitting) > 1
        ways = [self._plain, self._by_anchor, self._by_index, self._by_rank, self._by_colour]
        (way,) = self._random.choices(ways, [1.5, 12, 2, 3, 0.7] if several else [4, 1.2, 1.2, 0, 0.5])
        named = way(target, name, fitting)
        return self._framed(*named) if named and target in named[1] else None

    def stray_phrase(self, other: "Generator") -> Phrase | None:
        """Returns a phrase about something that another screen has and this one lacks."""
        if not (drawn := other._draw(by_role=False)):
            return None
        target, (name, _) = drawn
        icon = other._icons[target]
        pictured = any(icon in candidate.icons for candidate in self._candidates) or icon in self._icons
        if (icon and pictured) or not self._stems.isdisjoint(map(stem, words_of(name)[:_LONGEST_NAME])):
            return None
        if not icon and (own := self._draw()) and len(own[1][1]) > 1:
            name = f"{own[1][0]} {self._random.choice(_RELATIONS['row'])} {name}"
        return self._framed(name, [])

    def _draw(self, by_role: bool = True) -> tuple[int, Named] | None:
        if not self._choices:
            return None
        (target,) = self._random.choices(self._choices, self._appeal)
        named = self._name(target, self._choices)
        if by_role and (not named or self._random.random() < (0.4 if self._written else 0.1)):
            return (target, role) if (role := self._role(target)) else None
        if not named:
            return None
        nouns: Sequence[str] = (
            _TEXT_NOUNS if self._candidates[target].node.text or not self._icons[target] else _PICTURE_NOUNS
        )
        if _WIDGETS[self._candidates[target].node.widget] is Widget.FIELD:
            nouns = ("", *ROLE_NOUNS[Widget.FIELD])
        return target, (f"{named[0]} {self._random.choice(nouns)}", named[1])

    def _appeal_of(self, index: int) -> float:
        """Weighs a candidate.

        People ask for controls more than for text, and one of several look-alikes teaches the most.
        """
        if self._candidates[index].node_index < 0:  # it was put there to be asked for
            return 60
        if self._icons[index] or not self._texts[index]:
            return 12 if self._alike[self._looks(index)] > 1 else 4
        return 2 if self._candidates[index].node.traits & Trait.TAPPABLE else 0.7

    def _icon(self, index: int) -> str:
        if control := self._scene.controls.get(index):
            return control.icon
        icon, probability = next(iter(self._candidates[index].icons.items()), ("", 0))
        return icon if probability > _SURE_ICON else ""

    def _name(self, index: int, among: Sequence[int]) -> Named | None:
        """Names a candidate by its icon, its label or a run of its words."""
        random, icon, words = self._random, self._icons[index], self._texts[index]
        control, names = self._scene.controls.get(index), everyday_names()
        if control and random.random() < 0.35:
            return random.choice((control.label, *control.alternates)), self._look_alikes(index, among)
        if icon in names and (not words or random.random() < 0.6):
            name = random.choice(names[icon])
            return name, [other for other in among if name in names.get(self._icons[other], ())]
        if not words:
            return None
        if len(words) > _LONGEST_NAME or random.random() < 0.35:
            start = 0 if random.random() < 0.7 else random.randrange(len(words))
            words = words[start : start + random.randint(1, _LONGEST_NAME - 1)]
        name = " ".join(words)
        holding = [other for other in among if f" {name} " in f" {' '.join(self._texts[other])} "]
        fitting = [other for other in holding if self._texts[other] == words] or holding
        if among is self._choices:
            fitting = sorted({*fitting, *(other for other in among if self._is_captioned(other, name))})
        # Of a heading and a button with the same words, people mean the button.
        tappable = [other for other in fitting if self._candidates[other].node.traits & Trait.TAPPABLE]
        return name, (tappable if tappable and among is self._choices else fitting)

    def _is_captioned(self, index: int, name: str) -> bool:
        control = self._scene.controls.get(index)
        label = control.label if control else self._candidates[index].guess
        return not self._texts[index] and " ".join(words_of(label)) == name

    def _look_alikes(self, index: int, among: Sequence[int]) -> list[int]:
        return [other for other in among if self._looks(other) == self._looks(index)]

    def _looks(self, index: int) -> Hashable:
        candidate = self._candidates[index]
        return next(iter(candidate.icons), ""), candidate.guess, candidate.text, candidate.node.id_words

    def _role(self, index: int) -> Named | None:
        widget = self._candidates[index].node.widget
        nouns = ROLE_NOUNS.get(_WIDGETS[widget])
        fitting = [other for other in self._choices if self._candidates[other].node.widget == widget]
        return (self._random.choice(nouns), fitting) if nouns else None

    def _plain(self, _: int, name: str, fitting: list[int]) -> Named | None:
        return name, fitting

    def _by_index(self, target: int, name: str, fitting: list[int]) -> Named | None:
        true = [(words, holds) for words, holds in _INDICES.items() if holds(*centre(self._candidates[target]))]
        if not true:
            return None
        words, holds = self._random.choice(true)
        index = self._random.choice(words)
        text = f"{name} {index}" if "the" in index.split() else f"{index} {name}"
        there = [other for other in fitting if holds(*centre(self._candidates[other]))]
        return (text, there) if len(there) < 3 else None

    def _by_rank(self, target: int, name: str, fitting: list[int]) -> Named | None:
        if target not in fitting:
            return None
        rank, ordinals = fitting.index(target), SHORT_ORDINALS if self._random.random() < 0.15 else ORDINALS
        if target == fitting[-1] and self._random.random() < 0.6:
            return f"last {name}", [target]
        return (f"{ordinals[rank]} {name}", [target]) if rank < len(ordinals) else None

    def _by_colour(self, target: int, name: str, fitting: list[int]) -> Named | None:
        def main_colour(candidate: Candidate) -> str:
            return max(candidate.colours, key=candidate.colours.__getitem__, default="")

        colour = main_colour(self._candidates[target])
        same = [other for other in fitting if main_colour(self._candidates[other]) == colour]
        return (f"{colour} {name}", same) if colour else None

    def _by_anchor(self, target: int, name: str, fitting: list[int]) -> Named | None:
        random, candidates = self._random, self._candidates
        (relation,) = random.choices(list(_RELATIONS), [6, 1, 1, 0.8, 1.5, 6])
        near = sorted(
            (distance, index)
            for index in self._seen
            if index not in fitting
            and (distance := _distance(candidates[target], candidates[index], relation)) is not None
        )
        if not near:
            return None
        anchor = random.choice(near[:2] if relation == "row" else near[:1])[1]
        if relation == "row" and _in_another_card(candidates[target], candidates[anchor], candidates):
            return None
        named = self._name(anchor, self._seen)
        if not named or not all(
            _holds(candidates[anchor], candidates[it]) or _holds(candidates[it], candidates[anchor]) for it in named[1]
        ):
            return None
        rivals = [(_distance(candidates[other], candidates[anchor], relation), other) for other in fitting]
        nearest = min(((distance, other) for distance, other in rivals if distance is not None), default=(0, -1))[1]
        return f"{name} {random.choice(_RELATIONS[relation])} {random.choice(('', '', 'the'))} {named[0]}", [nearest]

    def _framed(self, text: str, targets: Sequence[int]) -> Phrase:
        random = self._random
        if self._written or random.random() < 0.1:
            return Phrase(f"{random.choice(_WRITTEN)} {text} {random.choice(_CLOSINGS)}", tuple(targets))
        return Phrase(f"{random.choice(_SPOKEN)} {text}", tuple(targets))


def _holds(outer: Candidate, inner: Candidate) -> bool:
    (left, top, right, bottom), (x, y) = outer.node.box, centre(inner)
    return left <= x <= right and top <= y <= bottom and right - left >= inner.node.box[2] - inner.node.box[0]


def _in_another_card(candidate: Candidate, anchor: Candidate, candidates: Sequence[Candidate]) -> bool:
    """Tells whether a control is in another card. It is named after the card that holds it."""
    cards = [
        card
        for card in candidates
        if card is not candidate and card.choosable and card.text and _holds(card, candidate)
    ]
    return any(not _holds(card, anchor) for card in cards)


def _distance(candidate: Candidate, anchor: Candidate, relation: str) -> float | None:
    """Returns the distance to the anchor, or None unless the candidate lies in that relation to it."""
    (left, top, right, bottom), (their_left, their_top, their_right, their_bottom) = candidate.node.box, anchor.node.box
    if relation == "in":
        return (their_right - their_left) * (their_bottom - their_top) if _holds(anchor, candidate) else None
    gaps = {
        "left": their_left - right,
        "right": left - their_right,
        "above": their_top - bottom,
        "below": top - their_bottom,
    }
    across, down = max(gaps["left"], gaps["right"]), max(gaps["above"], gaps["below"])
    gap, aside, most = (down, across, 0.15) if relation in ("above", "below") else (across, down, 1)
    return gap if aside < -0.005 and -0.01 <= gaps.get(relation, gap) <= most else None
