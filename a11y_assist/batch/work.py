"""The work on one capture, which is the same in this process, a worker and a cluster."""

from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property

from a11y_assist.errors import AssistError, BadInput
from a11y_assist.limits import MAX_DUMP_BYTES
from a11y_assist.pipeline import Pipeline, Settings
from a11y_assist.results import ScreenResult
from a11y_assist.screen.dump import parse_dump
from a11y_assist.screen.secrets import SecretFields
from a11y_assist.sources import Capture

# Between ASCII characters, UTF-16's two byte orders look alike.
_PASSWORD_FLAGS = tuple('password="true"'.encode(encoding) for encoding in ("ascii", "utf-16-le"))


def known_secrets(captures: Iterable[Capture]) -> SecretFields:
    """The fields that any capture flags as passwords, so that "Show password" on another reveals nothing.

    They are found before the work is shared out, so that the result does not depend on who reads which capture.
    """
    secrets = SecretFields()
    for capture in captures:
        with suppress(BadInput):  # reported when the capture's turn comes
            xml = capture.dump.read(MAX_DUMP_BYTES)
            if any(flag in xml for flag in _PASSWORD_FLAGS):
                parse_dump(xml, secrets)
    return secrets


@dataclass(frozen=True)
class Job:
    settings: Settings
    dpi: int | None
    secrets: SecretFields

    @cached_property
    def _pipeline(self) -> Pipeline:
        return Pipeline(self.settings)

    def run(self, capture: Capture) -> ScreenResult:
        try:
            try:
                screen = capture.load(self.dpi, deepcopy(self.secrets))
            except BadInput as error:
                return ScreenResult(capture.source, error=str(error))
            return self._pipeline.run(screen)
        except AssistError:  # such as a missing model, which no other capture would get past
            raise
        except Exception as error:  # its message is left out, as it may quote the screen
            return ScreenResult(
                capture.source, error=f"a11y-assist failed on it ({type(error).__name__}). Please report this."
            )
