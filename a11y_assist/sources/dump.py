"""Parses the dumps of uiautomator, uiautomator2, Appium, Maestro and the agent, and writes a screen back as XML."""

import io
import json
import re

from lxml import etree

from a11y_assist.errors import BadInput
from a11y_assist.privacy.fields import SecretFields
from a11y_assist.screen import Element, Screen, Widget
from a11y_assist.screen.element import WindowType
from a11y_assist.sources.attributes import (
    CAPTURE_AGAIN,
    TOO_DEEP,
    TOO_MANY_NODES,
    WHAT_IS_READ,
    ElementReader,
    Source,
    attributes_of,
)
from a11y_assist.sources.maestro import is_maestro, json_start, maestro_as_xml
from a11y_assist.storage import MAX_ATTRIBUTES, MAX_DEPTH, MAX_DUMP_BYTES, MAX_NODE_CHARACTERS, MAX_NODES

_FIRST_TAG = re.compile(r"(?:[^<]++|<!--.*?-->|<[?!](?!--))*+<([\w.:-]+)[\s/>]", re.DOTALL)
_GIANT_NODE = re.compile(f"<[^<]{{{MAX_NODE_CHARACTERS}}}")
_NO_SCREENSHOT = re.compile(rb'<hierarchy [^>]*screenshot="none"')
_NO_DUMP = f"This XML is not a screen dump: its root is not <hierarchy>. {WHAT_IS_READ}"
_ROOTS = ("hierarchy", "displays")
_WRAPPERS = ("display", "window", "hierarchy")
"""What `uiautomator dump --windows` puts between its root, <displays>, and the nodes."""


def parse_dump(xml: bytes, secrets: SecretFields | None = None) -> tuple[Element, ...]:
    """Returns the dump's windows, with the values of password fields dropped."""
    if len(xml) > MAX_DUMP_BYTES:
        raise BadInput(f"The dump is over {MAX_DUMP_BYTES >> 20} MB, the most that is read.")
    try:
        windows, fields = _read_nodes(_document(xml))
    except etree.XMLSyntaxError as error:
        if error.msg.startswith("Excessive depth"):  # libxml2 reads ahead, and has a limit of its own
            raise BadInput(TOO_DEEP) from None
        # libxml2's own message may quote the file, and so a password.
        line = max(1, error.lineno or 1)
        raise BadInput(f"The dump is empty, cut off or not XML (line {line}). {CAPTURE_AGAIN}") from None
    (secrets or SecretFields()).withhold(*fields, windows=windows)
    for field in fields:
        if field.secret:  # a number field gives its value as a range too
            field.range, field.range_value = None, ""
    return tuple(windows)


def is_other_xml(head: bytes) -> bool:
    """Tells whether a file begins as some other XML document, and not as a dump, however damaged."""
    text = _decoded_head(head)
    first = _FIRST_TAG.match(text)
    return bool(first and first[1] not in (*_ROOTS, "node")) and not is_maestro(text)


def is_json_dump(head: bytes) -> bool:
    return is_maestro(_decoded_head(head))


def lacks_screenshot(xml: bytes) -> bool:
    """Tells a recorded dump for which no screenshot could be kept, from one whose screenshot has gone missing."""
    return _NO_SCREENSHOT.search(xml, 0, 200) is not None


def _decoded_head(head: bytes) -> str:
    return head.decode(json.detect_encoding(head), errors="replace")


def _document(xml: bytes) -> bytes:
    """Returns the XML alone, in UTF-8. PowerShell's `>` writes UTF-16 under a declaration that still says UTF-8."""
    try:
        text = xml.decode(json.detect_encoding(xml))
        if json_start(text) is not None:
            text = maestro_as_xml(text)
        first = _FIRST_TAG.match(text)
        root = first[1] if first and first[1] in _ROOTS else "hierarchy"
        # adb may print a line first, and `uiautomator dump /dev/tty` glues a message on.
        document = "".join(text[max(0, text.find("<")) :].partition(f"</{root}>")[:2]).encode()
    except UnicodeError:
        raise BadInput(f"The dump is cut off, or is neither UTF-8 nor UTF-16. {CAPTURE_AGAIN}") from None
    prologue, opened, body = text.partition(f"<{root}")
    if opened and "<!DOCTYPE" in prologue:
        raise BadInput(f"The dump has a DOCTYPE, which Android never writes. {CAPTURE_AGAIN}")
    if first and first[1] not in _ROOTS:
        raise BadInput(_NO_DUMP)
    if f"<{root}" in body:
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
    if root.tag not in _ROOTS:
        raise BadInput(_NO_DUMP)
    wrapped = root.tag == "displays"
    reader = ElementReader(root.get("source"))
    windows: list[Element] = []
    fields: list[Element] = []
    open_nodes: list[Element] = []
    count = 0
    for event, node in events:
        if node is root:
            break
        if event == "end":
            del open_nodes[-1:]  # none is open at the end of a wrapper
            continue
        count += 1
        if count > MAX_NODES:
            raise BadInput(TOO_MANY_NODES)
        if len(open_nodes) >= MAX_DEPTH:
            raise BadInput(TOO_DEEP)
        if len(node.attrib) > MAX_ATTRIBUTES:
            raise BadInput(f"A node of the dump has over {MAX_ATTRIBUTES} attributes, the most that are read.")
        attributes, parent = dict(node.items()), open_nodes[-1] if open_nodes else None
        if wrapped and not parent:
            if node.tag in _WRAPPERS:
                continue
            attributes |= _window_attributes(node)
        try:
            element = reader.read(attributes, parent, "" if node.tag == "node" else str(node.tag))
        except ValueError:
            problem = "has bounds that are not [left,top][right,bottom]"
            raise BadInput(f"The node on line {node.sourceline} {problem}. {CAPTURE_AGAIN}") from None
        node.attrib.clear()  # libxml2 would keep them, at many times their size
        if not parent:
            windows.append(element)
        open_nodes.append(element)
        if element.widget is Widget.FIELD or element.shown_as_dots or element.secret:
            fields.append(element)
    reader.finish()
    return windows, fields


def _window_attributes(root: etree._Element) -> dict[str, str]:
    """Returns what the wrappers around a window's root say of it, under the agent's names."""
    attributes = {}
    if (display := next(root.iterancestors("display"), None)) is not None:
        attributes["display-id"] = display.get("id", "")
    if (window := next(root.iterancestors("window"), None)) is not None:
        attributes |= {f"window-{name}": window.get(name, "") for name in ("title", "active", "layer")}
        attributes["window-type"] = str(WindowType.__members__.get(window.get("type", "").removeprefix("TYPE_"), ""))
    return attributes


def write_dump(screen: Screen) -> bytes:
    """Writes XML that `parse_dump` reads to the same elements."""
    windows = (*screen.windows.app, *screen.windows.keyboards, *screen.windows.others)
    root = etree.Element("hierarchy", source=Source.AGENT if any(it.from_agent for it in windows) else Source.RECORDING)
    if screen.lost_picture or screen.in_sync is False:
        root.set("screenshot", "none")
    for window in windows:
        _add(root, window)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _add(parent: etree._Element, element: Element) -> None:
    written = etree.SubElement(parent, "node", attributes_of(element))
    for child in element.children:
        _add(written, child)
