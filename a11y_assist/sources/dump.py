"""Parses the XML of stock uiautomator, uiautomator2 and Appium, and writes a screen back as XML."""

import io
import json
import re

from lxml import etree

from a11y_assist.errors import BadInput
from a11y_assist.privacy.fields import SecretFields
from a11y_assist.screen import Box, Element, Screen, Widget
from a11y_assist.screen.element import RANGES, WITHHELD, widget_of
from a11y_assist.storage import MAX_ATTRIBUTES, MAX_DEPTH, MAX_DUMP_BYTES, MAX_NODE_CHARACTERS, MAX_NODES

_BOUNDS = re.compile(r"\[(-?\d{1,10}),(-?\d{1,10})\]\[(-?\d{1,10}),(-?\d{1,10})\]")
_NUMBER = re.compile(r"-?\d+\.\d+(E-?\d+)?")
_FIRST_TAG = re.compile(r"(?:[^<]++|<!--.*?-->|<[?!](?!--))*+<([\w.:-]+)[\s/>]", re.DOTALL)
_GIANT_NODE = re.compile(f"<[^<]{{{MAX_NODE_CHARACTERS}}}")
# android.text.InputType: text password, visible password, web password and number password.
_SECRET_INPUT_TYPES = {0x81, 0x91, 0xE1, 0x12}
_AGAIN = "Capture the screen again."
_NO_DUMP = "This XML is not a screen dump: its root is not <hierarchy>. Use `uiautomator dump`."

_PASSWORD_INPUT_TYPE = "129"


def parse_dump(xml: bytes, secrets: SecretFields | None = None) -> tuple[Element, ...]:
    """Returns the dump's windows, with the values of password fields dropped."""
    if len(xml) > MAX_DUMP_BYTES:
        raise BadInput(f"The dump is over {MAX_DUMP_BYTES >> 20} MB, the most that is read.")
    try:
        windows, fields = _read_nodes(_document(xml))
    except etree.XMLSyntaxError as error:
        # libxml2's own message may quote the file, and so a password.
        raise BadInput(f"The dump is empty, cut off or not XML (line {max(1, error.lineno or 1)}). {_AGAIN}") from None
    (secrets or SecretFields()).withhold(*fields, windows=windows)
    return tuple(windows)


def is_other_xml(head: bytes) -> bool:
    """Tells whether a file begins as some other XML document, and not as a dump, however damaged."""
    first = _FIRST_TAG.match(head.decode(json.detect_encoding(head), errors="replace"))
    return bool(first and first[1] not in ("hierarchy", "node"))


def _document(xml: bytes) -> bytes:
    """Returns the XML alone, in UTF-8. PowerShell's `>` writes UTF-16 under a declaration that still says UTF-8."""
    try:
        text = xml.decode(json.detect_encoding(xml))
        # adb may print a line first, and `uiautomator dump /dev/tty` glues a message on.
        document = "".join(text[max(0, text.find("<")) :].partition("</hierarchy>")[:2]).encode()
    except UnicodeError:
        raise BadInput(f"The dump is cut off, or is neither UTF-8 nor UTF-16. {_AGAIN}") from None
    prologue, root, body = text.partition("<hierarchy")
    if root and "<!DOCTYPE" in prologue:
        raise BadInput(f"The dump has a DOCTYPE, which Android never writes. {_AGAIN}")
    if is_other_xml(document):
        raise BadInput(_NO_DUMP)
    if "<hierarchy" in body:
        raise BadInput("The file holds several dumps, one after another. Save each in a file of its own.")
    if _GIANT_NODE.search(text):
        raise BadInput(f"A node of the dump has over {MAX_NODE_CHARACTERS:,} characters, the most that are read.")
    return document


