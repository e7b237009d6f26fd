"""Lines for people: coloured and wrapped in a terminal, plain and whole in a pipe or file."""

import json
import re
import sys
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from rich.console import Console


_BREAKS = re.compile(r"[\t\n\r\u2028\u2029]+")
# C0 and C1 controls start escape sequences; bidi embeddings, overrides and isolates reorder the text after them;
# surrogates (from undecodable file names) and non-characters are illegal in UTF-8 or XML.
_ACTIVE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# CI systems obey `::error::` at the start of a line (GitHub), and `##[…]`, `##vso[…]` or `##teamcity[…]` anywhere.
_CI_COMMAND = re.compile(r"(?<!\S)(?=::\w)|(?<=#)(?=#\w*\[)")

Span = tuple[str, str]
"""Any text, and the rich style to show it in."""


def printable(text: str) -> str:
    """Makes text one line that a terminal or an XML file can hold, with control characters spelled out.

    A backslash breaks up what a CI system would take for a command.

    Give it to rich inside a `Text`, never as a plain string, which rich reads as markup.
    """
    return _CI_COMMAND.sub(r"\\", _ACTIVE.sub(lambda match: ascii(match[0])[1:-1], _BREAKS.sub(" ", text)))


def printable_json(value: object) -> str:
    """Encodes a value as one line of JSON that holds no command for a CI system, and decodes to the same."""
    return json.dumps(value).replace("##", "#\\u0023")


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
