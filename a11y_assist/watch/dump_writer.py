"""Writes a parsed screen back as XML that `parse_dump` reads to the same elements."""

from lxml import etree

from a11y_assist.screen import Element, Screen
from a11y_assist.screen.echoes import WITHHELD

_PASSWORD_INPUT_TYPE = "129"


def write_dump(screen: Screen) -> bytes:
    """In uiautomator2's dialect, but for the nodes that have something which only Appium's can say."""
    root = etree.Element("hierarchy")
    windows = screen.windows
    for window in (*windows.app, *windows.keyboards, *windows.others):
        _add(root, window)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _add(parent: etree._Element, node: Element) -> None:
    appium = _written(_appium_attributes(node))
    written = etree.SubElement(parent, "view" if appium else "node", _written(_attributes(node)) | appium)
    for child in node.children:
        _add(written, child)


def _written(attributes: dict[str, str | bool | int | None]) -> dict[str, str]:
    return {
        name: str(value).lower() if isinstance(value, bool) else str(value)
        for name, value in attributes.items()
        if value is not None
    }


def _attributes(node: Element) -> dict[str, str | bool | int | None]:
    return {
        "index": node.branch,
        "text": _withheld_text(node) if node.text_withheld else node.text or node.range_value,
        "resource-id": node.resource_id,
        "class": node.class_name,
        "package": node.package,
        "content-desc": node.description,
        "checkable": node.checkable,
        "checked": node.checked,
        "clickable": node.clickable,
        "enabled": node.enabled,
        "focusable": node.focusable,
        "focused": node.focused,
        "scrollable": node.scrollable,
        "long-clickable": node.long_clickable,
        "password": node.shown_as_dots,
        "selected": node.selected,
        "visible-to-user": node.visible,
        "bounds": "[{},{}][{},{}]".format(*node.box),
        "drawing-order": node.drawing_order,
        "hint": node.hint,
    }


def _appium_attributes(node: Element) -> dict[str, str | bool | int | None]:
    return {
        "a11y-important": node.important,
        "heading": node.heading or None,
        "pane-title": node.pane_title or None,
        "tooltip-text": node.tooltip or None,
        "error": node.error or None,
        "input-type": _PASSWORD_INPUT_TYPE if node.secret and not node.shown_as_dots else None,
    }


def _withheld_text(field: Element) -> str:
    """Stands in for a value that was dropped, so that the field still reads as filled."""
    dot = "●" if "•" in field.hint else "•"  # a text that equals the hint reads as an empty field
    return dot * field.secret_length or (WITHHELD if field.shows_secret else "Password")
