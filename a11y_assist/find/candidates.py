"""Lists the candidates on a screen: what a phrase can mean, or can mention on the way."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from PIL import Image

from a11y_assist.find.phrase import COLOURS
from a11y_assist.inference.encoder import EncodedScreen, Encoding, node_token
from a11y_assist.inference.inputs import Node
from a11y_assist.results import Vector
from a11y_assist.screen import Box, Element, Screen

_ROW_BANDS = 60
_LONGEST_TEXT = 300
_HUE_ENDS = np.array([14, 42, 68, 172, 255, 295, 345]) * 255 / 360
_SAMPLES = 24


class Candidate(NamedTuple):
    node_index: int
    """Its node's index in the list that was encoded."""
    node: Node
    text: str
    choosable: bool
    hidden: bool
    guess: str
    icons: Mapping[str, float]
    colours: Mapping[str, float]
    token: Vector
    """The sum of its IMG and VH tokens."""
    unfused_token: Vector


def candidate_of(index: int, node: Node, encoding: Encoding, text: str, choosable: bool) -> Candidate:
    guess = encoding.guesses.get(index)
    fused, unfused = node_token(encoding, index), node_token(encoding, index, fused=False)
    words, icons = (guess.text, guess.icon_probabilities) if guess else ("", {})
    return Candidate(index, node, text[:_LONGEST_TEXT], choosable, False, words, icons, {}, fused, unfused)


def candidates_on(screen: Screen, encoded: EncodedScreen, team_labels: Mapping[Element, str]) -> list[Candidate]:
    """Lists the stops, which can be chosen, and the text and pictures around and in them, row by row."""
    inputs, encoding = encoded
    labels = {stop.element: stop.label or team_labels.get(stop.element, "") for stop in screen.stops}
    candidates = []
    for index, (element, node) in enumerate(zip(inputs.elements, inputs.nodes, strict=True)):
        is_stop = element in labels
        # A described button is also called by the words that it shows.
        said = labels.get(element) or node.description
        text = f"{said} {node.text}".strip() if node.text not in said else said or node.ocr
        if is_stop or text or index in encoding.guesses:
            shown = element.box.intersection(screen.display)
            colours = colour_shares(screen.image, shown) if screen.image and is_stop else {}
            candidate = candidate_of(index, node, encoding, text, is_stop)
            candidates.append(candidate._replace(hidden=bool(screen.visibility.hidden(element)), colours=colours))
    return in_row_order(candidates, rtl=screen.rtl)


def in_row_order(candidates: list[Candidate], *, rtl: bool = False) -> list[Candidate]:
    """Sorts candidates by rows, as people count them. A screen reader's order follows the tree instead."""
    rows: dict[int, float] = {}
    row = -1.0
    for candidate in sorted(candidates, key=lambda candidate: centre(candidate)[1]):
        middle = centre(candidate)[1]
        rows[candidate.node_index] = row = middle if middle - row > 1 / _ROW_BANDS else row
    return sorted(
        candidates,
        key=lambda candidate: (rows[candidate.node_index], -candidate.node.box[2] if rtl else candidate.node.box[0]),
    )


def centre(candidate: Candidate) -> tuple[float, float]:
    left, top, right, bottom = candidate.node.box
    return (left + right) / 2, (top + bottom) / 2


def colour_shares(image: Image.Image, box: Box) -> dict[str, float]:
    """Returns how much of the box each colour fills. That of the page around it counts for little."""
    if box.empty:
        return {}
    sampled = image.resize((_SAMPLES, _SAMPLES), Image.Resampling.NEAREST, box).convert("HSV")
    hue, saturation, value = np.asarray(sampled).transpose(2, 0, 1)
    tinted = 3 + np.searchsorted(_HUE_ENDS, hue) % len(_HUE_ENDS)
    names = np.where((saturation > 70) & (value > 70), tinted, np.searchsorted([70, 215], value))
    shares = np.bincount(names.ravel(), minlength=len(COLOURS)) / names.size
    corners = names[:: _SAMPLES - 1, :: _SAMPLES - 1]
    if (corners == corners[0, 0]).all():
        shares[corners[0, 0]] *= 0.05 if corners[0, 0] < 3 else 0.5
    return {colour: float(share / shares.sum()) for colour, share in zip(COLOURS, shares, strict=True) if share}
