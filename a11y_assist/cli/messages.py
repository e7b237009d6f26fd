"""What commands tell the user apart from their results."""

import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from a11y_assist.outputs.safe_text import printable

if TYPE_CHECKING:
    from a11y_assist.results import ScreenResult

FINDINGS = 1
BAD_INPUT = 2


def notify(message: str) -> None:
    """One line on stderr."""
    print(printable(message), file=sys.stderr, flush=True)


def with_warnings(results: "Iterable[ScreenResult]") -> "Iterator[ScreenResult]":
    """Passes results on, telling of each unreadable screen, and of each kind of flaw in a capture once."""
    from a11y_assist.outputs.wording import about_screen

    told: set[str] = set()
    for result in results:
        for message in [result.error] if result.error else [note for note in result.notes if note not in told]:
            notify(about_screen(result.source, message))
        told.update(result.notes)
        yield result
