"""Maps a node's attributes to an Element, and back. The names are uiautomator's, Appium's and the agent's."""

import json
import math
import re
from collections.abc import Mapping
from enum import StrEnum

from a11y_assist.errors import BadInput
from a11y_assist.screen import Box, Element, Widget
from a11y_assist.screen.element import ACTION_END, RANGES, TEXT_VIEWS, WITHHELD, RangeInfo, RangeType, widget_of
from a11y_assist.storage import MAX_DEPTH, MAX_NODES

CAPTURE_AGAIN = "Capture the screen again."
WHAT_IS_READ = "A dump is the XML of `uiautomator dump`, uiautomator2 or Appium, or the JSON of `maestro hierarchy`."
TOO_DEEP = f"The dump is over {MAX_DEPTH} levels deep, the most that are read."
TOO_MANY_NODES = f"The dump has over {MAX_NODES:,} nodes, the most that are read."

_BOUNDS = re.compile(r"\[(-?\d{1,10}),(-?\d{1,10})\]\[(-?\d{1,10}),(-?\d{1,10})\]")
_INTEGER = re.compile(r"-?\d{1,19}")
_JAVA_FLOAT = re.compile(r"-?(0|[1-9]\d{0,6})\.(0|\d{0,11}[1-9])(E-?\d\d?)?")  # as `Float.toString` writes it
# Appium's `extras` are "key=value;key=value". AndroidX keeps these two there.
_EXTRAS = {
    "role_description": re.compile(r"AccessibilityNodeInfo\.roleDescription=(.*?)(?:;[\w.]++=|\Z)", re.DOTALL),
    "state_description": re.compile(r"Compat\.STATE_DESCRIPTION_KEY=(.*?)(?:;[\w.]++=|\Z)", re.DOTALL),
}
# android.text.InputType: text password, visible password, web password and number password.
_SECRET_INPUT_TYPES = {0x81, 0x91, 0xE1, 0x12}
_LONGEST_SECRET = 1_000  # bounds the memory that a `text-length` can ask for

# What only Appium or the agent reports: each attribute, and the field of Element that holds it.
_WORDS = {
    "pane-title": "pane_title",
    "tooltip-text": "tooltip",
    "error": "error",
    "state-description": "state_description",
    "role-description": "role_description",
    "window-title": "window_title",
}
_FLAGS = {
    "a11y-important": "important",
    "heading": "heading",
    "showing-hint": "showing_hint",
    "hint-unknown": "hint_unknown",
    "screen-reader-focusable": "screen_reader_focusable",
    "window-active": "window_active",
}
_NUMBERS = {
    "input-type": "input_type",
    "live-region": "live_region",
    "node-id": "node_id",
    "collection-rows": "collection_rows",
    "collection-columns": "collection_columns",
    "item-row": "item_row",
    "item-column": "item_column",
    "window-type": "window_type",
    "window-layer": "window_layer",
}
_LINKS = {
    "label-for": "label_for",
    "labeled-by": "labeled_by",
    "traversal-before": "traversal_before",
    "traversal-after": "traversal_after",
}
_PLAIN = _WORDS | _FLAGS | _NUMBERS
_EXTENDED = frozenset({*_PLAIN, *_LINKS, "range-current", "custom-actions", "text-length", "extras", "is-collection"})
_UNSET = Element(Box(0, 0, 0, 0))


class Source(StrEnum):
    """The `source` of a `<hierarchy>` that this project wrote."""

    AGENT = "a11y-assist-agent"
    RECORDING = "a11y-assist"


