"""Lists a screen's stops, each with its label and what TalkBack says on it, with its English defaults."""

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass
from typing import NamedTuple

from a11y_assist.language.words import spoken
from a11y_assist.screen.box import Box
from a11y_assist.screen.element import COLLECTIONS, IMAGES, RANGES, WITHHELD, Element, RangeType, Widget
from a11y_assist.screen.focus import Focus, is_important
from a11y_assist.screen.lists import place_of, position
from a11y_assist.screen.order import reading_order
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
# What Android may call a window that has no title.
_COMPONENT = re.compile(r"\w++(\.\w++)++/[\w.$]+|[a-z]\w*+(\.\w++){2,}|PopupWindow:\w+")
# uiautomator2 writes an emoji as two dots. An ellipsis has three.
_LOST_EMOJI = re.compile(r"(?<!\.)(\.\.)+(?!\.)")


def name_of(stop: Element) -> str | None:
    parts = _label_parts(stop)
    if caption := caption_of(stop):
        has_only_a_value = stop.widget is Widget.FIELD and not (stop.hint or stop.description)
        parts = [caption] if has_only_a_value else [*parts, caption]
    if not parts and stop.text_withheld:
        return _withheld_name(stop)
    return ", ".join(dict.fromkeys(parts)) or None


def caption_of(element: Element) -> str:
    """Returns the words of the view that `labelFor` ties to this one."""
    label = element.labeled_by
    return spoken(label.description or label.text) if label and label is not element else ""


def _withheld_name(field: Element) -> str:
    """Names a field whose withheld text may have been its hint. TalkBack calls a flagged field "Password"."""
    return "Password" if field.shown_as_dots else WITHHELD


def window_title(window: Element) -> str:
    title = spoken(window.window_title)
    return "" if _COMPONENT.fullmatch(title) else title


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
    if element.role_description and (described := spoken(element.role_description)):
        return described
    if element.widget in IMAGES:
        return "Button" if element.clickable else "Image"
    return _ROLES.get(element.widget, "")


def _lends_role(child: Element, candidates: Set[Element]) -> bool:
    """Tells the silent child on which Compose puts a control's role."""
    return child.widget is Widget.BUTTON or (bool(child.role_description) and child not in candidates)


def utterance(stop: Element, candidates: Set[Element], keyboard_up: bool, place: Iterable[str]) -> Utterance:
    content = _content(stop, candidates, is_stop=True)
    state = ["selected" if stop.selected else "", _state(stop, content)]
    caption = caption_of(stop)
    if stop.widget is Widget.FIELD and stop.focused and keyboard_up:
        state.append("Editing")
    if caption:
        content[-1:] = [" ".join((*content[-1:], "for", caption))]
    elif not (content or stop.state_description or stop.checkable or stop.children) and stop.enabled and stop.tappable:
        content = ["Unlabelled"]
    role = role_of(stop) or next((role_of(child) for child in stop.children if _lends_role(child, candidates)), "")
    heading = "heading" if stop.heading and not stop.role_description else ""  # on the web, the role says it
    context = ("" if stop.enabled or stop.heading else "disabled", heading, *place)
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


def _state(element: Element, content: list[str]) -> str:
    """Returns a node's state description, or else what TalkBack says in its place."""
    if element.state_description:
        state = spoken(element.state_description)
        return "" if content and state.casefold() == content[0].casefold() else state
    if element.widget in RANGES:
        return _range_value(element)
    return _checked_state(element) if content else ""


def _range_value(element: Element) -> str:
    if not element.range:
        return element.range_value.removesuffix(".0")
    if element.range.type is RangeType.INT:
        return str(int(element.range.current))
    return element.range_value + " percent" * (element.range.type is RangeType.PERCENT)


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
        elif not (name or element.state_description):
            name = "Unlabelled"
    elif element.widget in RANGES and not (is_stop or element.live_region):
        name = role = ""
    parts = [name, "" if role.casefold() == name.casefold() else role]
    # TalkBack leaves a page's text to the WebView's own navigation. Text that is no stop here would go unheard.
    if not element.description or element.widget in COLLECTIONS or element.widget in (Widget.PAGER, Widget.WEB):
        parts += _children_content(element, candidates)
    hint = spoken(element.hint)
    said = hint.casefold() == name.casefold()
    tooltip = spoken(element.tooltip)
    parts += [
        element.error and f"Error: {spoken(element.error)}",
        "" if said else hint,
        "" if tooltip == name else tooltip,
    ]
    return [part for part in parts if part]


def _children_content(element: Element, candidates: Set[Element]) -> list[str]:
    parts = []
    for child in element.children:
        if child.visible and child not in candidates:
            below = _content(child, candidates, is_stop=False)
            silent = child.important is False or (child.widget in RANGES and not child.live_region)
            parts += below if silent or not (below or child.state_description) else [_state(child, below), *below]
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
    stops: list[Stop] = []
    keyboard_up = bool(windows.keyboards)
    for window in windows.app:
        focus = Focus(window)
        previous = None
        entered = [f"Window {title}"] if stops and (title := window_title(window)) else []
        for element in reading_order(window, focus.stops, rtl=rtl):
            place = place_of(element)
            context = [*position(place, previous), *entered]
            stops.append(Stop(element, name_of(element), utterance(element, focus.candidates, keyboard_up, context)))
            previous, entered = place, []
    return tuple(stops)
