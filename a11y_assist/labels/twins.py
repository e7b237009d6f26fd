"""Lends a label from one icon to its twin: a control of the same app that looks alike and does the same."""

from collections import OrderedDict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from PIL import Image

from a11y_assist.identity.icon_hash import hash_icon, icons_match
from a11y_assist.identity.locators import UNNAMED, Locators
from a11y_assist.inference.prediction import Prediction
from a11y_assist.labels.team import TeamLabel, rejected_labels
from a11y_assist.language.meanings import (
    OPEN_ENDED_ICONS,
    STATES_BY_ICON,
    TOGGLE_ICONS,
    Drawn,
    content_words,
    label_key,
)
from a11y_assist.language.words import ID_FILLER, PREPOSITIONS, id_words, words_of
from a11y_assist.results import CONFIDENT, Basis, Origin, Suggestion, Vector
from a11y_assist.rules.junk_label import junk_kind
from a11y_assist.screen import Element, Widget
from a11y_assist.screen.element import RANGES, TOGGLES, WITHHELD

# Set by judgement: the cosine of two twins' glyph vectors, and their distance as a share of the display.
_SAME_GLYPH, _NEAR = 0.9, 0.03
# About how often a labelled icon has its twin's label: with the same id, in the same position, and with neither.
_SAME_ID, _SAME_POSITION, _SAME_LOOK = 0.9, 0.85, 0.6
# These bound time and memory.
_MOST_A_SCREEN, _MOST_KINDS, _MOST_OF_A_KIND, _LONGEST_LABEL = 60, 400, 24, 40

_TINTED = {icon for icon, states in STATES_BY_ICON.items() if states.drawn is Drawn.TINTED}
_NEVER_TWINS = OPEN_ENDED_ICONS - {"other"} | TOGGLE_ICONS | _TINTED
_NOT_ICONS = TOGGLES | RANGES | {Widget.FIELD, Widget.SPINNER}


@dataclass(frozen=True, slots=True, eq=False)
class Icon:
    """An icon button, as plain data that can be compared with those of other screens."""

    stop: int
    """Its index among the screen's stops."""
    package: str
    language: str | None
    """That of its screen. One folder may hold captures in several languages."""
    label: str | None
    guess: Suggestion
    rejected: frozenset[str]
    id_name: str
    centre: tuple[float, float]
    in_row: bool
    vector: Vector
    icon_hash: str

    def is_twin_of(self, other: "Icon") -> bool:
        # One cross closes a page and another clears a field, and their ids tell so.
        own_words, other_words = (set(id_words(icon.id_name)) - ID_FILLER for icon in (self, other))
        return (
            (self.language == other.language or None in (self.language, other.language))
            and not (own_words and other_words and own_words.isdisjoint(other_words))
            and float(self.vector @ other.vector) >= _SAME_GLYPH
            and icons_match(self.icon_hash, other.icon_hash)
        )

    def same_id(self, other: "Icon") -> bool:
        return bool(self.id_name) and self.id_name == other.id_name

    def same_position(self, other: "Icon") -> bool:
        across, down = (abs(own - theirs) for own, theirs in zip(self.centre, other.centre, strict=True))
        return across < _NEAR and (down < _NEAR or (self.in_row and other.in_row))


