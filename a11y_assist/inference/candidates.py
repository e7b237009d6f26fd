"""Lists the labels that a control could have, and the features by which the ranker weighs them.

Every known label is always a candidate. This module proposes the others: phrases from the ids, text nearby, and the
decoder's own label. Training and inference both use it, and changing it means retraining the ranker.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from heapq import nlargest
from typing import NamedTuple

import numpy as np

from a11y_assist.inference.inputs import NO_CROP, WIDGET_NUMBERS, Node, Trait
from a11y_assist.language.meanings import content_words
from a11y_assist.language.words import ID_FILLER, stem
from a11y_assist.screen import Widget

MOST_CANDIDATES = 24
CONTEXT_TEXTS = 5
CONTROL_FACTS = 43
CANDIDATE_FACTS = 31
COPIED_FACT = 13
UNKNOWN = -1
PLACEHOLDERS = ("Area", "Image", "List", "Pages", "Text field", "Value", "Web content")
"""What UIBert is taught to write where nothing names a control. They are never suggested."""

_NEAREST_TEXTS, _RELATED_LABELS, _LONGEST_PHRASE = 6, 6, 3
_TITLE_BAND = 0.13
_BANDS = np.linspace(0, 1, 6).tolist()
_FIELD = WIDGET_NUMBERS[Widget.FIELD]
_WIDGET_GROUPS = [
    {WIDGET_NUMBERS[widget] for widget in group}
    for group in ([Widget.FIELD], [Widget.SLIDER, Widget.SPINNER], [Widget.CHECKBOX, Widget.RADIO], [Widget.SWITCH])
]
_ROLES_AND_STATES = ("Checkbox", "Check box", "Checked", "Radio button", "Selected", "Switch", "Toggle")
_NO_LABELS = set(map(content_words, (*PLACEHOLDERS, *_ROLES_AND_STATES)))  # a screen reader says the latter anyway


class Candidate(NamedTuple):
    text: str
    copied: bool
    """Its words are on the screen."""
    known: int
    """Its index among the known labels, or UNKNOWN."""
    head: int
    """The same for its longest start that is a known label, as "Delete" is of "Delete alarm"."""
    facts: list[float]


class Query(NamedTuple):
    """One control, as the ranker is asked about it."""

    texts: list[str]
    """The words of its id, of the id inside it and of the id around it, the nearest text and the screen's title."""
    facts: list[float]
    crops: tuple[int, int, int]
    """Its own picture, and the nearest ones to its left and right."""
    candidates: list[Candidate]

    @property
    def nearest_text(self) -> str:
        return self.texts[3]


@lru_cache(maxsize=16384)
def is_label(text: str) -> bool:
    return content_words(text) not in _NO_LABELS


def as_copied(text: str) -> str:
    """Drops the colon or star that follows a caption."""
    return text.rstrip(":：* ") or text


@lru_cache(maxsize=16384)
def stems_of(text: str) -> tuple[str, ...]:
    return tuple(map(stem, content_words(text[:80])))


def telling_words(id_words: Sequence[str]) -> list[str]:
    """Drops the words of an id that say nothing. A last "menu" does say something, where a first one does not."""
    kept = [word for word in id_words if word not in ID_FILLER and word not in ("name", "resource") and len(word) > 1]
    return [*kept, "menu"] if "menu" in id_words[-2:] and (not kept or id_words[-1] == "menu") else kept


