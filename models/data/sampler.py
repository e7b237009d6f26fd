"""Draws glyphs, ids and words at random from a corpus, about as often as apps use them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from a11y_assist.inference.guesses import UNCLEAR
from a11y_assist.language.meanings import TOGGLE_ICONS
from a11y_assist.language.words import id_words, words_of
from models.data.concepts import PEOPLE, Concept, load_concepts
from models.data.corpus import Corpus
from models.data.examples import Target
from models.recipe import Recipe

_PREFIXES = ["", "", "", "btn", "iv", "action", "menu", "img", "ib", "button", "toolbar", "ic", "menu item", "fab"]
_SUFFIXES = ["", "", "", "button", "btn", "icon", "view", "iv", "image", "layout", "container"]
_EMPTY_IDS = [
    "icon",
    "image",
    "iv_icon",
    "right",
    "left_button",
    "button",
    "img",
    "action",
    "0_resource_name_obfuscated",
]
_VERBS = {"Add", "Edit", "Delete", "Share", "Save", "Search", "Filter", "Sort", "Close", "Refresh", "Copy", "Remove"}
_NOUNS = """
account alarm album answer article book card category city comment contact entry event expense feed file folder group
habit image item label link list location message note order photo place playlist post product project recipe record
reminder report song station story tag task timer track transaction trip video word workout
"""
NOUNS = _NOUNS.split()


class Icon(NamedTuple):
    crop: int
    target: Target
    resource_id: str


class Sampler:
    def __init__(self, corpus: Corpus, recipe: Recipe) -> None:
        self.corpus = corpus
        self.concepts = load_concepts()
        self._real_share = recipe.real_crop_share
        self.blank = len(corpus.pictures)
        self._drawn: dict[str, list[int]] = defaultdict(list)
        self._from_apps: list[int] = []
        self._open_named: list[int] = []
        for crop, glyph in enumerate(corpus.glyphs[1:], self.blank + 1):
            if not (recipe.app_icons if glyph.from_app else recipe.icon_fonts):
                continue
            if glyph.from_app and glyph.label:
                self._from_apps.append(crop)
            elif glyph.concept < 0:
                self._open_named.append(crop)
            if glyph.concept >= 0:
                self._drawn[self.concepts[glyph.concept].name].append(crop)
        self._by_name = defaultdict(list, {name: list(crops) for name, crops in self._drawn.items()})
        for crop in self._open_named:
            self._by_name[corpus.glyphs[crop - self.blank].label.lower()].append(crop)
        self.real: dict[str, list[int]] = defaultdict(list)
        for crop, icon in enumerate(corpus.picture_icons):
            if icon:
                self.real[icon].append(crop)
        # The painter turns most of these into profile pictures, once it has real ones to take photos from.
        self._people = [crop for name in PEOPLE for crop in self._drawn.get(name, ())] if "avatar" in self.real else []
        self._real_icons = list(self.real)
        self._real_weights = list(accumulate(len(crops) ** 0.7 for crops in self.real.values()))
        self.named = {concept.name: concept for concept in self.concepts}
        self._common = [concept for concept in self.concepts if concept.name in self._drawn]
        self._concept_weights = list(accumulate(self._weight(concept) for concept in self._common))
        nodes = [node for example in corpus.train for node in example.nodes]
        texts = sorted({node.text for node in nodes if sum(map(str.isalpha, node.text)) > 1}) or ["Title"]
        self.titles = [text for text in texts if len(text) <= 32] or texts
        self.sentences = [text for text in texts if len(text) > 20] or texts
        self.ids = sorted({"_".join(node.id_words) for node in nodes})

    def _weight(self, concept: Concept) -> float:
        drawings = Counter(
            {other.name: len(self._drawn[other.name]) for other in self._common if other.icon == concept.icon}
        )
        real = len(self.real.get(concept.icon, ())) * drawings[concept.name] / drawings.total()
        return float(drawings[concept.name] ** 0.4 * (1 + real / 3) ** 0.6)

    def training_crops(self, count: int, random: Random) -> list[int]:
        """Returns a mix for the image encoder to learn from."""
        real = random.choices(self._real_icons, cum_weights=self._real_weights, k=count) if self.real else []
        crops = [
            random.choice(self.real[icon]) for icon in real[: int(count * self._real_share) if self._common else count]
        ]
        crops += random.choices(self._open_named, k=count // 14) if self._open_named else []
        crops += random.choices(self._from_apps, k=count // 7) if self._from_apps else []
        crops += random.choices(self._people, k=count // 20) if self._people else []
        if self._common:
            concepts = random.choices(
                self._common, cum_weights=self._concept_weights, k=count - count // 50 - len(crops)
            )
            crops += [random.choice(self._drawn[concept.name]) for concept in concepts]
        return crops + [self.blank] * (count - len(crops))

    def any_icon(self, random: Random) -> Icon:
        probability = random.random()
        if probability < 0.22 and self._from_apps:
            return self._app_icon(random.choice(self._from_apps))
        if probability < 0.24 and self._open_named:
            crop = random.choice(self._open_named)
            name = self.corpus.glyphs[crop - self.blank].label
            return Icon(crop, Target("", (name,)), self.some_id(name, random))
        if probability < 0.36 and self._common:
            return self._unfamiliar(random)
        if probability > 0.98 or not self._common:
            return Icon(self.blank, Target(UNCLEAR), self.some_id("", random))
        return self.icon(random.choices(self._common, cum_weights=self._concept_weights)[0].name, random)

    def icon(self, name: str, random: Random, labels: tuple[str, ...] = ()) -> Icon:
        """Returns a drawing of the concept. Without `labels`, its id may decide which of its meanings it has."""
        concept = self.named[name]
        crop, resource_id = self.drawing(concept, random), self.some_id(random.choice(concept.ids), random)
        usual, probability = concept.labels[0], random.random()
        if labels:
            resource_id = self.some_id(random.choice(labels), random)
        elif probability < 0.12:
            labels = (random.choice(concept.labels),)
            resource_id = self.resource_id(labels[0], random)
        elif probability < 0.3 and usual in _VERBS:
            labels = (f"{usual} {random.choice(NOUNS)}", usual)
            resource_id = self.resource_id(labels[0], random)
        else:
            hints = [word for word in id_words(resource_id) if len(word) > 3 and word in concept.ids]
            labels = (next((label for label in concept.labels if any(h in label.lower() for h in hints)), usual),)
        return Icon(crop, Target(concept.icon, labels) if crop != self.blank else Target(UNCLEAR), resource_id)

    def drawing(self, concept: Concept, random: Random) -> int:
        real = self.real.get(concept.icon) if concept.icon in TOGGLE_ICONS else None
        if real and random.random() < 0.5:
            return random.choice(real)
        return random.choice(self._drawn.get(concept.name) or real or [self.blank])

    def picture_of(self, icon: str, name: str, labels: Sequence[str], random: Random) -> int:
        """Draws a picture of an icon class: the one called `name`, or else one that goes with the labels."""
        for key in (name, *reversed(name.split())):
            if named := self._by_name.get(key):
                return random.choice(named)
        concepts = [] if name or icon == "logo" else [it for it in self._common if it.icon == icon]
        if not concepts:
            real = self.real.get(icon) if icon != "other" else None
            return random.choice(real or self._open_named or [self.blank])
        wanted = set(words_of(" ".join(labels)))

        def weight(concept: Concept) -> float:
            shared = wanted.intersection(words_of(" ".join(concept.labels[:2])))
            return float(len(self._drawn[concept.name]) ** 0.5 * (0.1 + len(shared) ** 2))

        return self.drawing(random.choices(concepts, list(map(weight, concepts)))[0], random)

    def _unfamiliar(self, random: Random) -> Icon:
        """Returns a picture that the model cannot place, as many an app's own drawings are, so that the id has to say
        it.
        """
        (concept,) = random.choices(self._common, cum_weights=self._concept_weights)
        label = random.choice([concept.labels[0], concept.labels[0], *random.sample(concept.labels, 1)])
        meaning = random.choice([label, random.choice(concept.ids)]) if label == concept.labels[0] else label
        strange = random.choice([self._open_named, self._open_named, self.real.get("picture"), self.real.get("logo")])
        return Icon(
            random.choice(strange or [self.blank]),
            Target(concept.icon, (label,), by_id=True),
            self.resource_id(meaning, random),
        )

    def _app_icon(self, crop: int) -> Icon:
        glyph = self.corpus.glyphs[crop - self.blank]
        if glyph.concept < 0:
            return Icon(crop, Target("", (glyph.label,)), "_".join(glyph.id_words))
        concept = self.concepts[glyph.concept]
        # "Delete" will do for "Delete account", but "Favorite" will not for "Donate".
        also = [label for label in concept.labels if label.lower() in glyph.label.lower()]
        return Icon(crop, Target(concept.icon, (glyph.label, *also)), "_".join(glyph.id_words))

    def some_id(self, meaning: str, random: Random) -> str:
        """Makes up an id: telling, empty, obfuscated or beside the point, as real ids are."""
        probability = random.random()
        if probability < 0.5 and meaning:
            return self.resource_id(meaning, random)
        if probability < 0.6:
            return "".join(random.choices("abcdefghijklmnopqrstuvwxyz0123456789", k=3))
        return random.choice(_EMPTY_IDS if probability < 0.7 else self.ids) if probability < 0.78 else ""

    def resource_id(self, meaning: str, random: Random) -> str:
        affixed = random.choice([f"{random.choice(_PREFIXES)} {meaning}", f"{meaning} {random.choice(_SUFFIXES)}"])
        # Real ids also name the feature or the screen, which is no part of the label.
        scope = random.choice(self.ids).split("_")[: random.choice([0, 0, 0, 1, 2, 3])]
        return "_".join([*scope, *affixed.lower().split()])
