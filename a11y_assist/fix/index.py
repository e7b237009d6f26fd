"""Where an app's source declares each resource id."""

import os
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from a11y_assist.errors import BadInput
from a11y_assist.fix.xml_file import Tag, XmlFile, id_name, read_xml

_NOT_SOURCE = {"build", "node_modules"}
_VIEW_FOLDER = re.compile(r"(layout|menu)(-.+)?")
_TEST_SET = re.compile(r"(test|androidTest)([A-Z]\w*)?")
_CODE_TYPES = (".kt", ".java")
_BUILD_FILES = ("build.gradle", "build.gradle.kts", "AndroidManifest.xml")
_PACKAGE = re.compile(r"""\b(?:applicationId|namespace|package)\s*=?\s*["'](\w+\.[\w.]+)["']""")
_SETTER = re.compile(r"\.(?:setImage(?:Resource|Drawable|Level)|setIcon\w*|setContentDescription|contentDescription)\b")
_TEST_TAG = re.compile(r'testTag\s*[(=]\s*(?:tag\s*=\s*)?"([^"$]+)"')


class SourceLine(NamedTuple):
    path: Path
    """Starts with the folder that the index was given."""
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


@dataclass(frozen=True)
class Declaration:
    file: XmlFile
    tag: Tag

    @property
    def source_line(self) -> SourceLine:
        return SourceLine(self.file.path, self.tag.line)

    @property
    def res_folder(self) -> Path:
        return self.file.path.parent.parent

    @property
    def in_menu(self) -> bool:
        return self.file.tags[0].name == "menu"

    @property
    def layout_name(self) -> str:
        """The same for all of a layout's variants: `layout/player`."""
        return f"{self.file.path.parent.name.partition('-')[0]}/{self.file.path.stem}"


class SourceIndex:
    """The layouts and menus of every module under a folder. Build output and tests are left out."""

    def __init__(self, root: Path) -> None:
        if not root.is_dir():
            raise BadInput(f"{root} is not a folder. Give the app's project folder, or one of its modules.")
        self.root = root
        self.files: list[XmlFile] = []
        self.problems: list[str] = []
        """A line for each file that could not be read."""
        self.values_folders: list[Path] = []
        self.packages: set[str] = set()
        """The application ids and namespaces that its Gradle files and manifests state."""
        self._code_paths: list[Path] = []
        self._walk()
        self._declarations: dict[str, list[Declaration]] = defaultdict(list)
        for file in self.files:
            for tag in file.tags:
                if tag.id:
                    self._declarations[tag.id].append(Declaration(file, tag))

    def locate(self, resource_id: str) -> list[SourceLine]:
        """Returns the lines that declare a dump's id, default layouts first, or that set it as a test tag."""
        if ":id/" in resource_id:
            return [declaration.source_line for declaration in self.declarations(resource_id)]
        return self._test_tags.get(resource_id, []) if resource_id else []

    def declarations(self, resource_id: str) -> list[Declaration]:
        return self._declarations.get(id_name(resource_id), []) if ":id/" in resource_id else []

    def is_changed_by_code(self, resource_id: str) -> bool:
        """Tells whether code sets the picture or description of a view that is named after this id, as bindings are."""
        return _plain_name(id_name(resource_id)) in self._changed_views

    def read(self, path: Path) -> XmlFile | None:
        """Parses a file. If it cannot, it adds a line to `problems` and returns None."""
        try:
            return read_xml(path)
        except BadInput as problem:
            self.problems.append(f"{problem} It was left out.")
            return None

    @cached_property
    def _changed_views(self) -> set[str]:
        lines = (line for text in self._code.values() for line in text.splitlines() if _SETTER.search(line))
        return {_plain_name(word) for line in lines for word in re.findall(r"\w+", _SETTER.split(line)[0])}

    @cached_property
    def _code(self) -> dict[Path, str]:
        """The Kotlin and Java, which is only searched."""
        return {path: _text(path) for path in self._code_paths}

    @cached_property
    def _test_tags(self) -> dict[str, list[SourceLine]]:
        tags = defaultdict(list)
        for path, text in self._code.items():
            for match in _TEST_TAG.finditer(text):
                tags[match[1]].append(SourceLine(path, text.count("\n", 0, match.start()) + 1))
        return tags

    def _walk(self) -> None:
        for parent, folders, names in os.walk(self.root):
            folder = Path(parent)
            folders[:] = sorted(name for name in folders if _is_source(folder, name))
            paths = [folder / name for name in sorted(names) if not name.startswith(".")]
            self._code_paths += (path for path in paths if path.suffix in _CODE_TYPES)
            if folder.name.partition("-")[0] == "values":
                self.values_folders.append(folder)
            elif _VIEW_FOLDER.fullmatch(folder.name):
                self.files += filter(None, (self.read(path) for path in paths if path.suffix == ".xml"))
            for path in paths:
                if path.name in _BUILD_FILES:
                    self.packages.update(_PACKAGE.findall(_text(path)))


def _text(path: Path) -> str:
    return path.read_text("utf-8", errors="replace") if path.is_file() and os.access(path, os.R_OK) else ""


def _plain_name(name: str) -> str:
    return name.replace("_", "").lower()


def _is_source(parent: Path, name: str) -> bool:
    return not (name.startswith(".") or name in _NOT_SOURCE or (parent.name == "src" and _TEST_SET.fullmatch(name)))
