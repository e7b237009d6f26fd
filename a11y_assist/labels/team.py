"""A team's own labels, and the suggestions that it has turned down."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from zlib import crc32

from a11y_assist.identity.icon_hash import hash_icon, icons_match
from a11y_assist.identity.locators import UNNAMED, Locator, Locators, Selector
from a11y_assist.inference.prediction import Prediction
from a11y_assist.language.catalogue import in_english, languages, translate
from a11y_assist.language.words import spoken
from a11y_assist.results import Origin, Suggestion
from a11y_assist.screen import Element, Widget
from a11y_assist.screen.element import RANGES, TOGGLES

_NAMED_BY_NEIGHBOUR = TOGGLES | RANGES | {Widget.FIELD}
_NEIGHBOUR_LEVELS = 3
_NEIGHBOUR_NODES = 200
_NEIGHBOUR_LENGTH = 80


@dataclass(frozen=True, slots=True)
class TeamLabel:
    selector: Selector
    text: str = ""
    rejected: str = ""


def selector_of(element: Element, locators: Locators, suggestion: Suggestion | None = None) -> Selector:
    """Makes a selector that tells this control from others that may need another label."""
    locator = locators.locator(element)
    has_id = UNNAMED not in locator.element
    # All checkboxes look alike, and look different when ticked.
    by_neighbour = element.widget in _NAMED_BY_NEIGHBOUR or element.checkable
    # A pager or a list looks different on every screen.
    is_page = element.widget is Widget.PAGER or locators.screen.is_page(element)
    icon_hash = "" if by_neighbour or is_page else hash_icon(locators.screen.crop(element.box))
    shared = not has_id or locator.row or locators.names[locator.element] > 1
    is_copied = suggestion and suggestion.copied and not is_page
    beside = text_beside(element) if shared and (by_neighbour or is_copied) else ""
    if has_id:
        return Selector(id=locator.element, icon_hash=icon_hash, beside=beside)
    return Selector(
        path=locator.element if icon_hash or beside or is_page else _exact_path(locator, locators),
        icon_hash=icon_hash,
        beside=beside,
    )


def same_control(first: Selector, second: Selector) -> bool:
    alike = first.icon_hash == second.icon_hash or icons_match(first.icon_hash, second.icon_hash)
    return alike and replace(first, icon_hash="") == replace(second, icon_hash="")


def _exact_path(locator: Locator, locators: Locators) -> str:
    """Names a control that has neither id nor picture. Such a name holds on one screen only."""
    return f"{locator.element} {locator.slot} {crc32(ascii(locators.outline).encode()):08x}"


def text_beside(element: Element) -> str:
    x, y = element.box.centre
    for ancestor in islice(element.ancestors(), _NEIGHBOUR_LEVELS):
        near = islice(ancestor.walk(), _NEIGHBOUR_NODES)
        if texts := [other for other in near if spoken(other.text) and other.widget is Widget.TEXT]:
            nearest = min(texts, key=lambda other: (abs(other.box.centre[1] - y), abs(other.box.centre[0] - x)))
            return spoken(nearest.text)[:_NEIGHBOUR_LENGTH]
    return ""


def with_team_labels(prediction: Prediction, labels: Sequence[TeamLabel], locators: Locators) -> Prediction:
    """Puts the team's labels in place of the model's, and drops the suggestions that it rejected."""
    by_element: dict[str, list[TeamLabel]] = {}
    for label in labels:
        by_element.setdefault(label.selector.element, []).append(label)
    suggestions = dict(prediction.suggestions)
    for element in locators.screen.elements:
        candidates = by_element.get(locators.name(element)) or by_element.get(element.id_name)
        if not candidates:
            continue
        matches, guess = _matching(candidates, element, locators), suggestions.get(element)
        if text := next((label.text for label in matches if label.text), ""):
            suggestions[element] = Suggestion.from_words(text, 1.0, guess.icon if guess else "other", Origin.TEAM)
        elif guess and any(_rejects(label.rejected, guess.text) for label in matches):
            del suggestions[element]
    return replace(prediction, suggestions=suggestions)


def rejected_labels(element: Element, labels: Sequence[TeamLabel], locators: Locators) -> frozenset[str]:
    """Returns the labels that the team has turned down for an element, in lower case."""
    names = locators.name(element), element.id_name
    candidates = [label for label in labels if label.rejected and label.selector.element in names]
    matches = candidates and _matching(candidates, element, locators)
    return frozenset(text.casefold() for label in matches for text in (label.rejected, *in_english(label.rejected)))


def _rejects(rejected: str, guess: str) -> bool:
    """Tells whether a guess was turned down, in English or in the words that it is shown in elsewhere."""
    shown = (translate(guess, language, plainer=True) or guess for language in languages())
    return bool(rejected) and rejected.casefold() in map(str.casefold, shown)


def _matching(labels: list[TeamLabel], element: Element, locators: Locators) -> list[TeamLabel]:
    """Returns the labels that select an element: the most particular first and, of equals, the last written."""
    locator = locators.locator(element)
    labels = [label for label in labels if label.selector.path in ("", locator.element, _exact_path(locator, locators))]
    if any(label.selector.beside for label in labels):
        beside = text_beside(element)
        labels = [label for label in labels if label.selector.beside in ("", beside)]
    if any(label.selector.icon_hash for label in labels):
        crop = locators.screen.crop(element.box)
        # With no picture, an id will do, so long as it has only one meaning.
        if crop or UNNAMED in locator.element or len({label.text for label in labels if label.text}) > 1:
            icon_hash = hash_icon(crop)
            labels = [
                label
                for label in labels
                if not label.selector.icon_hash or icons_match(label.selector.icon_hash, icon_hash)
            ]
    return sorted(labels, key=lambda label: (bool(label.selector.beside), bool(label.selector.icon_hash)))[::-1]