class Twins:
    """Remembers the labelled icons of each app from screen to screen."""

    def __init__(self) -> None:
        self._labelled: OrderedDict[tuple[str, str], deque[Icon]] = OrderedDict()

    def remember(self, icons: Sequence[Icon]) -> None:
        for icon in (icon for icon in icons if icon.label):
            key = icon.package, icon.guess.icon
            kind = self._labelled.setdefault(key, deque(maxlen=_MOST_OF_A_KIND))
            self._labelled.move_to_end(key)
            if not any(_repeats(icon, known) for known in kind):
                kind.append(icon)
            if len(self._labelled) > _MOST_KINDS:
                self._labelled.popitem(last=False)

    def borrow(self, icon: Icon) -> Suggestion | None:
        """Returns the label of a nameless icon's closest twins. If they disagree, it depends on more than the icon."""
        twins = self._twins_of(icon)
        tiers = (icon.same_id, _SAME_ID), (icon.same_position, _SAME_POSITION), (icon.is_twin_of, _SAME_LOOK)
        closest = ((labels, level) for test, level in tiers if (labels := [it.label or "" for it in twins if test(it)]))
        labels, confidence = next(closest, ([], 0.0))
        if len({content_words(label) for label in labels}) != 1 or labels[0].casefold() in icon.rejected:
            return None
        label, guess = labels[0], icon.guess
        longer_form = " " not in label and label.casefold().startswith(guess.text.casefold())  # "Synchronization"
        if words_of(label) == words_of(guess.text):
            confidence = max(confidence, guess.confidence)
        elif guess.confidence >= CONFIDENT and (confidence < _SAME_ID or longer_form):
            return None  # the arrow that is "Collapse" in a search bar is "Back" elsewhere
        others = tuple(text for text in (guess.text, *guess.alternatives) if label_key(text) != label_key(label))
        borrowed = Suggestion.from_words(label, confidence, guess.icon, Origin.TWIN)
        return replace(borrowed, alternatives=others[:2], basis=(Basis.GLYPH,))

    def _twins_of(self, icon: Icon) -> list[Icon]:
        return [known for known in self._labelled.get((icon.package, icon.guess.icon), ()) if icon.is_twin_of(known)]


def icons_of(locators: Locators, prediction: Prediction, team_labels: Sequence[TeamLabel]) -> Iterator[Icon]:
    """Yields the icons in plain sight that could lend or borrow a label."""
    screen, hashes = locators.screen, dict[int, str]()
    pictured = [(index, stop) for index, stop in enumerate(screen.stops) if stop.element in prediction.glyphs]
    shown = set(words_of(" ".join(it.text[:200] for it in screen.elements if it.visible))) if pictured else set()
    for index, stop in pictured[:_MOST_A_SCREEN]:
        element, glyph, guess = stop.element, prediction.glyphs[stop.element], prediction.suggestions[stop.element]
        if not _is_stateless_icon(element, guess) or screen.visibility.obscured(element):
            continue
        if stop.label and not _can_be_lent(stop.label, guess, shown):
            continue
        if id(glyph.pixels) not in hashes:  # the rows of a list share one picture
            hashes[id(glyph.pixels)] = hash_icon(Image.fromarray(glyph.pixels))
        locator, (x, y) = locators.locator(element), element.box.centre
        yield Icon(
            stop=index,
            package=screen.package,
            language=screen.language,
            label=stop.label,
            guess=guess,
            rejected=rejected_labels(element, team_labels, locators),
            id_name="" if UNNAMED in locator.element else locator.element,
            centre=(x / screen.display.width, y / screen.display.height),
            in_row=bool(locator.row),
            vector=glyph.vector,
            icon_hash=hashes[id(glyph.pixels)],
        )


def _is_stateless_icon(element: Element, guess: Suggestion) -> bool:
    has_state = element.checkable or element.selected or element.widget in _NOT_ICONS
    return element.tappable and not has_state and guess.icon not in _NEVER_TWINS


def _can_be_lent(label: str, guess: Suggestion, shown: set[str]) -> bool:
    """Rules out junk, and labels that hold data, such as "Delete Rent", "Cart, 3 items" or "Back to Inbox"."""
    if len(label) > _LONGEST_LABEL or WITHHELD in label or junk_kind(label) or any(map(str.isdigit, label)):
        return False
    words, spelt = content_words(label), label.split()
    names_something = any(word.istitle() for word in spelt[1:]) and any(word.islower() for word in spelt[1:])
    if not words or names_something or (len(words) == 1 and guess.copied):
        return False
    return shown.isdisjoint(set(words[1:]) - PREPOSITIONS - set(words_of(guess.text)))


def _repeats(icon: Icon, known: Icon) -> bool:
    same = (icon.label, icon.id_name, icon.guess.text) == (known.label, known.id_name, known.guess.text)
    return same and icon.same_position(known) and icon.is_twin_of(known)
