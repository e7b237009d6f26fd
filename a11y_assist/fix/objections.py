"""The reasons why a fixed string in a layout would be the wrong label for a control."""

import re
from collections.abc import Iterator, Sequence

from a11y_assist.fix.index import Declaration, SourceIndex
from a11y_assist.fix.language import fits_language
from a11y_assist.fix.resources import Resources, caption_key
from a11y_assist.fix.sightings import Sighted
from a11y_assist.fix.targets import icon_of, is_decoration
from a11y_assist.results import CONFIDENT, Remedy, Suggestion
from a11y_assist.screen.widgets import TOGGLES, Widget, widget_of
from a11y_assist.screen.words import id_words

STATES = "its icon has states, so its label has to change with them"
ROW_DATA = "its label comes from data on the screen, such as its row's text"
MEANINGS = "its id has several meanings"

_ONE_STATE = re.compile(r"play|pause|resume|(un)?mute|expand|collapse|(show|hide) (password|more|less)", re.IGNORECASE)
_LIKELY_STATE = re.compile(
    rf"({_ONE_STATE.pattern}|(un)?(like|follow|favou?rite|star|pin|bookmark|lock)$"
    r"|(add to|remove from) (favou?rites|wishlist|bookmarks)|turn (on|off))\b",
    re.IGNORECASE,
)
_BOTH_STATES = re.compile(r"\b(or|toggle)\b|/", re.IGNORECASE)
_STATE_ICONS = {"play", "pause", "expand_more", "expand_less", "visibility", "flash", "fullscreen", "repeat"}
_STATE_ID_WORDS = {"toggle", "playpause", "pause", "mute"}


def objections(
    sighted: Sighted, declared: Sequence[Declaration], open_ones: Sequence[Declaration], resources: Resources
) -> Iterator[str]:
    """`open_ones` are those of the id's declarations that have no label."""
    label = sighted.label
    if not sighted.reviewed and (other := next((f for f in sighted.findings if f.remedy is not Remedy.LABEL), None)):
        yield other.message.rstrip(".").replace("This", "this", 1)
    yield from _from_screens(sighted, resources)
    yield from _from_source(sighted, declared, open_ones, resources)
    if label is None:
        yield "it has no suggestion; give it a label with `a11y-assist review`"
        return
    if _has_states(sighted, label, open_ones, resources):
        yield f'{STATES}, or name both, as "Play or pause" does'
    if not sighted.reviewed:
        yield from _against_guess(sighted, label, resources.index, in_menu=open_ones[0].in_menu)
    for home in {resources.home_of(declaration.res_folder) for declaration in open_ones}:
        if label.text not in resources.strings(home).values() and not fits_language(label, home, resources):
            yield f'"{label.text}" is not in the language of {home}; translate it with `a11y-assist review`'


def _from_screens(sighted: Sighted, resources: Resources) -> Iterator[str]:
    label = sighted.label
    neighbours = {form.beside for form in sighted.forms} - {""}
    shown = neighbours | ({label.text} if label and label.copied else set())
    if len(neighbours) > 1 or any(caption_key(text) not in resources.static_texts for text in shown):
        yield ROW_DATA
    texts = {suggestion.text for suggestion in sighted.suggestions if suggestion.hedged} | sighted.names
    if len({text.casefold() for text in texts}) > 1:
        stateful = all(_LIKELY_STATE.match(text) for text in texts)
        yield f"{STATES if stateful else MEANINGS} ({', '.join(sorted(texts)[:4])})"
    if len(sighted.forms) > 1 and not _all_reviewed(sighted):
        yield f"{MEANINGS}, or states: it shows different pictures"


def _all_reviewed(sighted: Sighted) -> bool:
    origins = {finding.suggestion and finding.suggestion.origin for finding in sighted.findings}
    return sighted.reviewed and len(origins) == 1


def _from_source(
    sighted: Sighted, declared: Sequence[Declaration], open_ones: Sequence[Declaration], resources: Resources
) -> Iterator[str]:
    # A layout's variants show one control. Elsewhere, only the same picture shows that it means the same.
    icons: dict[object, set[str]] = {}
    for declaration in declared:
        namesakes = [tag for tag in declaration.file.tags if tag.id == declaration.tag.id]
        layout = resources.home_of(declaration.res_folder), declaration.layout_name, namesakes.index(declaration.tag)
        icons.setdefault(layout, set()).add(icon_of(declaration.tag))
    if len(icons) > 1 and not set.intersection(*icons.values()) - {""}:
        yield f"{MEANINGS}: {len(icons)} views have it, and they do not show the same picture"
    for declaration in open_ones:
        tag, kind = declaration.tag, widget_of(declaration.tag.name)
        if tag.name in ("include", "fragment", "ViewStub", "group", "menu"):
            yield f"its id is on an <{tag.name}>, which cannot be given a label"
        elif kind not in (Widget.VIEW, Widget.LAYOUT) and (kind is Widget.FIELD) != (sighted.widget is Widget.FIELD):
            yield f"{MEANINGS}: the source has a {tag.name} where the screen has another kind of view"
        elif is_decoration(tag, resources):
            yield "the source marks it as decoration, though a screen reader stops on it"
        elif not declaration.file.editable:
            yield "its file is in UTF-16, which a patch cannot edit"


def _has_states(sighted: Sighted, label: Suggestion, open_ones: Sequence[Declaration], resources: Resources) -> bool:
    if sighted.widget in TOGGLES or _BOTH_STATES.search(label.text):  # a toggle speaks its own state
        return False
    doubted = not sighted.reviewed or resources.index.is_changed_by_code(sighted.first.resource_id)
    if _ONE_STATE.fullmatch(label.text) or (doubted and _LIKELY_STATE.match(label.text)):
        return True
    if not sighted.reviewed and (
        label.icon in _STATE_ICONS or _STATE_ID_WORDS & {*id_words(sighted.first.resource_id)}
    ):
        return True
    return any(resources.has_states(icon_of(declaration.tag), declaration.res_folder) for declaration in open_ones)


def _against_guess(sighted: Sighted, label: Suggestion, index: SourceIndex, *, in_menu: bool) -> Iterator[str]:
    """What a person's review overrules."""
    advice = "confirm a label with `a11y-assist review`"
    if label.confidence < CONFIDENT:
        yield f"the guess is weak; {advice}"
    if len(sighted.suggestions) < len(sighted.findings):
        yield f"it has no suggestion on some screens; {advice}"
    if all(finding.rule != "missing-label" for finding in sighted.findings):
        yield f"it is a picture that may be decoration; {advice}"
    if sighted.widget is Widget.TEXT and not in_menu:  # a toolbar shows a menu item as a text view
        yield f"a description would hide any text that it is given later; {advice}"
    if index.is_changed_by_code(sighted.first.resource_id):
        yield f"code sets its picture or description, so it may have states; {advice}"
