"""A project's strings, styles and drawables, as far as labelling needs them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from a11y_assist.errors import BadInput
from a11y_assist.fix.index import Declaration, SourceIndex
from a11y_assist.fix.xml_file import ANDROID, TOOLS, Tag, XmlFile, id_name, read_xml, unescaped
from a11y_assist.language.words import spoken

_LOCALE = re.compile(r"values(?:-mcc\d+(?:-mnc\d+)?)?-(?!car\b|hdr\b)(?:b\+)?([a-z]{2,3})(?:[-+].*)?")
_MEANINGFUL_STATES = {(ANDROID, f"state_{state}") for state in ("checked", "selected", "activated")}

_ICON_ATTRIBUTES = ("src", "srcCompat", "icon", "button", "drawableStart", "drawableTop", "background")


class Resources:
    def __init__(self, index: SourceIndex) -> None:
        self.index = index
        self.values: dict[Path, list[XmlFile]] = {
            folder: [file for path in sorted(folder.glob("[!.]*.xml")) if (file := index.read(path))]
            for folder in index.values_folders
        }
        self._strings: dict[Path, dict[str, str]] = {}
        self._named: dict[tuple[str, str], list[Tag]] = defaultdict(list)
        for folder in self.values:
            for tag in self._items(folder):
                self._named[tag.attributes.get(("", "type"), tag.name), _name(tag)].append(tag)

    def home_of(self, res_folder: Path) -> Path:
        """Returns the values folder for a layout's strings: the main source set's, which every flavour sees."""
        main = res_folder.parent.parent / "main" / "res"
        return (main if res_folder.parent.parent.name == "src" and main.is_dir() else res_folder) / "values"

    def strings(self, folder: Path) -> dict[str, str]:
        """Returns the text of each plain string that translators see, by name."""
        if folder not in self._strings:
            self._strings[folder] = self._plain_strings(folder)
        return self._strings[folder]

    def _plain_strings(self, folder: Path) -> dict[str, str]:
        return {
            _name(tag): unescaped(tag.text)
            for tag in self._items(folder)
            if tag.name == "string" and not tag.children and not tag.text.lstrip().startswith(("@", "?"))
            if tag.attributes.get(("", "translatable")) != "false" and ("", "product") not in tag.attributes
        }

    def has_string(self, name: str) -> bool:
        return ("string", name) in self._named

    def texts_of(self, value: str) -> set[str]:
        """Returns what an attribute's value reads as, in any language. Empty where the project does not say."""
        if not value.startswith(("@", "?")):
            return {unescaped(value)}
        tags = self._named.get(("string", value.removeprefix("@string/")), [])
        return {unescaped(tag.text) for tag in tags if not tag.children}

    @cached_property
    def static_texts(self) -> set[str]:
        """The texts that the project spells out, as opposed to data that it shows."""
        strings = (tag.text for (kind, _), tags in self._named.items() if kind == "string" for tag in tags)
        literals = (tag.android("text") or "" for file in self.index.files for tag in file.tags)
        return {caption_key(unescaped(text)) for text in (*strings, *literals)} - {""}

    def value(self, tag: Tag, attribute: str) -> str | None:
        """Returns `android:attribute`, from the tag or else from its style."""
        if (own := tag.android(attribute)) is not None:
            return own
        name, seen = tag.attributes.get(("", "style"), "").removeprefix("@style/"), set()
        while name not in seen and (styles := self._named.get(("style", name))):
            seen.add(name)
            for item in (item for style in styles for item in style.children):
                if _name(item) == f"android:{attribute}":
                    return item.text.strip()
            name = styles[0].attributes.get(("", "parent"), name.rpartition(".")[0]).removeprefix("@style/")
        return None

    def has_states(self, drawable: str, res_folder: Path) -> bool:
        """Tells whether a drawable shows another picture when checked or selected, as opposed to pressed."""
        for folder in {res_folder, self.home_of(res_folder).parent}:
            for path in folder.glob(f"drawable*/{re.sub(r'[^A-Za-z0-9_]', '', drawable.rpartition('/')[2])}.xml"):
                try:
                    tags = read_xml(path).tags
                except BadInput:
                    continue
                if tags[0].name == "level-list" or any(_MEANINGFUL_STATES & tag.attributes.keys() for tag in tags):
                    return True
        return False

    def translations(self, home: Path) -> dict[Path, str]:
        """Returns the folders beside `home` that translate it, and their languages."""
        beside = (folder for folder in self.values if folder.parent == home.parent and self.strings(folder))
        return {folder: match[1] for folder in beside if (match := _LOCALE.fullmatch(folder.name))}

    def stated_language(self, home: Path) -> str | None:
        """Returns the language that `tools:locale` or the Gradle plugin's resources.properties states."""
        for file in self.values.get(home, []):
            if locale := file.tags[0].attributes.get((TOOLS, "locale")):
                return locale.partition("-")[0].partition("_")[0].lower()
        properties = home.parent / "resources.properties"
        text = properties.read_text("latin-1") if properties.is_file() else ""
        match = re.search(r"^\s*unqualifiedResLocale\s*=\s*([a-z]+)", text, re.MULTILINE)
        return match[1] if match else None

    def _items(self, folder: Path) -> Iterator[Tag]:
        return (tag for file in self.values.get(folder, []) for tag in file.tags[0].children)


def caption_key(text: str) -> str:
    """Normalises a caption, so that `E-mail *:` and `e-mail` are equal."""
    return text.casefold().strip(" :*：")


def _name(tag: Tag) -> str:
    return tag.attributes.get(("", "name"), "")


class Target(NamedTuple):
    tag: Tag
    attribute: str


def target_of(declaration: Declaration, is_field: bool, label: str, resources: Resources) -> Target:
    """Chooses the tag and attribute to set. A field gets the caption that says its label, or else a hint."""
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
    """Returns the drawable that it shows, or nothing where code or a style sets that."""
    values = {name: value for (space, name), value in tag.attributes.items() if not space.endswith("/tools")}
    drawables = (values.get(name, "") for name in _ICON_ATTRIBUTES)
    return next((value for value in drawables if "drawable/" in value or "mipmap/" in value), "")
