"""Runs the small heads behind the rules that come from the model: widget class, label fit and grouping."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from a11y_assist.inference.encoder import EncodedScreen, Encoder, Encoding
from a11y_assist.inference.features import END, Kind, Lexicon, label_words
from a11y_assist.inference.inputs import Node
from a11y_assist.inference.prediction import Head, LabelDoubt, TextGroup
from a11y_assist.language.meanings import OPEN_ENDED_ICONS, TOGGLE_ICONS
from a11y_assist.language.words import FILLER, stem
from a11y_assist.results import Vector
from a11y_assist.screen import Element, Screen, Widget

LABEL_WORDS = 4
_ANY_NAME = OPEN_ENDED_ICONS | TOGGLE_ICONS

PAIR_FACTS = 22
_REACH = 6
"""How far ahead in the dump a node's partners are sought, which keeps the work linear."""

# A card is this many stops, with at most this many characters in all. Set by judgement.
_FEWEST_LINES, _MOST_LINES, _LONGEST_CARD = 3, 8, 200


def predict_widgets(screen: Screen, encoded: EncodedScreen, encoder: Encoder) -> dict[Element, dict[Widget, float]]:
    """Predicts what each clickable plain view that shows words or a picture really is."""
    inputs, encoding = encoded
    plain = {
        it.element for it in screen.stops if it.element.clickable and it.element.widget in (Widget.VIEW, Widget.LAYOUT)
    }
    asked = {
        index: it for index, it in enumerate(inputs.elements) if it in plain and (it.text or index in encoding.guesses)
    }
    if not (asked and (head := encoder.head(Head.ELEMENT_CLASS))):
        return {}
    if not asked.keys() <= encoding.guesses.keys():
        encoder.complete(encoded)
    rows = head({"tokens": class_inputs(encoding, list(asked))})["chances"].tolist()
    return {element: dict(zip(Widget, row, strict=True)) for element, row in zip(asked.values(), rows, strict=True)}


def doubt_labels(screen: Screen, encoded: EncodedScreen, encoder: Encoder) -> dict[Element, LabelDoubt]:
    """Finds the labelled icons whose label names another icon, or has no word that the model knows."""
    (inputs, encoding), labels = encoded, {stop.element: stop.label for stop in screen.stops if stop.label}
    asked = {index: labels[it] for index, it in enumerate(inputs.elements) if it in labels and index in encoding.glyphs}
    asked = {
        i: label
        for i, label in asked.items()
        if i not in inputs.blank and not is_exempt(label, inputs.nodes[i].id_words)
    }
    if not (asked and (head := encoder.head(Head.LABEL_FIT))):
        return {}
    words = word_numbers(list(asked.values()), encoder.lexicon)
    answer, doubts = head({"words": words}), {}
    for index, numbers, ratios in zip(asked, words.tolist(), answer["ratios"], strict=True):
        guess, unknown = encoding.guesses[index], set(numbers) <= {END, len(encoder.lexicon.words)}
        fit = label_fit(ratios, guess.icon_probabilities, encoder.record.icons)
        if unknown or fit < answer["least_fit"].item():
            doubts[inputs.elements[index]] = LabelDoubt(guess.icon, None if unknown else fit)
    return doubts


def predict_groups(screen: Screen, encoded: EncodedScreen, encoder: Encoder) -> list[TextGroup]:
    """Gives each card the mean probability that two of its stops belong in one."""
    indices, groups = {element: index for index, element in enumerate(encoded.inputs.elements)}, []
    for card, lines in _cards(screen):
        if len(known := [indices[line] for line in lines if line in indices]) > 1 and (
            head := encoder.head(Head.GROUPING)
        ):
            pairs = pair_inputs(encoded.inputs.ltr_nodes, encoder.complete(encoded).encoding.fused, known)
            groups.append(TextGroup(card, lines, float(head(pairs)["chances"].mean())))
    return groups


def _cards(screen: Screen) -> Iterator[tuple[Element, list[Element]]]:
    """Yields each tightest container of a few short stops that have no action, outer ones first."""
    labels = {stop.element: stop.label for stop in screen.stops if stop.label}
    inside: dict[Element, list[Element]] = {}
    cards = []
    for element in reversed(screen.elements):
        parts = [lines for child in element.children if (lines := inside[child])]
        lines = inside[element] = [line for part in parts for line in part][: _MOST_LINES + 1]
        if element in labels and not element.actionable and not parts:
            inside[element] = [element]
        elif len(parts) > 1 and _FEWEST_LINES <= len(lines) <= _MOST_LINES and not screen.is_page(element):
            cards.append((element, lines))
    for card, lines in reversed(cards):
        short = sum(len(labels[line]) for line in lines) <= _LONGEST_CARD
        if short and not any(above.widget is Widget.WEB for above in card.ancestors()):
            yield card, lines


