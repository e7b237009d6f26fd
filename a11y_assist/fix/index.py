"""The files of an app's source, and where they declare each resource id."""

import os
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from a11y_assist.errors import BadInput
from a11y_assist.fix.xml_file import Tag, XmlFile, id_name, read_xml
from a11y_assist.sources.files import StoredFile
from a11y_assist.storage import MAX_DUMP_BYTES

_NOT_SOURCE = {"build", "node_modules", "Pods", "__tests__", "__mocks__"}
_TEST_SET = re.compile(r"(test|androidTest)([A-Z]\w*)?|[a-z]\w*Test")
_PACKAGE_TESTS = {"test", "tests", "integration_test", "e2e", "dist"}
_PACKAGE_FILES = {"pubspec.yaml", "package.json"}
_NOT_SHIPPED = re.compile(r"\.(test|spec|stories|min|bundle|d|g|freezed)\.\w+$")
_VIEW_FOLDER = re.compile(r"(layout|menu)(-.+)?")
_RESOURCE_FOLDER = re.compile(r"(layout|menu|values|drawable|mipmap)(-.+)?")
_BUILD_FILES = ("build.gradle", "build.gradle.kts", "AndroidManifest.xml")
_PACKAGE = re.compile(r"""\b(applicationId|namespace|package)\s*=?\s*["']([\w.]+)["']""")
_DEPENDENCY = re.compile(
    rb"""^\s*(?:implementation|api)[\s(]+(?:project\((?:path\s*[:=]\s*)?["']:([\w:-]+)["']|projects\.([\w.]+))""",
    re.MULTILINE,
)
_TEST_TAG = re.compile(rb"""test(?:Tag\s*[(=]\s*(?:tag\s*=\s*)?|ID=\{?)["']([^"'$]+)["']""")
SCRIPT_TYPES = (".tsx", ".jsx", ".js")


class SourceLine(NamedTuple):
    path: Path
    """Starts with the folder that the index was given."""
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


