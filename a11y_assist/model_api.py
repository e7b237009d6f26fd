"""The Python API to the model's other uses: finding a control by a phrase, and embeddings."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import NoReturn

from a11y_assist.batch.screens import read_screens
from a11y_assist.errors import BadInput
from a11y_assist.find.matches import Match, Search
from a11y_assist.model.embeddings import Embeddings, embed
from a11y_assist.model.reader import ScreenReader
from a11y_assist.screen import Screen, build_screen
from a11y_assist.screen.secrets import SecretFields
from a11y_assist.sources.session import Session, read_session

Source = Session | str | PathLike[str]
"""A uiautomator2 device or an Appium driver, or the path of a capture, or of a folder or zip of them."""


class Model:
    """Keep one for many screens: it loads the model once, and remembers which fields hold passwords."""

    def __init__(self, folder: str | PathLike[str] | None = None, *, provider: str = "auto") -> None:
        """`folder` holds an exported model to use in place of the built-in one."""
        self._reader, self._secrets = ScreenReader(Path(folder) if folder else None, provider), SecretFields()

    def find(self, phrase: str, source: Source) -> list[Match]:
        """The stops that an English phrase may mean, best first; none if nothing fits."""
        return Search(phrase, self._reader).across(self._screens(source))

    def embed(self, source: Source) -> Iterator[Embeddings]:
        """Each screen in turn."""
        return (embed(screen, self._reader) for screen in self._screens(source))

    def _screens(self, source: Source) -> Iterator[Screen]:
        __tracebackhide__ = True  # pytest prints a frame's arguments, and a dump may hold a password
        if isinstance(source, str | PathLike):
            return read_screens([Path(source)], None, _refuse)
        xml, screenshot, dpi = read_session(source, None)
        return iter([build_screen("screen", xml.encode(errors="replace"), screenshot, dpi=dpi, secrets=self._secrets)])


def _refuse(problem: str) -> NoReturn:
    raise BadInput(problem)
