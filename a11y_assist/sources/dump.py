"""Parses the XML of stock uiautomator, uiautomator2, Appium and the agent, and writes a screen back as XML."""

import io
import json
import re

from lxml import etree

from a11y_assist.errors import BadInput
from a11y_assist.privacy.fields import SecretFields
from a11y_assist.screen import Element, Screen, Widget
from a11y_assist.sources.attributes import CAPTURE_AGAIN, ElementReader, attributes_of
from a11y_assist.storage import MAX_ATTRIBUTES, MAX_DEPTH, MAX_DUMP_BYTES, MAX_NODE_CHARACTERS, MAX_NODES

AGENT_SOURCE = "a11y-assist-agent"
"""The `source` of a `<hierarchy>` that the on-device agent wrote."""

_FIRST_TAG = re.compile(r"(?:[^<]++|<!--.*?-->|<[?!](?!--))*+<([\w.:-]+)[\s/>]", re.DOTALL)
_GIANT_NODE = re.compile(f"<[^<]{{{MAX_NODE_CHARACTERS}}}")
_NO_DUMP = "This XML is not a screen dump: its root is not <hierarchy>. Use `uiautomator dump`."


def parse_dump(xml: bytes, secrets: SecretFields | None = None) -> tuple[Element, ...]:
    """Returns the dump's windows, with the values of password fields dropped."""
    if len(xml) > MAX_DUMP_BYTES:
        raise BadInput(f"The dump is over {MAX_DUMP_BYTES >> 20} MB, the most that is read.")
    try:
        windows, fields = _read_nodes(_document(xml))
    except etree.XMLSyntaxError as error:
        # libxml2's own message may quote the file, and so a password.
        raise BadInput(
            f"The dump is empty, cut off or not XML (line {max(1, error.lineno or 1)}). {CAPTURE_AGAIN}"
        ) from None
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
        raise BadInput(f"The dump is cut off, or is neither UTF-8 nor UTF-16. {CAPTURE_AGAIN}") from None
    prologue, root, body = text.partition("<hierarchy")
    if root and "<!DOCTYPE" in prologue:
        raise BadInput(f"The dump has a DOCTYPE, which Android never writes. {CAPTURE_AGAIN}")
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
    reader = ElementReader(from_agent=root.get("source") == AGENT_SOURCE)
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
        parent = open_nodes[-1] if open_nodes else None
        try:
            element = reader.read(dict(node.items()), parent, "" if node.tag == "node" else str(node.tag))
        except ValueError:
            problem = "has bounds that are not [left,top][right,bottom]"
            raise BadInput(f"The node on line {node.sourceline} {problem}. {CAPTURE_AGAIN}") from None
        node.attrib.clear()  # libxml2 would keep them, at many times their size
        if not parent:
            windows.append(element)
        open_nodes.append(element)
        if element.widget is Widget.FIELD or element.shown_as_dots or element.secret:
            fields.append(element)
    reader.link()
    return windows, fields


def write_dump(screen: Screen) -> bytes:
    """Writes XML that `parse_dump` reads to the same elements."""
    windows = (*screen.windows.app, *screen.windows.keyboards, *screen.windows.others)
    root = etree.Element("hierarchy", {"source": AGENT_SOURCE} if any(it.from_agent for it in windows) else {})
    for window in windows:
        _add(root, window)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _add(parent: etree._Element, element: Element) -> None:
    written = etree.SubElement(parent, "node", attributes_of(element))
    for child in element.children:
        _add(written, child)
