"""The labelled controls of a split, as the encoder sees them. For `similar`, `embeddings` and the maps."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from a11y_assist.inference.encoder import Encoding, node_token
from a11y_assist.inference.inputs import NO_CROP, NOT_IN_TREE, Node, model_input_of
from a11y_assist.language.meanings import OPEN_ENDED_ICONS, TOGGLE_ICONS
from a11y_assist.results import Vector
from models.data.controls import LabelledControl
from models.data.labelled_screens import labelled_screens
from models.tasks.workbench import Workbench


class Tokens(NamedTuple):
    fused: Vector
    unfused: Vector


class EncodedControl(NamedTuple):
    app: str
    control: LabelledControl
    crop: NDArray[np.uint8]
    glyph: Vector
    with_tree: Tokens
    without_tree: Tokens
    """From pictures and the screen's words alone, as for a web page."""

    @property
    def ink(self) -> Vector:
        """The baseline with no model: each pixel's distance from the crop's background."""
        return np.asarray(np.abs(self.crop - self.crop[0, 0].astype(np.float32)).max(axis=2).ravel())

    @property
    def is_glyph(self) -> bool:
        return self.control.icon not in OPEN_ENDED_ICONS | TOGGLE_ICONS


def seen_controls(bench: Workbench, split: str) -> Iterator[EncodedControl]:
    """Encodes the labelled controls, with the developers' descriptions blanked."""
    for app, screen, controls in labelled_screens(bench.data, split):
        inputs = model_input_of(screen, bench.encoder.record.crop_side)
        pictured = {
            inputs.elements[index].box: index for index, node in enumerate(inputs.nodes) if node.crop != NO_CROP
        }
        # The tree's text stands in for what OCR would read.
        bare = [Node(node.box, widget=NOT_IN_TREE, ocr=node.text, crop=node.crop) for node in inputs.nodes]
        whole, treeless = (bench.encoder.encode(nodes, inputs.crops) for nodes in (inputs.nodes, bare))
        for box, control in controls.items():
            if (index := pictured.get(box)) is not None:
                crop, glyph = inputs.crops[inputs.nodes[index].crop], whole.glyphs[index].copy()
                yield EncodedControl(app, control, crop, glyph, _tokens(whole, index), _tokens(treeless, index))


def _tokens(encoding: Encoding, index: int) -> Tokens:
    return Tokens(node_token(encoding, index), node_token(encoding, index, fused=False))
