"""Jetpack Compose and Compose Multiplatform."""

import re
from collections import Counter, defaultdict
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from a11y_assist.fix.backends.components import Component, Reference, Toolkit, Wrapper
from a11y_assist.fix.index import module_of
from a11y_assist.fix.syntax.code import CONTENT, Call, Expression, Parameter
from a11y_assist.fix.syntax.kotlin import KotlinFile
from a11y_assist.fix.tables.android import MULTIPLATFORM_FOLDER, AndroidTables
from a11y_assist.fix.tables.table import Entry, StringTable

_DESCRIPTION = Parameter("contentDescription", 1)
_PICTURE = tuple(Parameter(name, 0) for name in ("imageVector", "painter", "bitmap"))
_CONTENT = Parameter(CONTENT), Parameter("content")
_BUTTON = re.compile(
    r"(Filled|FilledTonal|Outlined)?Icon(Toggle)?Button|(Small|Medium|Large)?(Extended)?FloatingActionButton"
    r"|(Text|Outlined|Elevated|FilledTonal)?Button"
)
_ITEM = re.compile(r"(NavigationBar|NavigationRail|BottomNavigation)Item|Tab")
_TAPPABLE = re.compile(r"\b(clickable|combinedClickable|toggleable|selectable)\s*[({]")
_TAPPABLE_NAME = re.compile(rb"\b(clickable|combinedClickable|toggleable|selectable)\b")
_HIDDEN = re.compile(r"\b(clearAndSetSemantics|invisibleToUser|hideFromAccessibility)\b")
_DESCRIBED = re.compile(r"\bsemantics\b.*\b(contentDescription|text)\s*=", re.DOTALL)
_TEST_TAG = re.compile(r'testTag\(\s*(?:tag\s*=\s*)?"([^"$]+)"')
_LITERAL_TEXT = re.compile(rb'\bText\(\s*(?:text\s*=\s*)?"([^"$\\]+)"')
_RESOURCE_USE = re.compile(rb"\b(\w*R|Res)\.strings?\.")
_STRING_RESOURCE = "androidx.compose.ui.res.stringResource"


class _Strings(NamedTuple):
    """How one file gets at its strings."""

    table: StringTable
    lookup: str = ""
    """What names a string, such as `R.string.{key}`. Empty for literals."""
    imports: tuple[str, ...] | None = ()
    """What the lookup needs. None where that cannot be told."""


