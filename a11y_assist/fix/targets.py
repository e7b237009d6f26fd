"""Which attribute of which tag names a declared view."""

from typing import NamedTuple

from a11y_assist.fix.index import Declaration
from a11y_assist.fix.resources import Resources, caption_key
from a11y_assist.fix.xml_file import Tag, id_name
from a11y_assist.screen.words import spoken

_ICON_ATTRIBUTES = ("src", "srcCompat", "icon", "button", "drawableStart", "drawableTop", "background")


class Target(NamedTuple):
    tag: Tag
    attribute: str


def target_of(declaration: Declaration, is_field: bool, label: str, resources: Resources) -> Target:
    """A field is named by the caption that already says its label, and otherwise by a hint."""
    tag = declaration.tag
    if declaration.in_menu:
        return Target(tag, "title")
    if not is_field:
        return Target(tag, "contentDescription")
    matching = [
        other
        for other in declaration.file.tags
        if other.name.endswith("TextView") and other is not tag and other.android("labelFor") is None
        if caption_key(label) in {caption_key(text) for text in resources.texts_of(other.android("text") or "")}
    ]
    return Target(matching[0], "labelFor") if len(matching) == 1 else Target(tag, "hint")


def is_labelled(declaration: Declaration, is_field: bool, resources: Resources) -> bool:
    tag = declaration.tag
    if any(id_name(other.android("labelFor") or "") == tag.id for other in declaration.file.tags):
        return True
    values = [resources.value(tag, name) for name in ("contentDescription", "title", "hint")]
    if is_field and tag.parent and tag.parent.name.endswith("TextInputLayout"):
        values.append(resources.value(tag.parent, "hint"))
    if any(value and value.strip() and value != "@null" for value in values):
        return True
    text = None if is_field else resources.value(tag, "text")
    # An icon font's glyph is no name, but text that cannot be looked up may be one.
    return bool(text and text != "@null" and any(map(spoken, resources.texts_of(text) or {text})))


def is_decoration(tag: Tag, resources: Resources) -> bool:
    hidden = resources.value(tag, "importantForAccessibility") in ("no", "noHideDescendants")
    return hidden or resources.value(tag, "contentDescription") == "@null"


def icon_of(tag: Tag) -> str:
    """The drawable that it shows, or nothing where code or a style sets that."""
    values = {name: value for (space, name), value in tag.attributes.items() if not space.endswith("/tools")}
    drawables = (values.get(name, "") for name in _ICON_ATTRIBUTES)
    return next((value for value in drawables if "drawable/" in value or "mipmap/" in value), "")
