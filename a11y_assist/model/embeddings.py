"""A screen and its stops as vectors."""

from dataclasses import dataclass

import numpy as np

from a11y_assist.model.encoder import Encoding, Vector
from a11y_assist.model.features import Kind
from a11y_assist.model.reader import ScreenReader
from a11y_assist.model.vectors import unit
from a11y_assist.screen import Box, Screen


@dataclass(frozen=True, slots=True, eq=False)
class Embedded:
    """A stop. Vectors have length 1, so that a dot product is a cosine."""

    bounds: Box
    label: str | None
    resource_id: str
    vector: Vector
    """What it is and does, in the context of its screen."""
    glyph: Vector | None
    """Its picture alone. Only pictures and textless controls have one, and only with a screenshot."""
    icon: str | None


@dataclass(frozen=True, slots=True, eq=False)
class Embeddings:
    source: str
    package: str
    vector: Vector
    """The screen's: the mean of all its tokens."""
    elements: tuple[Embedded, ...]


def embed(screen: Screen, reader: ScreenReader) -> Embeddings:
    view, encoding = reader.look(screen)
    encoding = reader.encoder.complete(view.nodes, view.crops, encoding)
    places = {element: place for place, element in enumerate(view.elements)}
    stops = ((stop, places[stop.element]) for stop in screen.stops if stop.element in places)
    elements = (
        Embedded(
            bounds=stop.box,
            label=stop.label,
            resource_id=stop.element.resource_id,
            vector=unit(node_token(encoding, place)),
            glyph=unit(encoding.glyphs[place]) if place in encoding.glyphs else None,
            icon=encoding.guesses[place].icon if place in encoding.glyphs else None,
        )
        for stop, place in stops
    )
    summaries = encoding.summaries or reader.encoder.encode([], []).summaries
    whole = unit(np.mean([*summaries, *encoding.fused.values()], axis=0))
    return Embeddings(screen.source, screen.package, whole, tuple(elements))


def node_token(encoding: Encoding, place: int, fused: bool = True) -> Vector:
    """The sum of a node's IMG and VH tokens, of which it may lack one."""
    tokens = encoding.fused if fused else encoding.unfused
    own = [tokens[kind, place] for kind in (Kind.IMG, Kind.VH) if (kind, place) in tokens]
    return np.asarray(np.sum(own, axis=0))
