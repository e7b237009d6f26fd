"""Lines for people: coloured and wrapped in a terminal, plain and whole in a pipe or file."""

import sys
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from a11y_assist.outputs.safe_text import printable

if TYPE_CHECKING:
    from rich.console import Console

Span = tuple[str, str]
"""Any text, and the rich style to show it in."""


class Line(NamedTuple):
    margin: Span = ("", "")
    """Wrapped text hangs after it."""
    body: tuple[Span, ...] = ()

    def __str__(self) -> str:
        return printable(self.margin[0] + "".join(text for text, _ in self.body)).rstrip()


def line(*body: Span, margin: Span = ("", "")) -> Line:
    return Line(margin, body)


def show(lines: Iterable[Line]) -> None:
    for each in lines:
        if sys.stdout.isatty():
            _show_styled(each)
        else:
            print(each)


def _show_styled(shown: Line) -> None:
    from rich.text import Text

    console, margin = _console(), Text.assemble(shown.margin)
    body = Text.assemble(*((printable(text), style) for text, style in shown.body))
    for row in body.wrap(console, max(20, console.width - margin.cell_len)):
        row.rstrip()
        console.print(margin + row, soft_wrap=True)
        margin = Text(" " * margin.cell_len)


@cache
def _console() -> "Console":
    from rich.console import Console

    return Console()
