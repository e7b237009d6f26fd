"""What TalkBack says on a stop, with its English defaults."""

import re
from collections.abc import Iterable, Set
from typing import NamedTuple

from a11y_assist.screen.element import Element
from a11y_assist.screen.names import own_text
from a11y_assist.screen.widgets import COLLECTIONS, IMAGES, RANGES, Widget
from a11y_assist.screen.words import spoken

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


class Utterance(NamedTuple):
    """Kept in parts, so that a suggested name can take the place of a missing one."""

    state: tuple[str, ...]
    content: tuple[str, ...]
    role: str
    context: tuple[str, ...]

    def as_is(self) -> str:
        return _join((*self.state, *self.content, *self.context))

    def with_guess(self, name: str, mark: str) -> str:
        return _join((*self.state, name, self.role.lower(), mark, *self.context))


def suggested_speech(nameless: Utterance, guess: str | None) -> str:
    return nameless.with_guess(guess, "suggested") if guess else nameless.with_guess("Unlabelled", "")


def role_of(node: Element) -> str:
    if node.widget in IMAGES:
        return "Button" if node.clickable else "Image"
    return _ROLES.get(node.widget, "")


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


def _checked_state(node: Element) -> str:
    if node.widget is Widget.SWITCH:
        if node.class_name.endswith("ToggleButton") and own_text(node) and not node.description:
            return ""  # its text is its state
        return "on" if node.checked else "off"
    if not node.checkable or (node.widget is Widget.CHECKED_TEXT and not node.checked):
        return ""
    return "checked" if node.checked else "not checked"


def _content(node: Element, candidates: Set[Element], is_stop: bool) -> list[str]:
    if node.important is False:
        return _children_content(node, candidates)
    name, role = _name(node), role_of(node)
    if node.widget in IMAGES:
        if not is_stop:
            role = "" if role == "Image" else role
        elif not name:
            name = "Unlabelled"
    elif node.widget in RANGES and not is_stop:
        name = role = ""
    parts = [name, "" if role.casefold() == name.casefold() else role]
    # TalkBack leaves a page's text to the WebView's own navigation. Text that is no stop here would go unheard.
    if not node.description or node.widget in COLLECTIONS or node.widget in (Widget.PAGER, Widget.WEB):
        parts += _children_content(node, candidates)
    hint = spoken(node.hint)
    said = hint.casefold() == name.casefold()
    parts += [node.error and f"Error: {spoken(node.error)}", "" if said else hint, spoken(node.tooltip)]
    return [part for part in parts if part]


def _children_content(node: Element, candidates: Set[Element]) -> list[str]:
    parts = []
    for child in node.children:
        if child.visible and child not in candidates and (below := _content(child, candidates, is_stop=False)):
            parts += [_checked_state(child), *below]
    return [part for part in parts if part]


def _name(node: Element) -> str:
    description = spoken(node.description)
    if node.secret:
        return _join((description or "password", f"{node.secret_length} characters" if node.secret_length else ""))
    if node.widget is Widget.FIELD:
        name = own_text(node) or description
    else:
        name = description if node.description else own_text(node)
    if ".." in name:
        return spoken(_LOST_EMOJI.sub(" ", name)) or "emoji"
    return name


def _join(parts: Iterable[str]) -> str:
    return ", ".join(part for part in parts if part)
