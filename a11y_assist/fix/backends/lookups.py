"""Learns from a Dart or JavaScript package's own code how it looks up a string, such as `t('key')`."""

import os
import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import ClassVar, NamedTuple, TypeVar

from tree_sitter import Node

from a11y_assist.fix.backends.components import Reference, Toolkit
from a11y_assist.fix.index import SourceIndex
from a11y_assist.fix.syntax.code import Binding, Call, CodeFile
from a11y_assist.fix.syntax.dart import DartFile
from a11y_assist.fix.syntax.jsx import JsxFile
from a11y_assist.fix.tables.json_files import JsonTable, json_tables
from a11y_assist.fix.tables.table import Entry, StringTable

File = TypeVar("File", DartFile, JsxFile)

_ACCESSOR = re.compile(
    rb"\b(?:t|tr|S|loc|lang|intl|l?strings|getString|formatMessage|(?:[lL]ocale|locali[sz]e|translate)\w*|\w*(?:[lL]10n|[iI]18n|[lL]ocalizations?))"
    rb"\b(?=\s*[.(!)]|,\s)"
)
_QUOTED_KEY = re.compile(r"""([\w.]*\(?(['"]))([^'"$]+)(\2(?:\)|\.tr(?:\(\))?))""")
_MESSAGE = re.compile(  # react-intl's
    r"""([\w.]*formatMessage\(\{ ?id: (['"]))([^'"$]+)(\2, defaultMessage: )(['"]).*\5( ?\}\))"""
)
_TEXT = "<text>"
_LIBRARIES = re.compile(rb"AppLocalizations|easy_localization|useTranslation|react-intl|@lingui|i18n")
_LARGE_PACKAGE = 100  # files; there, one with a single `t(` is too poor an example
_EXAMPLE_FILES = 40  # enough to see a package's habits, and few enough to parse in a moment


class Lookup(NamedTuple):
    """The code around a key, and one place where the package writes it."""

    before: str
    after: str
    """Holds `_TEXT` where the code repeats the string's text."""
    file: DartFile | JsxFile
    node: Node

    @property
    def root(self) -> str:
        """The name that it starts with. Empty for `'key'.tr()`."""
        return re.split(r"\W", self.before)[0]

    @property
    def binding(self) -> Binding | None:
        return self.file.binding(self.root, self.node)

    def spell(self, entry: Entry, file: CodeFile) -> str | None:
        fits = self.before[-1] in "'\"" or all(map(str.isidentifier, entry.key.split(".")))
        is_placeholder = _TEXT in self.after and re.search("[{}<]", entry.text)
        if not fits or is_placeholder or re.search(r"""['"\\$]""", entry.key):
            return None
        return self.before + entry.key + self.after.replace(_TEXT, file.quoted(entry.text))


class _Habit(NamedTuple):
    table: StringTable
    lookups: Sequence[Lookup] | None
    """The commonest form first. None where the package writes literals."""


class LookupToolkit(Toolkit[File]):
    """A toolkit whose strings are in JSON or ARB files, if they are not literals."""

    MANIFEST: ClassVar[str]
    LITERAL_TEXT: ClassVar[re.Pattern[bytes]]

    def __init__(self, index: SourceIndex, language: str | None) -> None:
        super().__init__(index)
        self._language = language
        self._habit_of: Callable[[Path], _Habit] = cache(self._find_habit)
        self.package_of: Callable[[Path], Path] = cache(self._find_package)

    @abstractmethod
    def reach(self, file: File, target: Call, lookup: Lookup, others: Sequence[Lookup]) -> Reference | None:
        """Returns the code to write before a key at `target`, with the edits that bring it into scope."""

    def strings(self, file: File) -> StringTable:
        return self._habit_of(self.package_of(file.path.parent)).table

    def reference(self, file: File, target: Call, entry: Entry) -> Reference | None:
        table, lookups = self._habit_of(self.package_of(file.path.parent))
        if lookups is None:
            return Reference(file.quoted(entry.text))
        if not (isinstance(table, JsonTable) and table.can_give(entry)):
            return None
        own = sorted(self._lookups_in(file, table), key=lambda it: abs(it.node.start_byte - target.whole.start))
        tried = set()
        for lookup in chain(own, lookups):
            form = lookup.before, lookup.after, lookup.file is file, lookup.binding and lookup.binding.declaration.text
            if form in tried and lookup.file is not file:
                continue
            tried.add(form)
            reached = self.reach(file, target, lookup, lookups)
            if reached and (code := lookup._replace(before=reached.code).spell(entry, file)):
                return Reference(code, reached.edits)
        return None

    def _find_package(self, folder: Path) -> Path:
        is_top = folder == self.index.root or folder.parent == folder
        return folder if is_top or (folder / self.MANIFEST).is_file() else self.package_of(folder.parent)

    def _find_habit(self, package: Path) -> _Habit:
        paths = [path for path in self.paths if self.package_of(path.parent) == package]
        tables = json_tables(self.index, package, self._language)
        if damaged := next((table for table in tables if table.unreadable), None):
            return _Habit(damaged, ())
        if tables:
            least = 2 if len(paths) > _LARGE_PACKAGE else 1
            users = (path for path in paths if len(_ACCESSOR.findall(self.index.contents(path))) >= least)
            with_ui = sorted(users, key=lambda path: not self.TEXTS.search(self.index.contents(path)))
            examples = [self.file(path) for path in with_ui[:_EXAMPLE_FILES]]
            found = {table: [it for file in examples for it in self._lookups_in(file, table)] for table in tables}
            table = max(found, key=lambda it: (it.is_default and bool(found[it]), len(found[it])))
            forms = Counter(lookup[:2] for lookup in found[table])
            lookups = sorted(found[table], key=lambda lookup: -forms[lookup[:2]])
            return _Habit(table, lookups)
        contents = [self.index.contents(path) for path in paths]
        literals = islice((text for data in contents for text in self.LITERAL_TEXT.findall(data)), 500)
        texts = {text: text for text in (it.decode(errors="replace") for it in literals)}
        return _Habit(StringTable(texts, self._language), () if any(map(_LIBRARIES.search, contents)) else None)

    def _lookups_in(self, file: File, table: StringTable) -> Iterator[Lookup]:
        for node in file.identifiers(_ACCESSOR):
            whole = file.chain(node)
            if (match := _MESSAGE.fullmatch(whole.text)) and match[3] in table.entries:
                yield Lookup(match[1], match[4] + _TEXT + match[6], file, node)
                continue
            code = whole.compact
            if match := _QUOTED_KEY.fullmatch(code):
                if match[3] in table.entries:
                    yield Lookup(match[1], match[4], file, node)
                continue
            path = code.removesuffix(".tr()")
            # `l10n?.key` would give null, and a chain that starts further left than the accessor is not a lookup.
            dots = (
                dot.end()
                for dot in re.finditer(r"(?<!\?)\.", path)
                if dot.end() > path.find(file.expression(node).text)
            )
            if at := next((at for at in dots if path[at:] in table.entries), None):
                yield Lookup(path[:at], code[len(path) :], file, node)


def moved_import(source: str, written_in: Path, file: Path) -> str:
    """Rewrites a relative import of one file so that it means the same in another."""
    relative = Path(os.path.relpath(written_in.parent / source, file.parent)).as_posix()
    return relative if relative.startswith(".") or not source.startswith(".") else f"./{relative}"
