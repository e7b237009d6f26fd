"""Stored screens, for work that needs more of them than a result holds."""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from pathlib import Path

from a11y_assist.batch import gather
from a11y_assist.batch.work import known_secrets
from a11y_assist.errors import BadInput
from a11y_assist.outputs.wording import about_screen
from a11y_assist.screen import Screen


def read_screens(paths: Sequence[Path] | None, dpi: int | None, on_error: Callable[[str], None]) -> Iterator[Screen]:
    """One at a time; without paths, the demo's. What cannot be read goes to `on_error`."""
    captures, unusable = gather(paths)
    for result in unusable:
        on_error(about_screen(result.source, str(result.error)))
    secrets = known_secrets(captures)
    for capture in captures:
        try:
            yield capture.load(dpi, deepcopy(secrets))
        except BadInput as error:
            on_error(about_screen(capture.source, str(error)))
