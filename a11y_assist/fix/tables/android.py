"""Strings in XML: Android's, Compose Multiplatform's and moko-resources'."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from xml.sax.saxutils import escape

from a11y_assist.fix.index import module_of
from a11y_assist.fix.patch import Edit, SourceFile
from a11y_assist.fix.resources import Resources
from a11y_assist.fix.tables.table import Entry, StringTable, Translation
from a11y_assist.fix.xml_file import TOOLS, XmlFile, parse_xml, string_element
from a11y_assist.language.detection import language_of_locale

MULTIPLATFORM_FOLDER = "composeResources"

_MOKO_BASES = ("moko-resources/base", "MR/base")
_LOCALE = re.compile(r"(?:values-)?(?!car$|hdr$)(?:b\+)?([a-z]{2,3}(?:-r[A-Z]{2}|(?:\+\w+)*))")
_USING_STRINGS = ("layout", "menu", "navigation", "xml", "main")  # the last holds the manifest
_CENTRAL = 4  # how many times the strings of its user a module needs to count as their home; set by judgement
_NEW_FILE = b'<?xml version="1.0" encoding="utf-8"?>\n<resources>\n</resources>\n'


class AndroidTable(StringTable):
    """One module's strings. `home` is the folder for new ones."""

    MENTION = re.compile(rb"strings?[./]([\w.]+)")

    def __init__(self, resources: Resources, home: Path, claimed: dict[str, str], language: str | None) -> None:
        """`claimed` holds the new strings of all modules, as one module's overrides another's of the same name."""
        self._resources, self._home, self._claimed = resources, home, claimed
        self.is_multiplatform = home.parent.name == MULTIPLATFORM_FOLDER
        is_moko = home.name == "base"  # its translations are beside it, in folders such as `de`
        self._locales = sorted(home.parent.glob("*" if is_moko else "values-*"), key=lambda it: (it.is_symlink(), it))
        visible = dict.fromkeys((home if is_moko else resources.main_values(home.parent), home))
        entries = {key: text for folder in visible for key, text in resources.strings(folder).items()}
        stated = next(filter(None, map(self._stated, visible)), None)
        super().__init__(entries, language or stated)
        self.english = resources.strings(next(iter(visible)).with_name("values-en"))
        self.taken = resources.string_names(home, self._locales)
        self.unreadable = any(map(resources.is_damaged, visible))
        self.file = self._strings_file(home)

    def use(self, entry: Entry) -> None:
        super().use(entry)
        self._claimed[entry.key] = entry.text

    def definition(self, entry: Entry) -> str:
        if self.is_multiplatform:  # it would show Android's backslashes
            return f'<string name="{entry.key}">{escape(entry.text)}</string>'
        return string_element(entry.key, entry.text)

    def _is_free(self, key: str, text: str) -> bool:
        return super()._is_free(key, text) and self._claimed.get(key, text) == text

    def _append(self, file: SourceFile, texts: Mapping[str, str], remark: str) -> Edit:
        assert isinstance(file, XmlFile)
        elements = [self.definition(Entry(key, text, True)) for key, text in texts.items()]
        return file.append([f"<!-- {remark} -->", *elements] if remark else elements)

    def _users(self) -> Iterator[tuple[Path, bytes]]:
        index = self._resources.index
        resources = (it for it in index.paths(".xml") if it.parent.name.startswith(_USING_STRINGS))
        return ((path, index.contents(path)) for path in (*index.paths(".kt", ".java"), *resources))

    def _translations(self) -> Iterator[Translation]:
        seen = {self._home.resolve()}
        for folder in self._locales:
            match = _LOCALE.fullmatch(folder.name)
            if not match or folder.resolve() in seen or not self._resources.strings(folder):
                continue
            # A regional variant of the default language falls back on it.
            if language_of_locale(match[1]) != language_of_locale(self.language):
                file = self._strings_file(folder)
                if file.path.resolve() not in seen and not self._resources.is_damaged(folder):
                    seen.update((folder.resolve(), file.path.resolve()))
                    yield Translation(file, match[1])

    def _strings_file(self, folder: Path) -> XmlFile:
        files = self._resources.files(folder)
        for path in (folder / ("strings.xml" if number == 1 else f"strings_{number}.xml") for number in count(1)):
            if not path.exists():
                data = _NEW_FILE.replace(b"\n", self._resources.line_end)
                return replace(parse_xml(path, data), exists=False)
            if (file := files.get(path)) and file.editable:
                return file
        raise AssertionError

    def _stated(self, folder: Path) -> str | None:
        """Returns the language that `tools:locale` or the Gradle plugin's resources.properties states."""
        for file in self._resources.files(folder).values():
            if file and (locale := file.tags[0].attributes.get((TOOLS, "locale"))):
                return locale
        properties = folder.parent / "resources.properties"
        text = properties.read_text("latin-1") if properties.is_file() else ""
        match = re.search(r"^\s*unqualifiedResLocale\s*=\s*([\w-]+)", text, re.MULTILINE)
        return match[1] if match else None


class AndroidTables:
    """Gives each module one table."""

    def __init__(self, resources: Resources, language: str | None) -> None:
        self.resources, self._language = resources, language
        self._tables: dict[Path, AndroidTable] = {}
        self._claimed: dict[str, str] = {}
        self.of, self.for_layout = cache(self._of), cache(self._for_layout)

    def moko(self, module: Path) -> AndroidTable | None:
        """Returns the module's own moko-resources strings, or else the project's if it has only one set."""
        paths = self.resources.index.paths(".xml")
        homes = {path.parent for path in paths if path.parent.as_posix().endswith(_MOKO_BASES)}
        homes = {home for home in homes if module_of(home) == module} or homes
        return self._in(homes.pop()) if len(homes) == 1 else None

    def _for_layout(self, res_folder: Path) -> AndroidTable:
        """Returns the module's own table or, where the app keeps its strings in a module that this one uses, that."""
        own = self.of(res_folder)
        used = (self.of(it / "src/main/res") for it in self.resources.index.dependencies(module_of(res_folder)))
        shared = max(used, key=lambda table: len(table.entries), default=own)
        return shared if len(shared.entries) > _CENTRAL * len(own.entries) else own

    def _of(self, res_folder: Path) -> AndroidTable:
        return self._in(self.resources.home_of(res_folder))

    def _in(self, home: Path) -> AndroidTable:
        if home.resolve() not in self._tables:
            self._tables[home.resolve()] = AndroidTable(self.resources, home, self._claimed, self._language)
        return self._tables[home.resolve()]