class ElementReader:
    """Makes the Elements of one dump, and links those that point at each other."""

    def __init__(self, source: str | None) -> None:
        self._from_agent = source == Source.AGENT
        self._is_ours = source in (Source.AGENT, Source.RECORDING)
        self._has_drawing_order = False
        self._has_hints = self._is_ours
        self._passwords: list[Element] = []
        self._unimportant: list[Element] = []
        self._by_id: dict[int, Element] = {}
        self._links: list[tuple[Element, str, int]] = []

    def read(self, attributes: Mapping[str, str], parent: Element | None, default_class: str = "") -> Element:
        get = attributes.get
        bounds = _BOUNDS.fullmatch(get("bounds", "[0,0][0,0]"))
        if not bounds:
            raise ValueError("bounds")
        class_name = get("class", default_class)
        element = Element(  # by position, as keywords are slow to match among so many fields
            Box(*map(int, bounds.groups())),
            class_name,
            widget_of(class_name),
            get("package", ""),
            get("resource-id", ""),
            get("text", ""),
            get("content-desc", ""),
            get("hint", ""),
            get("clickable") == "true",
            get("long-clickable") == "true",
            get("focusable") == "true",
            get("focused") == "true",
            get("checkable") == "true",
            get("checked") == "true",
            get("selected") == "true",
            get("scrollable") == "true",
            get("enabled") != "false",
            get("visible-to-user", get("displayed")) != "false",
            _drawing_order(get("drawing-order", "")),
        )
        if get("password") == "true":
            element.shown_as_dots = True
            self._passwords.append(element)
        self._has_hints = self._has_hints or bool(default_class) or "hint" in attributes  # Appium omits empty ones
        element.from_agent = self._from_agent
        if parent:
            parent.adopt(element)
            element.display_id = parent.display_id
        else:
            element.display_id = _integer(get("display-id", "")) or 0
        if "." in element.text and not self._is_ours and _JAVA_FLOAT.fullmatch(element.text):
            _restore_range(element, is_stock="visible-to-user" not in attributes and not default_class)
        if not _EXTENDED.isdisjoint(attributes):
            self._extend(element, attributes)
        return element

    def finish(self) -> None:
        """Settles what needs all nodes. A link to a node that the dump lacks is dropped."""
        # Android hides only real views. Virtual nodes, as of the web, Flutter and Compose, seldom set the flag, and
        # reach a screen reader whatever it says. They are known by having no drawing order.
        for element in self._unimportant if self._has_drawing_order else ():
            if not element.drawing_order:
                element.important = None
        for element in () if self._has_hints else self._passwords:
            element.hint_unknown = True
        for element, name, node_id in self._links:
            setattr(element, name, self._by_id.get(node_id))
        for element, _, _ in self._links:
            if element.label_for and not element.label_for.labeled_by:
                element.label_for.labeled_by = element

    def _extend(self, element: Element, attributes: Mapping[str, str]) -> None:
        for name in _EXTENDED.intersection(attributes):
            value = attributes[name]
            if name in _WORDS:
                setattr(element, _WORDS[name], value)
            elif name in _FLAGS and value in ("true", "false"):
                setattr(element, _FLAGS[name], value == "true")
            elif name in _NUMBERS and (number := _integer(value)) is not None:
                setattr(element, _NUMBERS[name], number)
            elif name in _LINKS and (number := _integer(value)) is not None:
                self._links.append((element, _LINKS[name], number))
        self._has_drawing_order |= bool(element.drawing_order)
        if element.important is False:
            self._unimportant.append(element)
        for held, pattern in _EXTRAS.items() if "extras" in attributes else ():
            if found := pattern.search(attributes["extras"]):
                setattr(element, held, getattr(element, held) or found[1])
        if attributes.get("is-collection") == "true" and element.collection_rows is None:
            element.collection_rows = element.collection_columns = -1
        if element.node_id is not None:
            self._by_id[element.node_id] = element
        element.focusable |= element.screen_reader_focusable
        if element.showing_hint:
            element.hint = element.hint or element.text
        if "range-current" in attributes and (range_info := _range(attributes)):
            element.range = range_info if "range-type" in attributes else None
            element.range_value = str(range_info.current)
        if "custom-actions" in attributes:
            element.action_labels = "".join(label + ACTION_END for label in _labels(attributes["custom-actions"]))
        element.secret = (element.input_type & 0xFFF) in _SECRET_INPUT_TYPES or "text-length" in attributes
        if element.secret and not element.text and not element.showing_hint:
            element.text = _dots(element, _integer(attributes.get("text-length", "")) or 0)


