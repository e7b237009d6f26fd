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
_RESOURCE_USE = re.compile(rb"\b(R|Res|MR)\.strings?\.")
_RES_IMPORT = re.compile(rb"^import ([\w.]+)\.Res\b", re.MULTILINE)


class _Strings(NamedTuple):
    """How one file gets at its strings."""

    table: StringTable
    holder: str = ""
    """`R` or `Res`. Empty for literals."""
    package: str | None = ""
    """The holder's. None where it cannot be told."""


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
        self._strings_of, self._habit_of = cache(self._find_strings), cache(self._find_habit)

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
        _, holder, package = self._strings_of(file)
        if package is None:
            return None
        if not holder:
            return Reference(file.quoted(entry.text))
        if holder == "R":
            needed = ["androidx.compose.ui.res.stringResource", f"{package}.R"]
        else:
            needed = ["org.jetbrains.compose.resources.stringResource", f"{package}.Res", f"{package}.{entry.key}"]
        edits = [file.add_import(f"import {name}") for name in needed if not _sees(file, name)]
        return Reference(f"stringResource({holder}.string.{entry.key})", edits) if entry.key.isidentifier() else None

    def _find_strings(self, file: KotlinFile) -> _Strings:
        """Follows the `R` that a file imports to its module, or else does as the file's own module does."""
        own = self._habit_of(module_of(file.path))
        imported = next((it.source for it in file.imports if it.names == ("R",)), "").removesuffix(".R")
        if own.holder == "Res" or not imported or imported == own.package or own.package is None:
            return own
        modules = [module for module, namespace in self.index.namespaces.items() if namespace == imported]
        if len(modules) == 1:
            return _Strings(self._tables.of(modules[0] / "src/main/res"), "R", imported) if own.holder else own
        return own._replace(package=None) if own.holder and own.package else own._replace(package=imported)

    def _find_habit(self, module: Path) -> _Strings:
        contents = [self.index.contents(path) for path in self._by_module.get(module, ())]
        composables = [data for data in contents if self.PICTURES.search(data)]
        uses = Counter(name.decode() for data in composables for name in _RESOURCE_USE.findall(data))
        texts = [text.decode(errors="replace") for data in composables for text in _LITERAL_TEXT.findall(data)]
        literals = StringTable(dict(zip(texts, texts, strict=True)), self._language)
        holder = uses.most_common(1)[0][0] if uses else ""
        shared, res = module / "src/commonMain" / MULTIPLATFORM_FOLDER, module / "src/main/res"
        if holder == "Res" and (shared / "values").is_dir():
            packages = Counter(name.decode() for data in contents for name in _RES_IMPORT.findall(data))
            return _Strings(self._tables.of(shared), holder, packages.most_common(1)[0][0] if packages else None)
        if holder not in ("", "R"):
            return _Strings(literals, package=None)
        if holder or (not texts and (res / "values").is_dir() and module in self.index.namespaces):
            return _Strings(self._tables.of(res), "R", self.index.namespaces.get(module) or _r_package(contents))
        return _Strings(literals)

    @cached_property
    def _by_module(self) -> dict[Path, list[Path]]:
        modules = defaultdict(list)
        for path in self.paths:
            modules[module_of(path)].append(path)
        return modules


def _r_package(contents: list[bytes]) -> str | None:
    """Returns the package of the `R` that a module's files import, if they agree."""
    packages = {name for data in contents for name in re.findall(rb"^import ([\w.]+)\.R\r?$", data, re.MULTILINE)}
    return packages.pop().decode() if len(packages) == 1 else None


def _modifier(call: Call) -> str:
    given = (it.value.text for it in call.arguments if it.name == "modifier" or not it.name)
    return " ".join(text for text in given if text.startswith(("Modifier", "modifier")))


def _sees(file: KotlinFile, qualified: str) -> bool:
    package, _, name = qualified.rpartition(".")
    return package == file.package or any(
        name in it.names or (not it.names and it.source == package) for it in file.imports
    )