def _read_nodes(xml: bytes) -> tuple[list[Element], list[Element]]:
    events = etree.iterparse(
        io.BytesIO(xml),
        events=("start", "end"),
        encoding="utf-8",
        resolve_entities=False,
        remove_comments=True,
        remove_pis=True,
    )
    _, root = next(events)
    if root.tag != "hierarchy":
        raise BadInput(_NO_DUMP)
    windows: list[Element] = []
    fields: list[Element] = []
    open_nodes: list[Element] = []
    count = 0
    for event, node in events:
        if node is root:
            break
        if event == "end":
            open_nodes.pop()
            continue
        count += 1
        if count > MAX_NODES:
            raise BadInput(f"The dump has over {MAX_NODES:,} nodes, the most that are read.")
        if len(open_nodes) >= MAX_DEPTH:
            raise BadInput(f"The dump is over {MAX_DEPTH} levels deep, the most that are read.")
        if len(node.attrib) > MAX_ATTRIBUTES:
            raise BadInput(f"A node of the dump has over {MAX_ATTRIBUTES} attributes, the most that are read.")
        element = _element(dict(node.items()), str(node.tag), node.sourceline)
        node.attrib.clear()  # libxml2 would keep them, at many times their size
        if open_nodes:
            open_nodes[-1].adopt(element)
        else:
            windows.append(element)
        open_nodes.append(element)
        if element.widget is Widget.FIELD or element.shown_as_dots or element.secret:
            fields.append(element)
    return windows, fields


def _element(attributes: dict[str, str], tag: str, line: int | None) -> Element:
    get = attributes.get
    bounds = _BOUNDS.fullmatch(get("bounds", "[0,0][0,0]"))
    if not bounds:
        raise BadInput(f"The node on line {line} has bounds that are not [left,top][right,bottom]. {_AGAIN}")
    class_name = get("class", "" if tag == "node" else tag)
    element = Element(
        Box(*map(int, bounds.groups())),
        class_name,
        widget_of(class_name),
        get("package", ""),
        get("resource-id", ""),
        get("text", ""),
        get("content-desc", ""),
        get("hint", ""),
        clickable=get("clickable") == "true",
        long_clickable=get("long-clickable") == "true",
        focusable=get("focusable") == "true" or get("screen-reader-focusable") == "true",
        focused=get("focused") == "true",
        checkable=get("checkable") == "true",
        checked=get("checked") == "true",
        selected=get("selected") == "true",
        scrollable=get("scrollable") == "true",
        enabled=get("enabled") != "false",
        visible=get("visible-to-user", get("displayed")) != "false",
        drawing_order=_whole_number(get("drawing-order", "")),
        shown_as_dots=get("password") == "true",
    )
    if element.widget in RANGES and _NUMBER.fullmatch(element.text):  # uiautomator2 puts the value in the text
        element.range_value, element.text = element.text, ""
    if tag != "node":
        _add_appium_attributes(element, attributes)
    return element


def _add_appium_attributes(element: Element, attributes: dict[str, str]) -> None:
    get = attributes.get
    element.important = {"true": True, "false": False}.get(get("a11y-important", ""))
    element.heading = get("heading") == "true"
    element.pane_title = get("pane-title", "")
    element.tooltip = get("tooltip-text", "")
    element.error = get("error", "")
    element.secret = (_whole_number(get("input-type", "")) & 0xFFF) in _SECRET_INPUT_TYPES
    if get("showing-hint") == "true":
        element.hint = element.hint or element.text


def _whole_number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 11 else 0


def write_dump(screen: Screen) -> bytes:
    """Writes XML that `parse_dump` reads to the same elements: uiautomator2's, with Appium's attributes at need."""
    root = etree.Element("hierarchy")
    windows = screen.windows
    for window in (*windows.app, *windows.keyboards, *windows.others):
        _add(root, window)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _add(parent: etree._Element, element: Element) -> None:
    appium = _written(_appium_attributes(element))
    written = etree.SubElement(parent, "view" if appium else "node", _written(_attributes(element)) | appium)
    for child in element.children:
        _add(written, child)


def _written(attributes: dict[str, str | bool | int | None]) -> dict[str, str]:
    return {
        name: str(value).lower() if isinstance(value, bool) else str(value)
        for name, value in attributes.items()
        if value is not None
    }


def _attributes(element: Element) -> dict[str, str | bool | int | None]:
    return {
        "index": element.branch,
        "text": _withheld_text(element) if element.text_withheld else element.text or element.range_value,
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


def _appium_attributes(element: Element) -> dict[str, str | bool | int | None]:
    return {
        "a11y-important": element.important,
        "heading": element.heading or None,
        "pane-title": element.pane_title or None,
        "tooltip-text": element.tooltip or None,
        "error": element.error or None,
        "input-type": _PASSWORD_INPUT_TYPE if element.secret and not element.shown_as_dots else None,
    }


def _withheld_text(field: Element) -> str:
    """Stands in for a value that was dropped, so that the field still reads as filled."""
    dot = "●" if "•" in field.hint else "•"  # a text that equals the hint reads as an empty field
    return dot * field.secret_length or (WITHHELD if field.shows_secret else "Password")
