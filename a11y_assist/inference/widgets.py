"""Runs the head that tells which widget a plain view really is."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from a11y_assist.inference.encoder import EncodedScreen, Encoder, Encoding
from a11y_assist.inference.features import Kind
from a11y_assist.inference.prediction import Head
from a11y_assist.screen import Element, Screen, Widget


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


def class_inputs(encoding: Encoding, indices: Sequence[int]) -> NDArray[np.float32]:
    """Returns each node's VH and IMG tokens before fusion, then after it. Fusion blurs a node's own look."""
    nothing = np.zeros_like(encoding.fused[Kind.VH, indices[0]])
    sources = [(tokens, kind) for tokens in (encoding.unfused, encoding.fused) for kind in (Kind.VH, Kind.IMG)]
    return np.array([np.concatenate([tokens.get((kind, at), nothing) for tokens, kind in sources]) for at in indices])
