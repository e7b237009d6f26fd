"""The reasons why a fixed string in a layout would be the wrong label for a control."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from a11y_assist.fix.index import Declaration, SourceIndex
from a11y_assist.fix.occurrences import Occurrences
from a11y_assist.fix.resources import Resources, caption_key, icon_of, is_decoration
from a11y_assist.fix.strings import fits_language
from a11y_assist.language.meanings import STATES_BY_ICON, STATES_BY_MEANING, Drawn, TwoStates, meaning_of, split_meaning
from a11y_assist.language.words import id_words
from a11y_assist.results import CONFIDENT, Remedy, Suggestion
from a11y_assist.screen import Widget
from a11y_assist.screen.element import TOGGLES, widget_of

_BOTH_STATES = re.compile(r"\b(or|toggle)\b|/", re.IGNORECASE)
_STATE_ID_WORDS = {"toggle", "playpause", "pause", "mute"}
_STATES = "its icon has states, so its label has to change with them"
_MEANINGS = "its id has several meanings"


class Reason(StrEnum):
    """Why a control is left to a developer."""

    NEEDS_NO_LABEL = auto()
    NO_SUGGESTION = auto()
    UNCONFIRMED = auto()
    HAS_STATES = auto()
    ROW_DATA = auto()
    SEVERAL_MEANINGS = auto()
    OTHER_LANGUAGE = auto()
    NO_ATTRIBUTE = auto()
    DECORATION = auto()
    NOT_EDITABLE = auto()
    NOT_DECLARED = auto()
    COMPOSE = auto()


class Objection(NamedTuple):
    reason: Reason
    explanation: str


def objections(
    occurrences: Occurrences, declared: Sequence[Declaration], open_ones: Sequence[Declaration], resources: Resources
) -> Iterator[Objection]:
    """Yields the reasons not to patch a control. `open_ones` are its declarations that have no label."""
    label = occurrences.label
    if not occurrences.reviewed and (
        other := next((f for f in occurrences.findings if f.remedy is not Remedy.LABEL), None)
    ):
        yield Objection(Reason.NEEDS_NO_LABEL, other.message.rstrip(".").replace("This", "this", 1))
    yield from _from_screens(occurrences, resources)
    yield from _from_source(occurrences, declared, open_ones, resources)
    if label is None:
        yield Objection(Reason.NO_SUGGESTION, "it has no suggestion; give it a label with `a11y-assist review`")
        return
    if _has_states(occurrences, label, open_ones, resources):
        yield Objection(Reason.HAS_STATES, f'{_STATES}, or name both, as "Play or pause" does')
    if not occurrences.reviewed:
        yield from _against_guess(occurrences, label, resources.index, in_menu=open_ones[0].in_menu)
    for home in {resources.home_of(declaration.res_folder) for declaration in open_ones}:
        if label.text not in resources.strings(home).values() and not fits_language(label, home, resources):
            yield Objection(
                Reason.OTHER_LANGUAGE,
                f'"{label.text}" is not in the language of {home}; translate it with `a11y-assist review`',
            )


def _from_screens(occurrences: Occurrences, resources: Resources) -> Iterator[Objection]:
    label = occurrences.label
    neighbours = {form.beside for form in occurrences.forms} - {""}
    shown = neighbours | ({label.text} if label and label.copied else set())
    if len(neighbours) > 1 or any(caption_key(text) not in resources.static_texts for text in shown):
        yield Objection(Reason.ROW_DATA, "its label comes from data on the screen, such as its row's text")
    texts = {suggestion.text for suggestion in occurrences.suggestions if suggestion.hedged} | occurrences.names
    if len({text.casefold() for text in texts}) > 1:
        stateful = all(_states_of(meaning_of(text)) for text in texts)
        reason, words = (Reason.HAS_STATES, _STATES) if stateful else (Reason.SEVERAL_MEANINGS, _MEANINGS)
        yield Objection(reason, f"{words} ({', '.join(sorted(texts)[:4])})")
    if len(occurrences.forms) > 1 and not _all_reviewed(occurrences):
        yield Objection(Reason.SEVERAL_MEANINGS, f"{_MEANINGS}, or states: it shows different pictures")


def _all_reviewed(occurrences: Occurrences) -> bool:
    origins = {finding.suggestion and finding.suggestion.origin for finding in occurrences.findings}
    return occurrences.reviewed and len(origins) == 1


def _from_source(
    occurrences: Occurrences, declared: Sequence[Declaration], open_ones: Sequence[Declaration], resources: Resources
) -> Iterator[Objection]:
    # A layout's variants show one control. Elsewhere, only the same picture shows that it means the same.
    icons: dict[object, set[str]] = {}
    for declaration in declared:
        namesakes = [tag for tag in declaration.file.tags if tag.id == declaration.tag.id]
        layout = resources.home_of(declaration.res_folder), declaration.layout_name, namesakes.index(declaration.tag)
        icons.setdefault(layout, set()).add(icon_of(declaration.tag))
    if len(icons) > 1 and not set.intersection(*icons.values()) - {""}:
        yield Objection(
            Reason.SEVERAL_MEANINGS, f"{_MEANINGS}: {len(icons)} views have it, and they do not show the same picture"
        )
    for declaration in open_ones:
        tag, kind = declaration.tag, widget_of(declaration.tag.name)
        if tag.name in ("include", "fragment", "ViewStub", "group", "menu"):
            yield Objection(Reason.NO_ATTRIBUTE, f"its id is on an <{tag.name}>, which cannot be given a label")
        elif kind not in (Widget.VIEW, Widget.LAYOUT) and (kind is Widget.FIELD) != (
            occurrences.widget is Widget.FIELD
        ):
            yield Objection(
                Reason.SEVERAL_MEANINGS,
                f"{_MEANINGS}: the source has a {tag.name} where the screen has another kind of view",
            )
        elif is_decoration(tag, resources):
            yield Objection(Reason.DECORATION, "the source marks it as decoration, though a screen reader stops on it")
        elif not declaration.file.editable:
            yield Objection(Reason.NOT_EDITABLE, "its file is in UTF-16, which a patch cannot edit")


def _has_states(
    occurrences: Occurrences, label: Suggestion, open_ones: Sequence[Declaration], resources: Resources
) -> bool:
    if occurrences.widget in TOGGLES or _BOTH_STATES.search(label.text):  # a toggle speaks its own state
        return False
    doubted = not occurrences.reviewed or resources.index.is_changed_by_code(occurrences.first.resource_id)
    states, is_plain = _states_of(label.meaning), not split_meaning(label.text)[1]
    if states and (doubted or (states.drawn is Drawn.SWAPPED and is_plain)):
        return True
    if not occurrences.reviewed and (
        label.icon in STATES_BY_ICON or _STATE_ID_WORDS & {*id_words(occurrences.first.resource_id)}
    ):
        return True
    return any(resources.has_states(icon_of(declaration.tag), declaration.res_folder) for declaration in open_ones)


def _against_guess(
    occurrences: Occurrences, label: Suggestion, index: SourceIndex, *, in_menu: bool
) -> Iterator[Objection]:
    """Yields the objections that a person's review overrules."""
    advice = "confirm a label with `a11y-assist review`"
    if label.confidence < CONFIDENT:
        yield Objection(Reason.UNCONFIRMED, f"the guess is weak; {advice}")
    if len(occurrences.suggestions) < len(occurrences.findings):
        yield Objection(Reason.UNCONFIRMED, f"it has no suggestion on some screens; {advice}")
    if all(finding.rule != "missing-label" for finding in occurrences.findings):
        yield Objection(Reason.UNCONFIRMED, f"it is a picture that may be decoration; {advice}")
    if occurrences.widget is Widget.TEXT and not in_menu:  # a toolbar shows a menu item as a text view
        yield Objection(Reason.UNCONFIRMED, f"a description would hide any text that it is given later; {advice}")
    if index.is_changed_by_code(occurrences.first.resource_id):
        yield Objection(Reason.UNCONFIRMED, f"code sets its picture or description, so it may have states; {advice}")


def _states_of(meaning: str | None) -> TwoStates | None:
    states = STATES_BY_MEANING.get(meaning or "")
    return states if states and states.drawn is not Drawn.ANY else None