def class_inputs(encoding: Encoding, indices: Sequence[int]) -> NDArray[np.float32]:
    """Returns each node's VH and IMG tokens before fusion, then after it. Fusion blurs a node's own look."""
    nothing = np.zeros_like(encoding.fused[Kind.VH, indices[0]])
    sources = [(tokens, kind) for tokens in (encoding.unfused, encoding.fused) for kind in (Kind.VH, Kind.IMG)]
    return np.array([np.concatenate([tokens.get((kind, at), nothing) for tokens, kind in sources]) for at in indices])


def _words(label: str) -> list[str]:
    return [word for word in label_words(label[:200].lower()) if word not in FILLER and not word.isdecimal()]


def is_exempt(label: str, id_words: Sequence[str]) -> bool:
    """Tells whether a label is a sentence or echoes the id, and so need not name the icon."""
    words, stems = _words(label), set(map(stem, id_words))
    echoes = (stem(word)[: len(each)] == each[: len(stem(word))] for word in words for each in stems if len(each) > 2)
    return len(words) > LABEL_WORDS or any(echoes)


def word_numbers(labels: Sequence[str], lexicon: Lexicon) -> NDArray[np.int64]:
    """Returns [labels, LABEL_WORDS]. Words that the lexicon lacks share the number after its last."""
    unknown = len(lexicon.words)
    rows = [[lexicon.numbers.get(word, unknown) for word in _words(label)] for label in labels]
    return np.array([(row + [END] * LABEL_WORDS)[:LABEL_WORDS] for row in rows], np.int64)


def label_fit(ratios: NDArray[np.float32], icon_probabilities: Mapping[str, float], icons: Sequence[str]) -> float:
    """Returns how much likelier the label is to be this control's own than another's; 1 says nothing either way.

    `ratios` is the head's answer to that for each icon class. Doubt about the icon, and a logo or a photo, which any
    words may name, count as 1.
    """
    judged = {icon: probability for icon, probability in icon_probabilities.items() if icon not in _ANY_NAME}
    return 1 + sum(probability * (float(ratios[icons.index(icon)]) - 1) for icon, probability in judged.items())


def pair_inputs(
    nodes: Sequence[Node], tokens: Mapping[tuple[Kind, int], Vector], indices: Sequence[int]
) -> dict[str, NDArray[Any]]:
    """Builds the grouping head's inputs for two or more `indices` in dump order."""
    pairs = [(one, other) for other in range(len(indices)) for one in range(max(0, other - _REACH), other)]
    first, second = np.array(pairs, np.int64).T
    chosen = [nodes[index] for index in indices]
    boxes = np.array([node.box for node in chosen], np.float32)
    one, other = boxes[first], boxes[second]
    gaps = np.maximum(other[:, :2] - one[:, 2:], one[:, :2] - other[:, 2:])
    offsets = 60 * np.concatenate((other - one, gaps, one[:, 2:] - one[:, :2], other[:, 2:] - other[:, :2]), 1)
    lengths = np.array([len(node.text or node.description) for node in chosen])
    counts = np.column_stack(
        (second - first, np.subtract(*np.array(indices)[[second, first]]), lengths[first], lengths[second])
    )
    ties = np.array([_ties(chosen[one], chosen[other]) for one, other in pairs])
    facts = np.concatenate((offsets, counts, ties), 1)
    return {
        "tokens": np.array([tokens[Kind.VH, index] for index in indices]),
        "first": first,
        "second": second,
        "facts": (np.sign(facts) * np.log1p(np.abs(facts))).astype(np.float32),
    }


def _ties(one: Node, other: Node) -> tuple[int, ...]:
    forks = zip(one.path, other.path, strict=False)
    shared = next((depth for depth, (mine, theirs) in enumerate(forks) if mine != theirs), len(one.path))
    return (
        len(one.path) - shared,
        max(0, len(other.path) - shared),
        shared,
        one.id_words == other.id_words != (),
        one.id_words[:1] == other.id_words[:1] != (),
        bool(one.id_words),
        one.widget == other.widget,
        one.path[-1:] == other.path[-1:],
    )