class KnownLabels:
    """The labels that many apps use, commonest first, and the usual label of each icon class."""

    def __init__(self, labels: Sequence[str], stems: Sequence[str], by_icon: Mapping[str, str]) -> None:
        self.labels, self.stems, self.by_icon = labels, stems, by_icon
        self._stems = [tuple(joined.split()) for joined in stems]
        self._indices = {words: index for index, words in reversed(list(enumerate(self._stems)))}
        self._with_stem: dict[str, list[int]] = defaultdict(list)
        for index, words in enumerate(self._stems):
            for word in words:
                self._with_stem[word].append(index)

    def find(self, stems: tuple[str, ...]) -> int:
        return self._indices.get(stems, UNKNOWN)

    def head_of(self, stems: tuple[str, ...]) -> int:
        starts = (self.find(stems[:length]) for length in range(min(3, len(stems) - 1), 0, -1))
        return next((index for index in starts if index != UNKNOWN), UNKNOWN)

    def related(self, stems: set[str]) -> list[str]:
        """Returns the labels that these stems spell out best, the commoner first among equals."""

        def fit(index: int) -> tuple[float, int]:
            shared = len(stems.intersection(self._stems[index]))
            return shared - 0.6 * (len(self._stems[index]) - shared), -index

        sharing = {index for word in stems for index in self._with_stem.get(word, ())[:40]}
        return [self.labels[index] for index in nlargest(_RELATED_LABELS, sharing, key=fit)]


class Surroundings:
    """The nodes around some controls, laid out from left to right, with what all their queries share."""

    def __init__(self, nodes: Sequence[Node], known: KnownLabels) -> None:
        self._nodes, self._known = nodes, known
        self._texts = [node for node in nodes if _shown(node)]
        self._pictures = [node for node in nodes if node.crop != NO_CROP and not node.traits & Trait.INSIDE_STOP.value]
        self._fields = [node for node in nodes if node.widget == _FIELD]
        self._title = next((node.text for node in self._texts if node.text and node.box[1] < _TITLE_BAND), "")

    def query(self, index: int, icon: str, written: str = "") -> Query:
        """Builds the query for a node, given its icon class and the label that the decoder wrote for it."""
        node = self._nodes[index]
        ids = [telling_words(words) for words in (node.id_words, node.inner_id_words, node.outer_id_words)]
        nearby = sorted((it for it in self._texts if it is not node), key=lambda it: _distance(node, it))[
            :_NEAREST_TEXTS
        ]
        nearest = _shown(nearby[0]) if nearby and _distance(node, nearby[0]) < 0.25 else ""
        texts = [*map(" ".join, ids), nearest, self._title]
        stems = [set(stems_of(text)) for text in texts]
        level = [(it.box[0], it.crop) for it in self._pictures if it is not node and _level(node, it)]
        left = max((it for it in level if it[0] < node.box[0]), default=(0, NO_CROP))[1]
        right = min((it for it in level if it[0] > node.box[0]), default=(0, NO_CROP))[1]

        proposals: dict[object, tuple[str, list[float] | None]] = {}
        if node.ocr:
            proposals[node.ocr] = node.ocr, [0.0] * 16 + [1.0]
        for rank, other in enumerate(nearby):
            text = as_copied(_shown(other))
            proposals.setdefault(text, (text, _relation(node, other, rank)))
        for text in (written, *self._known.related(stems[0] | stems[1]), *self._phrases(ids[0] or ids[1], icon)):
            if text and is_label(text):
                proposals.setdefault(stems_of(text), (text[0].upper() + text[1:], None))
        candidates = [self._candidate(*proposal, stems) for proposal in list(proposals.values())[:MOST_CANDIDATES]]
        return Query(texts, self._facts(node, texts, len(level), nearby), (node.crop, left, right), candidates)

    def _phrases(self, words: list[str], icon: str) -> Iterator[str]:
        """Yields runs of an id's words from its end, its last two swapped, and the icon's verb with its last words."""
        for end in range(len(words), max(0, len(words) - 2), -1):
            yield from (" ".join(words[start:end]) for start in range(max(0, end - _LONGEST_PHRASE), end))
        if len(words) > 1:
            yield f"{words[-1]} {words[-2]}"
        if verb := self._known.by_icon.get(icon):
            yield from (f"{verb} {word}" for word in reversed(words[-2:]) if stem(word) not in stems_of(verb))

    def _candidate(self, text: str, relation: list[float] | None, sources: list[set[str]]) -> Candidate:
        stems, own = stems_of(text), sources[0] or sources[1]
        known, head, count = self._known.find(stems), self._known.head_of(stems), max(1, len(stems))
        facts = [
            *(len(source.intersection(stems)) / count for source in sources),
            len(own.intersection(stems)) / max(1, len(own)),
            bool(stems) and stems[0] in own,
            bool(stems) and stems[-1] in own,
            known != UNKNOWN,
            head != UNKNOWN,
            math.log(count) / 2,
            sum(map(str.isalpha, text)) / len(text),
            text.isascii(),
            relation is not None,
            *(relation or [0.0] * 17),
        ]
        return Candidate(text, relation is not None, known, head, facts)

    def _facts(self, node: Node, texts: list[str], level_pictures: int, nearby: list[Node]) -> list[float]:
        left, top, right, bottom = node.box
        x, y = (left + right) / 2, (top + bottom) / 2
        copies = sum(it.crop == node.crop and it is not node for it in self._pictures)
        fields = [it for it in self._fields if it is not node and _level(node, it)]
        return [
            *(math.exp(-(((value - band) * 5) ** 2)) for value in (x, y) for band in _BANDS),
            *(y < _TITLE_BAND, y < _TITLE_BAND and x < 0.15, y < _TITLE_BAND and x > 0.85, y > 0.85),
            *(math.log(side + 0.01) / 2 + 1 for side in (right - left, bottom - top)),
            *(node.widget in group for group in _WIDGET_GROUPS),
            *(bool(node.traits & trait.value) for trait in (Trait.CHECKABLE, Trait.CHECKED, Trait.SECRET)),
            *(node.crop != NO_CROP, bool(node.ocr), *map(bool, texts)),
            *(min(copies, 3) / 3, min(level_pictures, 5) / 5),
            *(bool(fields), any(it.box[0] < x for it in fields), any(it.traits & Trait.SECRET.value for it in fields)),
            *(_relation(node, nearby[0], 0)[:6] if nearby else [0.0] * 6),
        ]


