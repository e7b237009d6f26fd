"""Lists a screen's stops, each with its label and what TalkBack says on it, with its English defaults."""

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass
from typing import NamedTuple

from a11y_assist.language.words import spoken
from a11y_assist.screen.box import Box
from a11y_assist.screen.element import COLLECTIONS, IMAGES, RANGES, WITHHELD, Element, Widget
from a11y_assist.screen.focus import Focus, is_important, reading_order
from a11y_assist.screen.windows import Windows

_STATE_WORDS = {"on", "off"}

_ROLES = {
    Widget.SWITCH: "Switch",
    Widget.RADIO: "Radio button",
    Widget.CHECKBOX: "Check box",
    Widget.BUTTON: "Button",
    Widget.FIELD: "Edit box",
    Widget.SLIDER: "Slider",
    Widget.PROGRESS: "Progress bar",
    Widget.WEB: "Webview",
    Widget.TAB_BAR: "Tab bar",
    Widget.PAGER: "Multi-page view",
    Widget.SPINNER: "Drop down list",
    Widget.GRID: "Grid",
    Widget.LIST: "List",
    Widget.RECYCLER: "List",
}
# uiautomator2 writes an emoji as two dots. An ellipsis has three.
_LOST_EMOJI = re.compile(r"(?<!\.)(\.\.)+(?!\.)")


def name_of(stop: Element) -> str | None:
    parts = _label_parts(stop)
    if not parts and stop.text_withheld:
        return _withheld_name(stop)
    return ", ".join(dict.fromkeys(parts)) or None


def _withheld_name(field: Element) -> str:
    """Names a field whose withheld text may have been its hint. TalkBack calls a flagged field "Password"."""
    return "Password" if field.shown_as_dots else WITHHELD


def own_text(element: Element) -> str:
    """Returns an element's spoken text. A switch's "ON" or "OFF" is its state, and so is left out."""
    text = spoken(element.text)
    return "" if element.widget is Widget.SWITCH and text.casefold() in _STATE_WORDS else text


def _label_parts(element: Element) -> list[str]:
    important = is_important(element)
    if important and element.description:  # even a blank one hides the text and the children
        return [name] if (name := spoken(element.description)) else []
    hint = spoken(element.hint)
    if element.text_withheld and not hint and not element.actionable:  # it may be all that its parent says
        return [_withheld_name(element)]
    if hint and element.widget is Widget.FIELD:  # its text is a value
        return [hint]
    parts = [own_text(element)] if important else []
    for child in element.children:
        if child.visible and not child.actionable:
            parts += _label_parts(child)
    return [part for part in (*parts, hint if important else "") if part]


class Utterance(NamedTuple):
    """What is said on a stop, kept in parts so that a suggested name can stand in for a missing one."""

    state: tuple[str, ...]
    content: tuple[str, ...]
    role: str
    context: tuple[str, ...]

    def as_is(self) -> str:
        return _join((*self.state, *self.content, *self.context))

    def with_guess(self, name: str, mark: str) -> str:
        return _join((*self.state, name, self.role.lower(), mark, *self.context))


def suggested_speech(nameless: Utterance, guess: str | None, row_text: str | None = None) -> str:
    """Words a nameless stop with its guess, marked as one, and the row that it is in unless the guess says that."""
    row = f"for {row_text}" if row_text and row_text.rstrip(":：* ") not in (guess or "") else ""
    return nameless.with_guess(guess or "Unlabelled", _join(("suggested" if guess else "", row)))


def role_of(element: Element) -> str:
    if element.widget in IMAGES:
        return "Button" if element.clickable else "Image"
    return _ROLES.get(element.widget, "")


def utterance(stop: Element, candidates: Set[Element], keyboard_up: bool, position: Iterable[str]) -> Utterance:
    content = _content(stop, candidates, is_stop=True)
    state = ["selected" if stop.selected else "", _checked_state(stop) if content else ""]
    if stop.widget is Widget.FIELD and stop.focused and keyboard_up:
        state.append("Editing")
    if not content and stop.enabled and stop.tappable and not stop.checkable and not stop.children:
        content = ["Unlabelled"]
    # Compose puts a button's role on a silent child.
    role = role_of(stop) or next((role_of(child) for child in stop.children if child.widget is Widget.BUTTON), "")
    context = ("" if stop.enabled or stop.heading else "disabled", "heading" if stop.heading else "", *position)
    return Utterance(tuple(state), tuple(content), role, context)


