"""Reads Rico's own view hierarchies (NUMBER.json, with NUMBER.jpg beside it)."""

import json
from pathlib import Path
from typing import Any

from a11y_assist.errors import BadInput
from a11y_assist.privacy.fields import SecretFields
from a11y_assist.screen import Box, Element, Screen, Widget
from a11y_assist.screen.element import TOGGLES, widget_of
from a11y_assist.screen.screenshot import decode_screenshot
from a11y_assist.sources import build_screen

_DISPLAY = Box(0, 0, 1440, 2560)  # of every hierarchy, whatever its picture's size


def read_rico(path: Path) -> Screen:
    picture = path.with_suffix(".jpg")
    image = decode_screenshot(picture.read_bytes()) if picture.exists() else None
    try:
        record = json.loads(path.read_bytes())
        package = record["activity_name"].partition("/")[0]
        root = _element(record["activity"]["root"], package, image.width / _DISPLAY.width if image else 1, None)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise BadInput(f"{path} is not a Rico view hierarchy.") from error
    for node in root.walk():
        if node.widget is Widget.FIELD:
            SecretFields().withhold(node)
    return build_screen(str(path), [root], image)


def _element(view: dict[str, Any], package: str, scale: float, parent: Element | None) -> Element:
    lineage = [widget_of(name) for name in (view["class"], *view.get("ancestors", ()))]
    widget = next((widget for widget in lineage if widget is not Widget.VIEW), Widget.VIEW)
    element = Element(
        Box(*(round(edge * scale) for edge in Box(*view["bounds"]).intersection(_DISPLAY))),
        view["class"],
        widget,
        package,
        view.get("resource-id", ""),
        view.get("text") or "",
        _description(view.get("content-desc")),
        view.get("text-hint") or "",
        clickable=view.get("clickable", False),
        long_clickable=view.get("long-clickable", False),
        focusable=view.get("focusable", False),
        checkable=widget in TOGGLES,
        selected=view.get("selected", False),
        scrollable=view.get("scrollable-vertical", False) or view.get("scrollable-horizontal", False),
        visible=view.get("visible-to-user", True),
    )
    if parent:
        parent.adopt(element)
    for child in filter(None, view.get("children") or ()):
        _element(child, package, scale, element)
    return element


def _description(value: str | list[str | None] | None) -> str:
    """Reads a description, which Rico writes as a string or as a list of one string or null."""
    return (value[0] if isinstance(value, list) and value else value) or ""  # type: ignore[return-value]
