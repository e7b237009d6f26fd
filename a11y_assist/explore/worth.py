"""Guesses how likely an action is to show a new screen, before it has been tried."""

from a11y_assist.explore import hazards
from a11y_assist.explore.graph import MOST_WORTH
from a11y_assist.explore.guard import Guesses
from a11y_assist.explore.view import Action, Kind, is_control, parts_of
from a11y_assist.language.catalogue import in_english
from a11y_assist.language.meanings import meaning_of
from a11y_assist.language.words import id_words
from a11y_assist.screen import Element, Widget

# Each set mixes meanings, icon classes and the words of ids. The worths are set by judgement.
_OPENS = frozenset(
    "menu navigation_drawer more more_options drawer overflow hamburger tab tabs nav settings sliders search "  # noqa: SIM905
    "account profile avatar notifications cart dashboard list history help info explore".split()
)
_RETURNS = frozenset("back arrow_backward up close cancel dismiss previous".split())  # noqa: SIM905
_STAYS = frozenset(
    "play pause stop skip_next skip_previous av_forward av_rewind shuffle repeat volume mute unmute refresh "  # noqa: SIM905
    "increase decrease minus copy undo redo star bookmark visibility show_password hide_password zoom_in "
    "zoom_out share".split()
)
_WORTHS = ((_RETURNS, 0.15), (_STAYS, 0.3), (_OPENS, 1.5))
_SCROLL, _UNLIKELY, _TOGGLE = 0.8, 0.15, 0.1


def worth_of(action: Action, element: Element, guesses: Guesses) -> float:
    if action.kind is not Kind.TAP:
        return MOST_WORTH if action.kind is Kind.FILL else _SCROLL  # a form is filled before its button is tapped
    parts = parts_of(element)
    if any(part.checkable for part in parts) or element.selected:
        return _TOGGLE
    if element.widget in (Widget.FIELD, Widget.SLIDER) or not is_control(element):
        return _UNLIKELY
    signs: set[str | None] = {meaning_of(label) for label in (action.label, *in_english(action.label))}
    if hazards.declines(action.label):
        signs.add("cancel")
    if not action.label:
        signs.update(sign for part in parts if (it := guesses.get(part)) for sign in (it.meaning, it.icon))
        signs.update(id_words(element.resource_id))
    if "tab" in element.role_description.lower() or (
        element.parent and any(it.selected for it in element.parent.children)
    ):
        signs.add("tab")
    return next((worth for words, worth in _WORTHS if not words.isdisjoint(signs)), 1.0)
