"""A screen made ready for the model: its nodes, with the subjects' crops."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from a11y_assist.model.crops import cut_crop
from a11y_assist.model.nodes import Node, Trait, screen_nodes
from a11y_assist.screen import Element, Screen


@dataclass(frozen=True)
class View:
    elements: list[Element]
    nodes: list[Node]
    """In step with `elements`."""
    crops: list[NDArray[np.uint8]]
    blank: set[int]
    """The places of nodes whose crop shows nothing."""


def view_of(screen: Screen, crop_side: int, inner_pictures: bool = False) -> View:
    found = screen_nodes(screen, inner_pictures)
    view = View(list(found), list(found.values()), [], set())
    places: dict[bytes, int] = {}  # the same icon on twenty rows is encoded once
    for place, (element, node) in enumerate(found.items()):
        if screen.image is None or not node.traits & Trait.SUBJECT:
            continue
        shown = element.box.intersection(screen.display)
        if shown.empty:
            continue
        crop = cut_crop(screen.image, shown, crop_side)
        number = places.setdefault(crop.pixels.tobytes(), len(places))
        if number == len(view.crops):
            view.crops.append(crop.pixels)
        view.nodes[place] = node._replace(crop=number)
        if crop.blank:
            view.blank.add(place)
    return view