def _shown(node: Node) -> str:
    """Returns a node's words, unless they are the very description that the model is to guess."""
    return node.text or ("" if node.traits & Trait.ANSWER.value else node.description) or node.ocr


def _level(node: Node, other: Node) -> bool:
    return other.box[1] < (node.box[1] + node.box[3]) / 2 < other.box[3]


def _gaps(node: Node, other: Node) -> tuple[float, float]:
    """Returns the space between two boxes, across and down. Below zero, they overlap."""
    (left, top, right, bottom), theirs = node.box, other.box
    return max(theirs[0] - right, left - theirs[2]), max(theirs[1] - bottom, top - theirs[3])


def _distance(node: Node, other: Node) -> float:
    """Measures how far off a text is. One in the same row counts as near, even across the screen."""
    across, down = _gaps(node, other)
    return 0.12 * max(0, across) + 2 * max(0, down) + 0.1 * abs(other.box[1] - node.box[1])


def _relation(node: Node, other: Node, rank: int) -> list[float]:
    """Describes how a text lies to a control, on the screen and in the tree."""
    (left, top, right, bottom), theirs = node.box, other.box
    offsets = (theirs[0] + theirs[2] - left - right) / 2, theirs[1] + theirs[3] - top - bottom, *_gaps(node, other)
    forks = enumerate(zip(node.path, other.path, strict=False))
    shared = next((depth for depth, (one, two) in forks if one != two), min(len(node.path), len(other.path)))
    return [
        *(math.asinh(40 * offset) / 2 for offset in offsets),
        offsets[2] < 0,
        offsets[3] < 0,
        *(math.asinh(40 * offset) / 2 for offset in (theirs[0] - left, 2 * (theirs[1] - top), theirs[3] - theirs[1])),
        *(math.sqrt(len(path) - shared) for path in (node.path, other.path)),
        other.path[-1:] == (0,),
        rank == 0,
        rank / _NEAREST_TEXTS,
        bool(other.traits & Trait.TAPPABLE.value),
        other.widget == _FIELD,
        0.0,
    ]
