"""Finds or adds the string resource for each label."""

from collections import defaultdict
from itertools import count
from pathlib import Path

from a11y_assist.fix.android_text import string_element, string_name
from a11y_assist.fix.patch import Patch
from a11y_assist.fix.resources import Resources
from a11y_assist.fix.xml_file import XmlFile


class Strings:
    def __init__(self, resources: Resources, patch: Patch) -> None:
        self._resources, self._patch = resources, patch
        self._added: dict[Path, dict[str, str]] = defaultdict(dict)
        self._names: dict[str, str] = {}
        self._files: dict[Path, XmlFile] = {}

    def reference(self, label: str, element: str, layout: XmlFile) -> str:
        """Only the layout's own module is searched, since another's strings may be out of its reach."""
        home = self._resources.home_of(layout.path.parent.parent)
        known = self._resources.strings(home) | self._added[home]
        name = next((name for name, text in known.items() if text == label), None)
        if name is None:
            name = self._new_name(label, element)
            self._added[home][name] = label
            self._patch.add_string(self._file(home, layout), string_element(name, label))
        return f"@string/{name}"

    def untranslated(self) -> dict[Path, list[str]]:
        """The new strings that each of the project's translations now lacks."""
        return {
            folder: list(added)
            for home, added in self._added.items()
            for folder, language in sorted(self._resources.translations(home).items())
            if added and not (language == "en" and "-r" in folder.name)  # a regional English falls back on it
        }

    def _new_name(self, label: str, element: str) -> str:
        """Unused in every module, as one module's string overrides another's of the same name."""
        stem = string_name(label, element)
        names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        return next(
            name
            for name in names
            if not self._resources.has_string(name) and self._names.setdefault(name, label) == label
        )

    def _file(self, home: Path, layout: XmlFile) -> XmlFile:
        if home not in self._files:
            usable = {file.path: file for file in self._resources.values.get(home, []) if file.editable}
            paths = (home / ("strings.xml" if number == 1 else f"strings_{number}.xml") for number in count(1))
            path = next(path for path in paths if path in usable or not path.exists())
            self._files[home] = usable.get(path) or self._patch.create_strings_file(path, like=layout)
        return self._files[home]
