"""Finds the icons on a screen that may have twins."""

from collections.abc import Iterator, Mapping

from PIL import Image

from a11y_assist.gate.appearance import look_of
from a11y_assist.gate.judge import Judge
from a11y_assist.gate.landmarks import UNNAMED
from a11y_assist.model.guesses import OPEN_ENDED_ICONS, TOGGLE_ICONS
from a11y_assist.model.inspector import Inspector
from a11y_assist.model.vectors import unit
from a11y_assist.results import Origin, Suggestion
from a11y_assist.rules import inconsistent_label
from a11y_assist.rules.english import seems_english
from a11y_assist.screen import Element, Widget
from a11y_assist.screen.widgets import RANGES, TOGGLES
from a11y_assist.screen.words import id_words
from a11y_assist.twins.icon import Icon
from a11y_assist.twins.lending import can_be_lent
from a11y_assist.understanding import Understanding

# These differ from their other state by a tint at most, and their label changes with the state.
_TWO_STATE_ICONS = {"bookmark", "favorite", "flash", "pin", "repeat", "shuffle", "star", "thumbs_down", "thumbs_up"}
_NEVER_TWINS = OPEN_ENDED_ICONS - {"other"} | TOGGLE_ICONS | _TWO_STATE_ICONS
_NOT_ICONS = TOGGLES | RANGES | {Widget.FIELD, Widget.SPINNER}
_GENERIC_ID_WORDS = {"action", "btn", "button", "ib", "ic", "icon", "image", "img", "item", "iv", "menu", "view"}
_MOST_A_SCREEN = 60


def icons_of(
    judge: Judge,
    inspector: Inspector,
    guesses: Mapping[Element, Suggestion],
    understanding: Understanding,
    run_rules: bool,
) -> Iterator[Icon]:
    """The icons in plain sight that could lend or borrow a label. `understanding` has the team's labels too."""
    screen, view, glyphs = judge.screen, inspector.view, inspector.encoding.glyphs
    places = {view.elements[place]: place for place in glyphs if place not in view.blank}
    looks: dict[int, str] = {}
    pictured = [(number, stop) for number, stop in enumerate(screen.stops) if stop.element in places]
    shown = " ".join(node.text for node in view.nodes if node.text)
    in_english = bool(pictured) and seems_english(shown)
    for number, stop in pictured[:_MOST_A_SCREEN]:
        element, place = stop.element, places[stop.element]
        node, guess, given = view.nodes[place], guesses[element], understanding.suggestions.get(element)
        if not _is_stateless_icon(element, guess) or screen.visibility.obscured(element):
            continue
        if (stop.label and not can_be_lent(stop.label, guess, shown)) or (given and given.origin is Origin.TEAM):
            continue
        if node.crop not in looks:
            looks[node.crop] = look_of(Image.fromarray(view.crops[node.crop]))
        (left, top, right, bottom), spot = node.box, judge.spot(element)
        id_name = "" if UNNAMED in spot.element else spot.element
        yield Icon(
            stop=number,
            label=stop.label,
            guess=guess,
            id_words=frozenset(id_words(id_name)) - _GENERIC_ID_WORDS,
            id_name=id_name,
            centre=((left + right) / 2, (top + bottom) / 2),
            in_row=bool(spot.row),
            in_english=in_english,
            glyph=unit(glyphs[place]),
            look=looks[node.crop],
            utterance=stop.utterance,
            rejected=judge.rejected_labels(element),
            draft=judge.draft(inconsistent_label.RULE, stop) if run_rules and stop.label else None,
        )


def _is_stateless_icon(element: Element, guess: Suggestion) -> bool:
    has_state = element.checkable or element.selected or element.widget in _NOT_ICONS
    return element.tappable and not has_state and guess.icon not in _NEVER_TWINS
