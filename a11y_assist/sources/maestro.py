"""Turns the JSON of `maestro hierarchy` into uiautomator's XML.

Maestro makes that JSON from such XML, and drops some attributes on the way. They are inferred here where they can be.
"""

import json
import re
from collections import Counter
from typing import Any

from lxml import etree

from a11y_assist.errors import BadInput
from a11y_assist.screen import Widget
from a11y_assist.screen.element import TOGGLES, widget_of
from a11y_assist.sources.attributes import CAPTURE_AGAIN, TOO_DEEP, TOO_MANY_NODES, WHAT_IS_READ
from a11y_assist.storage import MAX_DEPTH, MAX_NODES

# Maestro may print a few lines first.
_JSON_START = re.compile(r'^[ \t]*(?=\{\s*["}]|\[\s*[\]\[{"])', re.MULTILINE)
_XML_START = re.compile(r"^[ \t]*<", re.MULTILINE)
_MAESTRO_START = re.compile(r'\{\s*"(attributes|children)"\s*:')
_HEAD = 16_384
_BRACKETS_PER_NODE = 20  # a node needs 5, and Maestro writes empty ones for white space

_SAME_NAMES = """
text resource-id class package bounds error clickable long-clickable focusable focused checkable checked selected
enabled scrollable password
"""
_NAMES = {name: name for name in _SAME_NAMES.split()} | {"accessibilityText": "content-desc", "hintText": "hint"}
_FIELD, _VIEW = "android.widget.EditText", "android.view.View"
_DOTS = re.compile("[•●]+.?")  # Android shows the last character typed for a moment
_OTHER_JSON = f"This JSON is not the output of `maestro hierarchy` on Android. {WHAT_IS_READ}"


def json_start(text: str) -> int | None:
    """Returns where the JSON in a file begins, or None if the file is not JSON."""
    found = None if _XML_START.search(text, 0, _HEAD) else _JSON_START.search(text, 0, _HEAD)
    return found.end() if found else None


def is_maestro(text: str) -> bool:
    """Tells whether a file begins as Maestro's JSON does, however damaged the rest."""
    start = json_start(text)
    return start is not None and bool(_MAESTRO_START.match(text, start))


def maestro_as_xml(text: str) -> str:
    if not is_maestro(text):
        raise BadInput(_OTHER_JSON)
    if text.count("{") + text.count("[") > _BRACKETS_PER_NODE * MAX_NODES:
        raise BadInput(TOO_MANY_NODES)
    root = etree.Element("hierarchy")
    try:
        tree, _ = json.JSONDecoder().raw_decode(text, json_start(text) or 0)
        _add(root, tree, 0)
    except json.JSONDecodeError as error:
        raise BadInput(f"The dump's JSON is cut off or damaged (line {error.lineno}). {CAPTURE_AGAIN}") from None
    except RecursionError:
        raise BadInput(TOO_DEEP) from None
    except (AttributeError, TypeError, ValueError):
        raise BadInput(_OTHER_JSON) from None
    if len(root) and root.find(".//node[@clickable]") is None:  # as on iOS
        raise BadInput(_OTHER_JSON)
    for window in root:
        _add_package(window)
    return etree.tostring(root, encoding="unicode")


def _add(parent: etree._Element, node: Any, depth: int) -> None:
    given = node.get("attributes") or {}
    if "bounds" in given:  # the others stand for the XML document, its root and its white space
        if (depth := depth + 1) > MAX_DEPTH:
            raise BadInput(TOO_DEEP)
        attributes = {name: "true" for name in _NAMES if node.get(name) is True}
        attributes |= {_NAMES[name]: value for name, value in given.items() if name in _NAMES}
        # Older releases give no class. A hint then tells a field, whose value may have to be withheld.
        widget = widget_of(attributes.setdefault("class", _FIELD if attributes.get("hint") else _VIEW))
        if widget in TOGGLES or widget is Widget.CHECKED_TEXT or attributes.get("checked") == "true":
            attributes.setdefault("checkable", "true")
        if widget is Widget.FIELD and _DOTS.fullmatch(attributes.get("text", "")):
            attributes.setdefault("password", "true")
        parent = etree.SubElement(parent, "node", attributes)
    for child in node.get("children") or ():
        _add(parent, child, depth)


def _add_package(window: etree._Element) -> None:
    """Gives a window the package that most of its ids name."""
    named = (node.get("resource-id", "").partition(":id/") for node in window.iter())
    packages = Counter(package for package, found, _ in named if found and package != "android")
    for package, _ in packages.most_common(1):
        for node in window.iter():
            node.set("package", node.get("package", package))
