"""An app's source, with a backend for each toolkit that it uses."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from a11y_assist.fix.index import SCRIPT_TYPES, SourceIndex
from a11y_assist.fix.resources import Resources
from a11y_assist.fix.sites import Site
from a11y_assist.fix.tables.android import AndroidTables

if TYPE_CHECKING:
    from a11y_assist.fix.backends.components import Toolkit
    from a11y_assist.fix.backends.views import Views


class Project:
    """Nothing is parsed, and no grammar is loaded, until it is needed."""

    def __init__(self, index: SourceIndex, language: str | None = None) -> None:
        """`language` is that of the project's default strings, where the project does not tell it rightly."""
        self.index, self._language = index, language
        self.resources = Resources(index)
        self._tables = AndroidTables(self.resources, language)
        self._unparsed: list[Path] = []

    @property
    def has_user_interface(self) -> bool:
        index = self.index
        return bool(index.files or index.problems or index.paths(".kt", ".java", ".dart", *SCRIPT_TYPES))

    @cached_property
    def views(self) -> "Views":
        from a11y_assist.fix.backends.views import Views

        return Views(self._tables)

    @cached_property
    def code_sites(self) -> list[Site]:
        """The nameless icon controls in Compose, Flutter and React Native."""
        sites: list[Site] = []
        for toolkit in self._toolkits():
            sites += toolkit.find_sites()
            self._unparsed += toolkit.unparsed
        return sites

    @property
    def sites(self) -> list[Site]:
        """Every nameless icon control that the source alone shows."""
        return [*self.views.sites, *self.code_sites]

    @property
    def problems(self) -> list[str]:
        """A line for each file so far that could not be read, or whose syntax is wrong or too new for the grammar."""
        unparsed = (f"{path} does not parse, so it was left untouched." for path in self._unparsed)
        return [*dict.fromkeys(self.index.problems), *unparsed]

    def _toolkits(self) -> "Iterator[Toolkit[Any]]":
        if self.index.paths(".kt"):
            from a11y_assist.fix.backends.compose import Compose

            yield Compose(self._tables, self._language)
        if self.index.paths(".dart"):
            from a11y_assist.fix.backends.flutter import Flutter

            yield Flutter(self.index, self._language)
        if self.index.paths(*SCRIPT_TYPES):
            from a11y_assist.fix.backends.react_native import ReactNative

            yield ReactNative(self.index, self._language)