def usage_hint(stop: Element) -> str:
    if not stop.enabled:
        return ""
    hints = []
    if stop.clickable and not (stop.widget is Widget.FIELD and stop.focused):
        actions = {Widget.FIELD: "edit text", Widget.SPINNER: "change", Widget.CHECKED_TEXT: "select"}
        hints.append(f"Double-tap to {actions.get(stop.widget, 'toggle' if stop.checkable else 'activate')}")
    if stop.long_clickable and stop.widget is not Widget.SPINNER:
        hints.append("Double-tap and hold to long press")
    return ", ".join(hints)


def _checked_state(element: Element) -> str:
    if element.widget is Widget.SWITCH:
        if element.class_name.endswith("ToggleButton") and own_text(element) and not element.description:
            return ""  # its text is its state
        return "on" if element.checked else "off"
    if not element.checkable or (element.widget is Widget.CHECKED_TEXT and not element.checked):
        return ""
    return "checked" if element.checked else "not checked"


def _content(element: Element, candidates: Set[Element], is_stop: bool) -> list[str]:
    if element.important is False:
        return _children_content(element, candidates)
    name, role = _name(element), role_of(element)
    if element.widget in IMAGES:
        if not is_stop:
            role = "" if role == "Image" else role
        elif not name:
            name = "Unlabelled"
    elif element.widget in RANGES and not is_stop:
        name = role = ""
    parts = [name, "" if role.casefold() == name.casefold() else role]
    # TalkBack leaves a page's text to the WebView's own navigation. Text that is no stop here would go unheard.
    if not element.description or element.widget in COLLECTIONS or element.widget in (Widget.PAGER, Widget.WEB):
        parts += _children_content(element, candidates)
    hint = spoken(element.hint)
    said = hint.casefold() == name.casefold()
    parts += [element.error and f"Error: {spoken(element.error)}", "" if said else hint, spoken(element.tooltip)]
    return [part for part in parts if part]


def _children_content(element: Element, candidates: Set[Element]) -> list[str]:
    parts = []
    for child in element.children:
        if child.visible and child not in candidates and (below := _content(child, candidates, is_stop=False)):
            parts += [_checked_state(child), *below]
    return [part for part in parts if part]


def _name(element: Element) -> str:
    description = spoken(element.description)
    if element.secret:
        return _join(
            (description or "password", f"{element.secret_length} characters" if element.secret_length else "")
        )
    if element.widget is Widget.FIELD:
        name = own_text(element) or description
    else:
        name = description if element.description else own_text(element)
    if ".." in name:
        return spoken(_LOST_EMOJI.sub(" ", name)) or "emoji"
    return name


def _join(parts: Iterable[str]) -> str:
    return ", ".join(part for part in parts if part)


@dataclass(frozen=True, slots=True, eq=False)
class Stop:
    element: Element
    label: str | None
    """Only ever what the app gives."""
    utterance: Utterance

    @property
    def box(self) -> Box:
        return self.element.box


def find_stops(windows: Windows, *, rtl: bool) -> tuple[Stop, ...]:
    stops = []
    for window in windows.app:
        focus = Focus(window)
        previous = None
        for element in reading_order(window, focus.stops, rtl=rtl):
            item = _list_item(element)
            speech = utterance(element, focus.candidates, bool(windows.keyboards), _position(item, previous))
            stops.append(Stop(element, name_of(element), speech))
            previous = item
    return tuple(stops)


def _list_item(element: Element) -> Element | None:
    while element.parent and element.parent.widget not in COLLECTIONS:
        element = element.parent
    return element if element.parent else None


def _position(item: Element | None, previous: Element | None) -> list[str]:
    collection, last_collection = item and item.parent, previous and previous.parent
    if not (item and collection):
        return [f"Out of {_noun(last_collection)}"] if last_collection else []
    # A dump holds only the rows on screen, so a list that scrolls has no known count.
    count = 0 if collection.scrollable else len(collection.children)
    parts = [f"{item.branch + 1} of {count}"] if count and item is not previous else []
    if collection is not last_collection:
        parts.append(f"In {_noun(collection)}")
        if count:
            parts.append(f"{count} items" if count > 1 else "1 item")
    return parts


def _noun(collection: Element) -> str:
    return "grid" if collection.widget is Widget.GRID else "list"
