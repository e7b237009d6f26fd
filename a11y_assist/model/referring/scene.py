"""A screen as the things that a phrase can mean, or can mention on the way."""

from collections.abc import Mapping
from typing import NamedTuple

from a11y_assist.model.embeddings import node_token
from a11y_assist.model.encoder import Encoding, Vector
from a11y_assist.model.nodes import Node
from a11y_assist.model.referring.colours import colour_shares
from a11y_assist.model.view import View
from a11y_assist.screen import Screen

_ROW_BANDS = 60
_LONGEST_TEXT = 300


class Thing(NamedTuple):
    place: int
    """Its node's place in the list that was encoded."""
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


def thing_of(place: int, node: Node, encoding: Encoding, text: str, choosable: bool) -> Thing:
    guess = encoding.guesses.get(place)
    fused, unfused = node_token(encoding, place), node_token(encoding, place, fused=False)
    words, icons = (guess.text, guess.icon_chances) if guess else ("", {})
    return Thing(place, node, text[:_LONGEST_TEXT], choosable, False, words, icons, {}, fused, unfused)


def things_on(screen: Screen, view: View, encoding: Encoding) -> list[Thing]:
    """The stops, which can be chosen, and the text and pictures around and in them, in reading order."""
    labels = {stop.element: stop.label or "" for stop in screen.stops}
    things = []
    for place, (element, node) in enumerate(zip(view.elements, view.nodes, strict=True)):
        is_stop = element in labels
        # A described button is also called by the words that it shows.
        said = labels.get(element) or node.description
        text = f"{said} {node.text}".strip() if node.text not in said else said or node.ocr
        if is_stop or text or place in encoding.guesses:
            shown = element.box.intersection(screen.display)
            colours = colour_shares(screen.image, shown) if screen.image and is_stop else {}
            thing = thing_of(place, node, encoding, text, is_stop)
            things.append(thing._replace(hidden=bool(screen.visibility.hidden(element)), colours=colours))
    return in_reading_order(things)


def in_reading_order(things: list[Thing]) -> list[Thing]:
    """By rows, as people count: a screen reader's order follows the tree."""
    rows: dict[int, float] = {}
    row = -1.0
    for thing in sorted(things, key=lambda thing: centre(thing)[1]):
        middle = centre(thing)[1]
        rows[thing.place] = row = middle if middle - row > 1 / _ROW_BANDS else row
    return sorted(things, key=lambda thing: (rows[thing.place], thing.node.box[0]))


def centre(thing: Thing) -> tuple[float, float]:
    left, top, right, bottom = thing.node.box
    return (left + right) / 2, (top + bottom) / 2