class Compose(Toolkit[KotlinFile]):
    SUFFIXES = (".kt",)
    CONTROLS = re.compile(
        rb"\b(?:\w*Button|\w*Fab|Navigation\w+Item|BottomNavigationItem|Tab|Surface|Card"
        rb"|clickable|combinedClickable|toggleable|selectable)\b(?=\s*[({])"
    )
    PICTURES = re.compile(rb"@Composable|androidx\.compose")
    CONTAINERS = re.compile(
        r"Box|Row|Column|Surface|Card|BadgedBox|Spacer|AnimatedVisibility|AnimatedContent|Crossfade"
        r"|CompositionLocalProvider|\w*ProgressIndicator"
    )
    SLOTS = CONTENT, "content"
    LABEL = Parameter("contentDescription")

    def __init__(self, tables: AndroidTables, language: str | None) -> None:
        super().__init__(tables.resources.index)
        self._tables, self._language = tables, language
        self._habit_of = cache(self._find_habit)

    def parse(self, path: Path, data: bytes) -> KotlinFile:
        return KotlinFile(path, data)

    def builtin(self, file: KotlinFile, call: Call) -> Component | None:
        name = call.name.rpartition(".")[2]
        tappable = bool(_TAPPABLE.search(_modifier(call)) or call.argument("onClick"))
        if name in ("Icon", "Image"):
            return Component(tappable, icon=_PICTURE, label=_DESCRIPTION)
        if name == "AsyncImage":
            return Component(tappable, icon=(Parameter("model", 0),), label=_DESCRIPTION)
        if _BUTTON.fullmatch(name) or (tappable and self.CONTAINERS.fullmatch(name)):
            return Component(True, content=_CONTENT)
        if _ITEM.fullmatch(name):
            return Component(True, content=(Parameter("icon"),), captions=("label", "text"))
        if call.argument("contentDescription") and name.endswith(("Icon", "IconButton", "Fab")):  # a library's
            icon = (*_PICTURE, Parameter("icon"))
            return Component(tappable or not name.endswith("Icon"), icon=icon, label=self.LABEL)
        return None

    def wrappers(self, file: KotlinFile, call: Call) -> list[Wrapper]:
        """Keeps those of the package that the file takes the name from."""
        found = super().wrappers(file, call)
        imported = {it.source.rpartition(".")[0] for it in file.imports if call.name in it.names}
        visible = imported or {file.package, *(it.source for it in file.imports if not it.names)}
        return [it for it in found if isinstance(it.file, KotlinFile) and it.file.package in visible]

    def is_skipped(self, file: KotlinFile, call: Call) -> bool:
        return file.is_preview(call.node)

    def is_named_or_hidden(self, file: KotlinFile, call: Call, *, as_ancestor: bool) -> bool:
        modifier = _modifier(call)
        return bool(_HIDDEN.search(modifier) or _DESCRIBED.search(modifier))

    def handler_code(self, file: KotlinFile, call: Call, component: Component) -> list[Expression]:
        if _TAPPABLE.search(_modifier(call)):
            name = next(file.identifiers(_TAPPABLE_NAME, call.whole), call.node)
            return [it.value for it in next(file.enclosing(name), call).arguments]
        unnamed = call.argument(Parameter("onClick", 0) if component.content else CONTENT)
        return super().handler_code(file, call, component) or ([unnamed.value] if unnamed else [])

    def test_tag(self, call: Call) -> str:
        return match[1] if (match := _TEST_TAG.search(_modifier(call))) else ""

    def picture(self, file: KotlinFile, value: Expression) -> Path | None:
        is_resource = value.path[-2:-1] in (["drawable"], ["mipmap"])
        return self._tables.resources.drawable(value.path[-1], file.path) if is_resource else None

    def strings(self, file: KotlinFile) -> StringTable:
        return self._strings_of(file).table

    def reference(self, file: KotlinFile, target: Call, entry: Entry) -> Reference | None:
        _, lookup, imports = self._strings_of(file)
        key = entry.key.replace(".", "_")
        if imports is None or (lookup and not key.isidentifier()):
            return None
        needed = (name.format(key=key) for name in imports)
        edits = [file.add_import(f"import {name}") for name in needed if not _sees(file, name)]
        return Reference(f"stringResource({lookup.format(key=key)})" if lookup else file.quoted(entry.text), edits)

    def _strings_of(self, file: KotlinFile) -> _Strings:
        """Does as the file's module does, unless that would take another `R` than the file imports."""
        habit = self._habit_of(module_of(file.path))
        imported = next((it.source for it in file.imports if it.names == ("R",)), None)
        differs = imported and habit.lookup.startswith("R.") and imported not in (habit.imports or ())
        return self._android(imported, None) if imported and differs else habit

    def _find_habit(self, module: Path) -> _Strings:
        contents = [self.index.contents(path) for path in self._by_module.get(module, ())]
        composables = [data for data in contents if self.PICTURES.search(data)]
        holder = _commonest(_RESOURCE_USE, composables)
        texts = [text.decode(errors="replace") for data in composables for text in _LITERAL_TEXT.findall(data)]
        literals = StringTable(dict(zip(texts, texts, strict=True)), self._language)
        namespace = self.index.namespaces.get(module)
        has_values = (module / "src/main/res/values").is_dir()
        if not holder and (texts or not (namespace and has_values)):
            return _Strings(literals)
        if holder in ("", "R"):
            own = module if namespace or has_values else None
            return self._android(f"{namespace}.R" if namespace else _imported("R", contents), own)
        imported, shared = _imported(holder, contents), module / "src/commonMain" / MULTIPLATFORM_FOLDER
        if holder == "Res" and imported and (shared / "values").is_dir():
            imports = "org.jetbrains.compose.resources.stringResource", imported, imported.removesuffix("Res") + "{key}"
            return _Strings(self._tables.of(shared), "Res.string.{key}", imports)
        if ".R as " in imported:
            return self._android(imported, None)
        if holder == "MR" and (moko := self._tables.moko(module)):
            function = _imported("stringResource", [it for it in composables if b"MR." in it])
            return _Strings(moko, "MR.strings.{key}", (function, imported) if function and imported else None)
        return _Strings(literals, imports=None)

    def _android(self, imported: str, module: Path | None) -> _Strings:
        """Describes the strings behind `shop.R` or `shop.R as Words`. `module` has them if no other is known to."""
        package, _, name = imported.rpartition(".")
        if not (module := self.index.module_with(package) or module):
            return _Strings(StringTable({}, self._language), imports=None)
        lookup = (name or "R").rpartition(" ")[2] + ".string.{key}"
        return _Strings(
            self._tables.of(module / "src/main/res"), lookup, (_STRING_RESOURCE, imported) if name else None
        )

    @cached_property
    def _by_module(self) -> dict[Path, list[Path]]:
        modules = defaultdict(list)
        for path in self.paths:
            modules[module_of(path)].append(path)
        return modules


def _commonest(pattern: re.Pattern[bytes], contents: list[bytes]) -> str:
    found = Counter(match for data in contents for match in pattern.findall(data))
    return max(found, key=found.__getitem__, default=b"").decode()


def _imported(name: str, contents: list[bytes]) -> str:
    """Returns what most files import a name as: `shop.R`, or `shop.R as Words`."""
    return _commonest(re.compile(rf"(?m)^import ((?!android\.)[\w.]+(?:\.| as ){name})\r?$".encode()), contents)


def _modifier(call: Call) -> str:
    given = (it.value.text for it in call.arguments if it.name == "modifier" or not it.name)
    return " ".join(text for text in given if text.startswith(("Modifier", "modifier")))


def _sees(file: KotlinFile, imported: str) -> bool:
    source, _, alias = imported.partition(" as ")
    package, _, name = source.rpartition(".")
    if any(it.source == source and it.names == (alias or name,) for it in file.imports):
        return True
    # Another `stringResource` that is imported may be the app's own, for the same strings.
    if imported == _STRING_RESOURCE and any(name in it.names for it in file.imports):
        return True
    return not alias and package in (file.package, *(it.source for it in file.imports if not it.names))
