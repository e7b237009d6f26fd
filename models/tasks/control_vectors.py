"""The labelled controls of a split, as the encoder sees them. For `similar`, `embeddings` and the maps."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from a11y_assist.model.embeddings import node_token
from a11y_assist.model.encoder import Encoding, Vector
from a11y_assist.model.guesses import OPEN_ENDED_ICONS, TOGGLE_ICONS
from a11y_assist.model.nodes import NO_CROP, NOT_IN_TREE, Node
from a11y_assist.model.view import view_of
from models.data.controls import LabelledControl
from models.data.labelled_screens import labelled_screens
from models.tasks.workbench import Workbench


class Tokens(NamedTuple):
    fused: Vector
    unfused: Vector


class Seen(NamedTuple):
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


def seen_controls(bench: Workbench, split: str) -> Iterator[Seen]:
    """The developers' descriptions are blanked."""
    for app, screen, controls in labelled_screens(bench.data, split):
        view = view_of(screen, bench.encoder.record.crop_side)
        pictured = {view.elements[place].box: place for place, node in enumerate(view.nodes) if node.crop != NO_CROP}
        # The tree's text stands in for what OCR would read.
        bare = [Node(node.box, widget=NOT_IN_TREE, ocr=node.text, crop=node.crop) for node in view.nodes]
        whole, treeless = (bench.encoder.encode(nodes, view.crops) for nodes in (view.nodes, bare))
        for box, control in controls.items():
            if (place := pictured.get(box)) is not None:
                crop, glyph = view.crops[view.nodes[place].crop], whole.glyphs[place].copy()
                yield Seen(app, control, crop, glyph, _tokens(whole, place), _tokens(treeless, place))


def _tokens(encoding: Encoding, place: int) -> Tokens:
    return Tokens(node_token(encoding, place), node_token(encoding, place, fused=False))
