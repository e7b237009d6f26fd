"""A project's Android resources: its strings, styles and drawables, as far as labelling needs them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from a11y_assist.errors import BadInput
from a11y_assist.fix.index import SourceIndex, module_of
from a11y_assist.fix.xml_file import ANDROID, APP, Tag, XmlFile, read_xml, unescaped

_MEANINGFUL_STATES = {(ANDROID, f"state_{state}") for state in ("checked", "selected", "activated")}
_TRANSLATION = re.compile(r"values-(?:mcc\d+-(?:mnc\d+-)?)?(?!car\b|hdr\b)(?:b\+)?[a-z]{2,3}(?:[-+].*)?")
_STRING_NAME = re.compile(rb"""name\s*=\s*["'](a11y\w*)""")


class Resources:
    """Translations are parsed only when they are asked for, as they are most of a project's bytes."""

    def __init__(self, index: SourceIndex) -> None:
        self.index = index
        self._files: dict[Path, dict[Path, XmlFile | None]] = {}
        self._strings: dict[Path, dict[str, str]] = {}

    @cached_property
    def line_end(self) -> bytes:
        return self.index.files[0].line_end if self.index.files else b"\n"

    def main_values(self, res_folder: Path) -> Path:
        """Returns the values folder that every flavour of a module sees. It may be outside the index."""
        source_set = res_folder.absolute().parent
        main = source_set.parent / "main" / res_folder.absolute().name
        if source_set.name == "main" or source_set.parent.name != "src" or not main.is_dir():
            return res_folder / "values"
        return (res_folder.parent.parent / "main" / main.name if len(res_folder.parts) > 2 else main) / "values"

    def home_of(self, res_folder: Path) -> Path:
        """Returns the folder for a layout's new strings: the main source set's, if that is within the index."""
        main = self.main_values(res_folder)
        return main if main.parent.resolve().is_relative_to(self.index.root.resolve()) else res_folder / "values"

    def files(self, folder: Path) -> dict[Path, XmlFile | None]:
        """Returns the files of a values folder, with None for each that cannot be read."""
        if folder not in self._files:
            self._files[folder] = {path: self.index.read(path) for path in sorted(folder.glob("[!.]*.xml"))}
        return self._files[folder]

    def is_damaged(self, folder: Path) -> bool:
        return None in self.files(folder).values()

    def strings(self, folder: Path) -> dict[str, str]:
        """Returns the text of each plain string that translators see, by name."""
        if folder not in self._strings:
            self._strings[folder] = {
                _name(tag): unescaped(tag.text)
                for tag in self._items(folder)
                if tag.name == "string" and not tag.children and not tag.text.lstrip().startswith(("@", "?"))
                if tag.attributes.get(("", "translatable")) != "false" and ("", "product") not in tag.attributes
            }
        return self._strings[folder]

    def string_names(self, home: Path, locales: Iterable[Path]) -> set[str]:
        """Returns the names that a new string must not take: those like it anywhere, in any flavour or language."""
        source_sets = home.absolute().parent.parent.parent
        flavours = source_sets.glob("*/res/values*") if source_sets.name == "src" else ()
        return self._own_names | _own_names(self.index, (home, *locales, *flavours))

    def text_of(self, value: str) -> str | None:
        """Returns what an attribute's value reads as by default, or None where the project does not say."""
        if not value.startswith(("@", "?")):
            return unescaped(value)
        tags = self._named.get(("string", value.removeprefix("@string/")), [])
        return next((unescaped(tag.text) for tag in tags if not tag.children), None)

    @cached_property
    def static_texts(self) -> set[str]:
        """The texts that the project spells out, as opposed to data that it shows."""
        strings = (tag.text for (kind, _), tags in self._named.items() if kind == "string" for tag in tags)
        literals = (tag.android("text") or "" for file in self.index.files for tag in file.tags)
        return {caption_key(unescaped(text)) for text in (*strings, *literals)} - {""}

    def value(self, tag: Tag, attribute: str) -> str | None:
        """Returns `android:attribute` or `app:attribute`, from the tag or else from its style."""
        if (own := tag.attributes.get((ANDROID, attribute), tag.attributes.get((APP, attribute)))) is not None:
            return own
        name, seen = tag.attributes.get(("", "style"), "").removeprefix("@style/"), set()
        while name not in seen and (styles := self._named.get(("style", name))):
            seen.add(name)
            for item in (item for style in styles for item in style.children):
                if _name(item).removeprefix("android:") == attribute:
                    return item.text.strip()
            name = styles[0].attributes.get(("", "parent"), name.rpartition(".")[0]).removeprefix("@style/")
        return None

    def drawable(self, name: str, near: Path) -> Path | None:
        """Returns a drawable's file: from the module of `near` if it has one, and a vector or the largest bitmap."""
        paths = self._drawables.get(name)
        module = module_of(near)
        return max(paths, key=lambda it: (module_of(it) == module, it.suffix == ".xml", _size(it))) if paths else None

    @cached_property
    def _drawables(self) -> dict[str, list[Path]]:
        found = defaultdict(list)
        for path in self.index.paths(".xml", ".png", ".webp", ".svg"):
            if path.parent.name.startswith(("drawable", "mipmap")):
                found[path.name.partition(".")[0]].append(path)
        return found

    @cached_property
    def _own_names(self) -> set[str]:
        return _own_names(self.index, self.index.values_folders)

    @cached_property
    def _named(self) -> dict[tuple[str, str], list[Tag]]:
        named = defaultdict(list)
        for folder in self.index.values_folders:
            for tag in () if _TRANSLATION.fullmatch(folder.name) else self._items(folder):
                named[tag.attributes.get(("", "type"), tag.name), _name(tag)].append(tag)
        return named

    def _items(self, folder: Path) -> Iterator[Tag]:
        return (tag for file in self.files(folder).values() if file for tag in file.tags[0].children)


def has_states(drawable: Path | None) -> bool:
    """Tells whether a drawable shows another picture when checked or selected, as opposed to pressed."""
    with suppress(BadInput):
        tags = read_xml(drawable).tags if drawable and drawable.suffix == ".xml" else []
        return any(tag.name == "level-list" or _MEANINGFUL_STATES & tag.attributes.keys() for tag in tags)
    return False


def caption_key(text: str) -> str:
    """Normalises a caption, so that `E-mail *:` and `e-mail` are equal."""
    return text.casefold().strip(" :*：")


def _own_names(index: SourceIndex, folders: Iterable[Path]) -> set[str]:
    """Searches the bytes, so that a name counts even in a file that does not parse or is in UTF-16."""
    contents = (index.contents(path).replace(b"\0", b"") for folder in folders for path in folder.glob("[!.]*.xml"))
    return {name.decode() for data in contents if b"a11y" in data for name in _STRING_NAME.findall(data)}


def _size(path: Path) -> int:
    return path.stat().st_size


def _name(tag: Tag) -> str:
    return tag.attributes.get(("", "name"), "")
