"""Strings in JSON: Flutter's ARB files, and the i18n files of Flutter and React Native, or objects in scripts."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from a11y_assist.fix.index import SCRIPT_TYPES, SourceIndex
from a11y_assist.fix.patch import Edit, SourceFile
from a11y_assist.fix.syntax.jsx import JsxFile
from a11y_assist.fix.tables.table import KEY_PREFIX, Entry, StringTable, Translation
from a11y_assist.language.detection import ENGLISH, language_of_locale

_LOCALE = r"[a-z]{2}(?:[-_@][A-Za-z0-9]{2,6})*|[a-z]{3}[-_][A-Z]{2}"
_IN_NAME = re.compile(rf"(|[\w-]+?[_.-])({_LOCALE})((?:\.i18n)?\.(?:arb|json|ts|js))")
_FOLDER = re.compile(r"l10n|i18n|intl|loc|locali[sz]ations?|locales?|lang(uage)?s?|translations?|strings|messages")
_SCRIPTS = (".ts", ".js")
_TEMPLATE = re.compile(rb"^template-arb-file:\s*[\"']?([^\s\"']+)", re.MULTILINE)


class JsonTable(StringTable):
    """A family of files, one for each locale. A nested string's key is its path, with dots."""

    def __init__(
        self, index: SourceIndex, code: Sequence[Path], locales: Mapping[Path, str], default: Path, language: str | None
    ) -> None:
        """`code` is the package's, which may use the strings."""
        self._index, self._code, self._locales, self._default = index, code, locales, default
        self._is_arb = default.suffix == ".arb"
        stored = self._load(default)
        super().__init__(dict(_flattened(stored or {})), language or locales[default])
        self.file: SourceFile = SourceFile(default, index.contents(default))
        self.is_default = True
        """False where nothing tells which locale the others are translated from."""
        self.unreadable = stored is None
        self.taken = {*self.entries, *(stored or ())}
        names = [key.rpartition(".")[2] for key in self.entries]
        camel = sum(bool(re.match(r"[a-z]+[A-Z]", name)) for name in names)
        self._in_camel_case = camel + self._is_arb > sum("_" in name for name in names)

    def can_give(self, entry: Entry) -> bool:
        """A script gets no new key, as its translations' types may then ask for that key too."""
        return self.is_default and not (entry.is_new and self._default.suffix in _SCRIPTS)

    def definition(self, entry: Entry) -> str:
        # ARB reads braces as placeholders.
        text = re.sub("[{}]", "", entry.text) if self._is_arb else entry.text
        return f"{json.dumps(entry.key)}: {json.dumps(text, ensure_ascii=False)}"

    def _key(self, words: list[str], number: int) -> str:
        if not self._in_camel_case:
            return super()._key(words, number)
        return KEY_PREFIX + "".join(map(str.capitalize, words)) + (str(number) if number > 1 else "")

    def _users(self) -> Iterator[tuple[Path, bytes]]:
        """Leaves out the code among the locale files, which is generated from them or holds them."""
        folders = {path.parent for path in self._locales}
        return ((it, self._index.contents(it)) for it in self._code if folders.isdisjoint(it.parents[:2]))

    def _translations(self) -> Iterator[Translation]:
        for path, locale in self._locales.items():
            if language_of_locale(locale) != language_of_locale(self.language):
                stored = self._load(path)
                if stored is not None and self._added.keys().isdisjoint(stored):
                    yield Translation(SourceFile(path, self._index.contents(path)), locale)

    def _append(self, file: SourceFile, texts: Mapping[str, str], remark: str) -> Edit:
        rows = []
        for key, text in texts.items():
            rows.append(self.definition(Entry(key, text, True)))
            if remark and self._is_arb:  # plain JSON has nowhere to put it
                rows.append(f'"@{key}": {json.dumps({"description": remark})}')
        at, first = len(file.data.rstrip()[:-1].rstrip()), file.data.find(b'"')
        gap = file.gap_before(first) if first >= 0 else b" "
        return Edit(at, at, b"," * (first >= 0) + b",".join(gap + row.encode() for row in rows))

    def _load(self, path: Path) -> dict[str, object] | None:
        if path.suffix in _SCRIPTS:
            return JsxFile(path, self._index.contents(path)).largest_object()
        try:
            stored = json.loads(self._index.contents(path).decode("utf-8-sig"))
        except (ValueError, RecursionError) as error:
            self._index.problems.append(f"{path} is not valid JSON in UTF-8 ({error}). It was left out.")
            return None
        return stored if isinstance(stored, dict) else None


def json_tables(index: SourceIndex, package: Path, language: str | None) -> list[JsonTable]:
    """Returns a table for each family of locale files in a package, the largest first."""
    paths = [path for path in index.paths(".arb", ".json", *_SCRIPTS) if path.is_relative_to(package)]
    code = [path for path in index.paths(".dart", ".ts", *SCRIPT_TYPES) if path.is_relative_to(package)]
    families: dict[tuple[object, ...], dict[Path, str]] = defaultdict(dict)
    for path in paths:
        folders = path.relative_to(package).parts[:-1]
        if path.suffix != ".arb" and not any(_FOLDER.fullmatch(name.lower()) for name in folders):
            continue
        if re.fullmatch(_LOCALE, path.parent.name):
            families[path.parent.parent, path.name][path] = path.parent.name
        elif re.fullmatch(_LOCALE, stem := path.name.partition(".")[0]):
            families[path.parent, "", path.name.removeprefix(stem)][path] = stem
        elif match := _IN_NAME.fullmatch(path.name):
            families[path.parent, match[1], match[3]][path] = match[2]
    settings = package / "l10n.yaml"
    stated = _TEMPLATE.search(index.contents(settings)) if settings.is_file() else None
    template = stated[1].decode(errors="replace") if stated else ""

    wanted = language_of_locale(language or ENGLISH)

    def table(locales: Mapping[Path, str]) -> JsonTable:
        def rank(path: Path) -> tuple[bool, bool, bool]:
            return path.name == template, locales[path] == wanted, language_of_locale(locales[path]) == wanted

        default = max(locales, key=rank)
        made = JsonTable(index, code, locales, default, language)
        made.is_default = any(rank(default)) or len(locales) == 1
        return made

    tables = (it for it in map(table, families.values()) if it.entries or it.file.path.suffix not in _SCRIPTS)
    return sorted(tables, key=lambda it: -len(it.entries))


def _flattened(stored: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in stored.items():
        if isinstance(value, str) and not key.startswith("@"):
            yield prefix + key, value
        elif isinstance(value, dict) and not key.startswith("@"):
            yield from _flattened(value, f"{prefix}{key}.")
