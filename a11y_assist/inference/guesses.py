"""Weighs the ranker's and UIBert's opinions of each candidate label, and chooses the likeliest to be accepted."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from a11y_assist.inference.candidates import as_copied, is_label, stems_of, telling_words
from a11y_assist.inference.features import Batch, Chunk, Lexicon
from a11y_assist.inference.inputs import NO_CROP, Node
from a11y_assist.inference.ranker import Ranker, Ranking, highest
from a11y_assist.language.meanings import OPEN_ENDED_ICONS, label_key
from a11y_assist.results import Basis

UNCLEAR = "unclear"
"""The icon head's class for blanks, fragments and whole panes. It is never given as an icon."""

_STOCK_LABELS, _UIBERT_OPTIONS, _ICON_CLASSES = 16, 3, 6
_UNRANKED = -6.0
_SHARPER_IS_WORTH = 0.6
"""How much more "Delete alarm" tells a user than "Delete". It is the most that cost no accuracy on held-out folds."""


class Evidence(NamedTuple):
    """What the calibration knows of one candidate. Probabilities are given as logits."""

    bias: float = 0.0
    uibert: float = 0.0
    icon: float = 0.0
    open_ended: float = 0.0
    copied: float = 0.0
    unclear: float = 0.0
    ranker: float = 0.0
    ranker_above_even: float = 0.0
    uibert_if_copied: float = 0.0
    words: float = 0.0
    sharpens: float = 0.0
    """1 if it is another candidate followed by words of the id, as "Delete alarm" is."""


class Option(NamedTuple):
    text: str
    copied: bool
    evidence: Evidence


class Opinion(NamedTuple):
    """All that the networks make of one subject."""

    node: Node
    options: list[Option]
    icon_probabilities: Mapping[str, float]
    nearest_text: str


class Guess(NamedTuple):
    text: str
    copied: bool
    confidence: float
    """The probability that a tester accepts the text."""
    alternatives: tuple[str, ...]
    basis: tuple[Basis, ...]
    icon: str
    icon_probabilities: Mapping[str, float]
    """Of the likeliest few classes."""


def read_opinions(
    outputs: Mapping[str, NDArray[Any]],
    batch: Batch,
    chunks: Sequence[Chunk],
    lexicon: Lexicon,
    icons: Sequence[str],
    ranker: Ranker | None,
) -> Iterator[Opinion]:
    """Yields an opinion of each of the batch's subjects, from UIBert's outputs."""
    nodes = [chunks[row].nodes[index] for row, index in batch.subjects]
    written = [lexicon.spell(outputs["words"][at].tolist(), node.id_words) for at, node in enumerate(nodes)]
    likeliest = [icons[number] for number in outputs["icons"][: len(nodes)].argmax(1)]
    rankings = ranker.rank(batch, chunks, outputs["glyphs"], likeliest, written) if ranker and nodes else []
    for at, (row, _) in enumerate(batch.subjects):
        ranking = rankings[at] if rankings else Ranking([], outputs["icons"][at], "")
        classes = (outputs["icons"][at] + ranking.icons) / 2
        probabilities = {icons[number]: float(classes[number]) for number in highest(classes, _ICON_CLASSES)}
        unclear = probabilities.pop(UNCLEAR, 0.0)
        open_ended = sum(probabilities.get(icon, 0.0) for icon in sorted(OPEN_ENDED_ICONS))
        icon = _logit(next(iter(probabilities.values())))
        shared = Evidence(bias=1.0, icon=icon, open_ended=open_ended, unclear=unclear)
        proposed = _proposed_by_uibert(outputs, at, written[at], batch.texts[row], lexicon)
        yield Opinion(
            nodes[at], _options(nodes[at], ranking, list(proposed), shared), probabilities, ranking.nearest_text
        )