def _restore_range(element: Element, *, is_stock: bool) -> None:
    """Undoes what uiautomator2 and Appium do to any node with a range: they put its value in place of its text."""
    virtual = not element.drawing_order
    if element.widget is Widget.FIELD:
        # Only a web page's number field has a range. An empty one has the value 0.
        if virtual and not is_stock and (value := float(element.text)).is_integer():
            element.text = f"{value:.0f}" if value else ""
        return
    # A web page gives plain text and links the class View too.
    is_text = element.widget in TEXT_VIEWS or (virtual and (element.clickable or not element.focusable))
    if element.widget in RANGES or not (is_stock or is_text):
        element.range_value, element.text = str(float(element.text)), ""


def _integer(text: str) -> int | None:
    return int(text) if _INTEGER.fullmatch(text) else None


def _drawing_order(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 11 else 0


def _range(attributes: Mapping[str, str]) -> RangeInfo | None:
    try:
        kind = RangeType(int(attributes.get("range-type", RangeType.FLOAT)))
        low, high, current = (float(attributes.get(f"range-{name}", 0)) for name in ("min", "max", "current"))
    except ValueError:
        return None
    # Android allows infinite ends, for a range that has no limit.
    return RangeInfo(kind, low, high, current) if math.isfinite(current) and low <= high else None


def _labels(custom_actions: str) -> list[str]:
    try:
        labels = json.loads(custom_actions)
    except (ValueError, RecursionError):
        labels = None
    if not isinstance(labels, list) or not all(isinstance(label, str) for label in labels):
        raise BadInput(f"A node's custom-actions is not a JSON array of strings. {CAPTURE_AGAIN}")
    return [label.replace(ACTION_END, " ").encode(errors="replace").decode() for label in labels]


def attributes_of(element: Element) -> dict[str, str]:
    """Returns attributes that `ElementReader` reads to the same element."""
    values: dict[str, object] = {
        "index": element.branch,
        "text": _withheld_text(element) if element.text_withheld else element.text,
        "resource-id": element.resource_id,
        "class": element.class_name,
        "package": element.package,
        "content-desc": element.description,
        "checkable": element.checkable,
        "checked": element.checked,
        "clickable": element.clickable,
        "enabled": element.enabled,
        "focusable": element.focusable,
        "focused": element.focused,
        "scrollable": element.scrollable,
        "long-clickable": element.long_clickable,
        "password": element.shown_as_dots,
        "selected": element.selected,
        "visible-to-user": element.visible,
        "bounds": "[{},{}][{},{}]".format(*element.box),
        "drawing-order": element.drawing_order,
        "hint": element.hint,
    }
    values |= {
        name: value for name, held in _PLAIN.items() if (value := getattr(element, held)) != getattr(_UNSET, held)
    }
    values |= {name: target.node_id for name, held in _LINKS.items() if (target := getattr(element, held))}
    if element.display_id and not element.parent:
        values["display-id"] = element.display_id
    if element.range:
        values |= zip(("range-type", "range-min", "range-max", "range-current"), element.range, strict=True)
    elif element.range_value:
        values["range-current"] = element.range_value
    if element.action_labels:
        values["custom-actions"] = json.dumps(element.custom_actions)
    if element.secret and not element.shown_as_dots:
        values["text-length"] = element.secret_length  # marks it as secret, whatever sign gave it away
    return {
        name: str(value).lower() if isinstance(value, bool) else str(value)
        for name, value in values.items()
        if value is not None
    }


def _withheld_text(field: Element) -> str:
    """Stands in for a value that was dropped, so that the field still reads as filled."""
    return _dots(field, field.secret_length) or (WITHHELD if field.shows_secret else "Password")


def _dots(field: Element, length: int) -> str:
    dot = "●" if "•" in field.hint else "•"  # a text that equals the hint reads as an empty field
    return dot * min(length, _LONGEST_SECRET)
