"""A team's own labels, and the suggestions that it has turned down."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from zlib import crc32

from a11y_assist.gate.appearance import look_of, looks_alike
from a11y_assist.gate.landmarks import UNNAMED, Landmarks
from a11y_assist.identity import Marks, Spot
from a11y_assist.results import Origin, Suggestion
from a11y_assist.screen import Element, Widget
from a11y_assist.screen.widgets import RANGES, TOGGLES
from a11y_assist.screen.words import spoken
from a11y_assist.understanding import Understanding

_NAMED_BY_NEIGHBOUR = TOGGLES | RANGES | {Widget.FIELD}
_NEIGHBOUR_LEVELS = 3
_NEIGHBOUR_NODES = 200
_NEIGHBOUR_LENGTH = 80


@dataclass(frozen=True, slots=True)
class TeamLabel:
    marks: Marks
    text: str = ""
    rejected: str = ""


def marks_of(node: Element, landmarks: Landmarks, suggestion: Suggestion | None = None) -> Marks:
    """Enough to tell this control from others that may need another label."""
    spot = landmarks.spot(node)
    has_id = UNNAMED not in spot.element
    # All checkboxes look alike, and look different when ticked.
    by_neighbour = node.widget in _NAMED_BY_NEIGHBOUR or node.checkable
    look = "" if by_neighbour else look_of(landmarks.screen.crop(node.box))
    shared = not has_id or spot.row or landmarks.names[spot.element] > 1
    beside = text_beside(node) if shared and (by_neighbour or (suggestion and suggestion.copied)) else ""
    if has_id:
        return Marks(id=spot.element, look=look, beside=beside)
    return Marks(place=spot.element if look or beside else _exact_place(spot, landmarks), look=look, beside=beside)


def same_control(first: Marks, second: Marks) -> bool:
    alike = first.look == second.look or looks_alike(first.look, second.look)
    return alike and replace(first, look="") == replace(second, look="")


def _exact_place(spot: Spot, landmarks: Landmarks) -> str:
    """With neither id nor picture, a control is known on one screen only."""
    return f"{spot.element} {spot.slot} {crc32(ascii(landmarks.outline).encode()):08x}"


def text_beside(node: Element) -> str:
    x, y = node.box.centre
    for ancestor in islice(node.ancestors(), _NEIGHBOUR_LEVELS):
        near = islice(ancestor.walk(), _NEIGHBOUR_NODES)
        if texts := [other for other in near if spoken(other.text) and other.widget is Widget.TEXT]:
            nearest = min(texts, key=lambda other: (abs(other.box.centre[1] - y), abs(other.box.centre[0] - x)))
            return spoken(nearest.text)[:_NEIGHBOUR_LENGTH]
    return ""


def with_team_labels(understanding: Understanding, labels: Sequence[TeamLabel], landmarks: Landmarks) -> Understanding:
    """The team's labels in place of the model's, less the suggestions that it rejected."""
    by_element: dict[str, list[TeamLabel]] = {}
    for label in labels:
        by_element.setdefault(label.marks.element, []).append(label)
    suggestions = dict(understanding.suggestions)
    for node in landmarks.screen.elements:
        candidates = by_element.get(landmarks.name(node)) or by_element.get(node.id_name)
        if not candidates:
            continue
        matches, guess = _matching(candidates, node, landmarks), suggestions.get(node)
        if text := next((label.text for label in matches if label.text), ""):
            suggestions[node] = Suggestion(text, 1.0, guess.icon if guess else "other", Origin.TEAM)
        elif guess and any(label.rejected.casefold() == guess.text.casefold() for label in matches):
            del suggestions[node]
    return replace(understanding, suggestions=suggestions)


def rejected_labels(node: Element, labels: Sequence[TeamLabel], landmarks: Landmarks) -> frozenset[str]:
    """In lower case."""
    names = landmarks.name(node), node.id_name
    candidates = [label for label in labels if label.rejected and label.marks.element in names]
    return frozenset(label.rejected.casefold() for label in candidates and _matching(candidates, node, landmarks))


def _matching(labels: list[TeamLabel], node: Element, landmarks: Landmarks) -> list[TeamLabel]:
    """The most particular first and, of equals, the one written last."""
    spot = landmarks.spot(node)
    labels = [label for label in labels if label.marks.place in ("", spot.element, _exact_place(spot, landmarks))]
    if any(label.marks.beside for label in labels):
        beside = text_beside(node)
        labels = [label for label in labels if label.marks.beside in ("", beside)]
    if any(label.marks.look for label in labels):
        crop = landmarks.screen.crop(node.box)
        # With no picture, an id will do, so long as it has only one meaning.
        if crop or UNNAMED in spot.element or len({label.text for label in labels if label.text}) > 1:
            look = look_of(crop)
            labels = [label for label in labels if not label.marks.look or looks_alike(label.marks.look, look)]
    return sorted(labels, key=lambda label: (bool(label.marks.beside), bool(label.marks.look)))[::-1]
