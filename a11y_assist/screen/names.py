"""The name that the app gives a stop: its speakable text, without state or role."""

from a11y_assist.screen.echoes import WITHHELD
from a11y_assist.screen.element import Element
from a11y_assist.screen.focus import is_important
from a11y_assist.screen.widgets import Widget
from a11y_assist.screen.words import spoken

_STATE_WORDS = {"on", "off"}


def name_of(stop: Element) -> str | None:
    parts = _name_parts(stop)
    if not parts and stop.text_withheld:
        return _withheld_name(stop)
    return ", ".join(dict.fromkeys(parts)) or None


def _withheld_name(field: Element) -> str:
    """The withheld text may have been the hint. "Password" is what TalkBack calls a flagged field."""
    return "Password" if field.shown_as_dots else WITHHELD


def own_text(node: Element) -> str:
    """A switch's "ON" or "OFF" is its state, not its name."""
    text = spoken(node.text)
    return "" if node.widget is Widget.SWITCH and text.casefold() in _STATE_WORDS else text


def _name_parts(node: Element) -> list[str]:
    important = is_important(node)
    if important and node.description:  # even a blank one hides the text and the children
        return [name] if (name := spoken(node.description)) else []
    hint = spoken(node.hint)
    if node.text_withheld and not hint and not node.actionable:  # it may be all that its parent says
        return [_withheld_name(node)]
    if hint and node.widget is Widget.FIELD:  # its text is a value
        return [hint]
    parts = [own_text(node)] if important else []
    for child in node.children:
        if child.visible and not child.actionable:
            parts += _name_parts(child)
    return [part for part in (*parts, hint if important else "") if part]