@dataclass(frozen=True)
class Declaration:
    """A view of a layout, or an item of a menu."""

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
    """The files of every module under a folder. Build output, dependencies and tests are left out."""

    def __init__(self, root: Path) -> None:
        if not root.is_dir():
            raise BadInput(f"{root} is not a folder. Give the app's project folder, or one of its modules.")
        self.root = root
        self.problems: list[str] = []
        """A line for each file that could not be read."""
        self.values_folders: list[Path] = []
        self.packages: set[str] = set()
        """The application ids and namespaces that its Gradle files and manifests state."""
        self.namespaces: dict[Path, str] = {}
        """The package of each module's `R` class, by the module's folder."""
        self._paths: dict[str, list[Path]] = defaultdict(list)
        self._contents: dict[Path, bytes] = {}
        self._xml: dict[Path, XmlFile | None] = {}
        self._walk()
        views = (path for path in self.paths(".xml") if _VIEW_FOLDER.fullmatch(path.parent.name))
        self.files: list[XmlFile] = list(filter(None, map(self.read, views)))
        """The layouts and menus."""
        self._declarations: dict[str, list[Declaration]] = defaultdict(list)
        for file in self.files:
            for tag in file.tags:
                if tag.id:
                    self._declarations[tag.id].append(Declaration(file, tag))

    def locate(self, resource_id: str) -> list[SourceLine]:
        """Returns the lines that declare a dump's id, default layouts first, or that set it as a test tag."""
        if ":id/" in resource_id:
            return [declaration.source_line for declaration in self.declarations(id_name(resource_id))]
        return self._test_tags.get(resource_id, []) if resource_id else []

    def declarations(self, name: str) -> list[Declaration]:
        """Returns the views and menu items that have an id, which is given without its package."""
        return self._declarations.get(name, [])

    def dependencies(self, module: Path) -> list[Path]:
        """Returns the modules of the index that a module's Gradle file has every build depend on."""
        scripts = (self.contents(module / name) for name in _BUILD_FILES[:2] if (module / name).is_file())
        named = (b"".join(groups).decode() for script in scripts for groups in _DEPENDENCY.findall(script))
        wanted = set(map(_plain, named))
        return sorted(module for module, name in self._modules.items() if name in wanted)

    def module_with(self, namespace: str) -> Path | None:
        """Returns the module that states a namespace or, as build plugins derive them, whose path it ends with."""
        stating = [module for module, own in self.namespaces.items() if own == namespace]
        named = (it for it, name in self._modules.items() if name and _plain(namespace).endswith(f"/{name}"))
        if stating:
            return stating[0] if len(stating) == 1 else None
        return max((it for it in named if it not in self.namespaces), key=lambda it: len(it.parts), default=None)

    def paths(self, *suffixes: str) -> list[Path]:
        """Returns the files of some types. One that is linked under several names is listed once."""
        return [path for suffix in suffixes for path in self._paths[suffix]]

    def contents(self, path: Path) -> bytes:
        """Reads a file once. If it cannot, it adds a line to `problems` and returns nothing."""
        if path not in self._contents:
            try:
                self._contents[path] = StoredFile(path).read(MAX_DUMP_BYTES)
            except BadInput as problem:
                self.problems.append(f"{problem} It was left out.")
        return self._contents.setdefault(path, b"")

    def read(self, path: Path) -> XmlFile | None:
        """Parses a resource file once. If it cannot, it adds a line to `problems` and returns None."""
        real = path.resolve()
        if real not in self._xml:
            try:
                self._xml[real] = read_xml(path)
            except BadInput as problem:
                self.problems.append(f"{problem} It was left out.")
        return self._xml.setdefault(real, None)

    @cached_property
    def _modules(self) -> dict[Path, str]:
        """The modules that have resources, each with its path as `_plain` writes it."""
        modules = set(map(module_of, self.values_folders))
        return {module: _plain(Path(os.path.relpath(module, self.root)).as_posix()) for module in modules}

    @cached_property
    def _test_tags(self) -> dict[str, list[SourceLine]]:
        tags = defaultdict(list)
        for path in self.paths(".kt", ".java", *SCRIPT_TYPES):
            for match in _TEST_TAG.finditer(data := self.contents(path)):
                line = data.count(b"\n", 0, match.start()) + 1
                tags[match[1].decode(errors="replace")].append(SourceLine(path, line))
        return tags

    def _walk(self) -> None:
        seen: set[tuple[int, int]] = set()
        linked: list[Path] = []
        found: list[Path] = []
        for parent, folders, names in os.walk(self.root):
            folder = Path(parent)
            folders[:] = sorted(name for name in folders if _is_source(folder, name, names))
            self.values_folders += (folder / name for name in folders if name.partition("-")[0] == "values")
            for path in (folder / name for name in sorted(names)):
                (linked if path.is_symlink() else found).append(path)
            # Only resource folders are followed through a link, which cannot make a loop.
            for link in (folder / name for name in folders if _RESOURCE_FOLDER.fullmatch(name)):
                linked += sorted(link.glob("*")) if link.is_symlink() else ()
        for path in (*found, *linked):
            if path.name.startswith(".") or _NOT_SHIPPED.search(path.name) or not path.is_file():
                continue
            status = path.stat()
            if not status.st_ino or (status.st_dev, status.st_ino) not in seen:
                seen.add((status.st_dev, status.st_ino))
                self._paths[path.suffix].append(path)
            if path.name in _BUILD_FILES:
                self._read_packages(path)

    def _read_packages(self, path: Path) -> None:
        for key, package in _PACKAGE.findall(self.contents(path).decode(errors="replace")):
            self.packages.add(package)
            if key == "namespace":
                self.namespaces[path.parent] = package
            elif key == "package":
                self.namespaces.setdefault(module_of(path), package)


def module_of(path: Path) -> Path:
    """Returns the Gradle module that a file is in: the folder that holds `src`."""
    return next((parent.parent for parent in path.parents if parent.name == "src"), path.parent)


def _plain(module: str) -> str:
    """Writes `core:ui-kit`, `core.uiKit` and `core/ui_kit` alike."""
    return re.sub("[-_]", "", re.sub("[:.]", "/", module)).lower()


def _is_source(parent: Path, name: str, files: list[str]) -> bool:
    if name.startswith(".") or name in _NOT_SOURCE or (parent.name == "src" and _TEST_SET.fullmatch(name)):
        return False
    return name not in _PACKAGE_TESTS or _PACKAGE_FILES.isdisjoint(files)