def choose(opinion: Opinion, calibration: Evidence) -> Guess:
    """Chooses the label of the highest expected worth: its probability of acceptance times what it tells."""
    probabilities = 1 / (1 + np.exp(-(np.array([option.evidence for option in opinion.options]) @ calibration)))
    worth = [1 + _SHARPER_IS_WORTH * option.evidence.sharpens for option in opinion.options]
    order = np.argsort(-probabilities * worth, kind="stable")
    best, *others = (opinion.options[index] for index in order[:3])
    confidence = float(probabilities[order[0]])
    icon = next(iter(opinion.icon_probabilities))
    alternatives, basis = tuple(option.text for option in others), _basis(best, opinion, icon)
    return Guess(best.text, best.copied, confidence, alternatives, basis, icon, opinion.icon_probabilities)


def _proposed_by_uibert(
    outputs: Mapping[str, NDArray[Any]], at: int, written: str, texts: Sequence[str], lexicon: Lexicon
) -> Iterator[tuple[str, bool, float]]:
    """Yields labels, with whether each is copied and its probability: the decoder's, stock ones and the pointer's."""
    pointer, stock = outputs["pointers"][at].tolist(), outputs["stock"][at]  # pointing at CLS means not to copy
    if is_label(written):
        yield written, False, pointer[0] * float(outputs["word_chances"][at])
    for number in highest(stock, _STOCK_LABELS):
        if is_label(lexicon.stock_labels[number]):
            yield lexicon.stock_labels[number], False, pointer[0] * float(stock[number])
    pointed: dict[str, float] = {}
    for text, probability in zip(texts, pointer, strict=False):
        if text and probability > 0.01:
            pointed[as_copied(text)] = pointed.get(as_copied(text), 0.0) + probability
    yield from ((text, True, probability) for text, probability in pointed.items())


def _options(node: Node, ranking: Ranking, proposed: list[tuple[str, bool, float]], shared: Evidence) -> list[Option]:
    """Merges both networks' labels by meaning. Each meaning is worded as the ranker, or else UIBert, likes it best."""
    wordings: dict[str, tuple[str, bool, float]] = {}
    for text, copied, score in ranking.labels:
        wordings.setdefault(label_key(text), (text, copied, max(score, _UNRANKED)))
    probabilities: dict[tuple[str, bool], float] = {}
    for rank, (text, copied, probability) in enumerate(sorted(proposed, key=lambda each: -each[2])):
        probabilities.setdefault((label_key(text), copied), probability)
        if rank < _UIBERT_OPTIONS:
            wordings.setdefault(label_key(text), (text, copied, _UNRANKED))
    options, id_stems, spelt = [], _id_stems(node), {stems_of(text) for text, _, _ in wordings.values()}
    for key, (text, copied, score) in wordings.items():
        uibert = _logit(probabilities.get((key, False), 0.0) + probabilities.get((key, True), 0.0))
        stems = () if copied else stems_of(text)
        evidence = shared._replace(
            uibert=uibert,
            copied=copied,
            ranker=score,
            ranker_above_even=max(0.0, score),
            uibert_if_copied=uibert * copied,
            words=min(3, text.count(" ")),
            sharpens=any(stems[:at] in spelt and id_stems.issuperset(stems[at:]) for at in range(1, len(stems))),
        )
        options.append(Option(text, copied, evidence))
    return options


def _basis(option: Option, opinion: Opinion, icon: str) -> tuple[Basis, ...]:
    """Lists the evidence that bears a label out: a glyph that was recognised, and the sources of its words."""
    node, stems = opinion.node, set(stems_of(option.text))
    seen = node.crop != NO_CROP
    found = {
        Basis.GLYPH: option.text == node.ocr if option.copied else seen and icon not in OPEN_ENDED_ICONS,
        Basis.ID: not stems.isdisjoint(_id_stems(node)),
        Basis.NEARBY_TEXT: (
            option.text != node.ocr if option.copied else not stems.isdisjoint(stems_of(opinion.nearest_text))
        ),
    }
    only_evidence = (Basis.GLYPH,) if seen else (Basis.ID,) if _id_stems(node) else ()
    return tuple(basis for basis, holds in found.items() if holds) or only_evidence


def _id_stems(node: Node) -> set[str]:
    return set(stems_of(" ".join(telling_words(node.id_words) or telling_words(node.inner_id_words))))


def _logit(probability: float) -> float:
    probability = min(0.995, max(0.005, probability))
    return math.log(probability / (1 - probability))
