"""The work on one capture, which is the same in this process, a worker and a cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from uuid import UUID, uuid4

from a11y_assist.errors import AssistError, BadInput, describe_bug
from a11y_assist.limits import MAX_DUMP_BYTES
from a11y_assist.pipeline import Pipeline, Settings
from a11y_assist.results import ScreenResult
from a11y_assist.screen.dump import parse_dump
from a11y_assist.screen.secrets import SecretFields
from a11y_assist.sources import Capture

Share = Sequence[Capture]
"""The captures that a worker is given at once."""

# Between ASCII characters, UTF-16's two byte orders look alike.
_PASSWORD_FLAGS = [f"password={quote}true".encode(encoding) for quote in "\"'" for encoding in ("ascii", "utf-16-le")]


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
    """Sent to a worker with each share of the captures."""

    settings: Settings = field(compare=False)
    dpi: int | None
    secrets: SecretFields = field(compare=False)
    id: UUID = field(default_factory=uuid4)

    def run(self, captures: Iterable[Capture]) -> list[ScreenResult]:
        return [self._result(capture) for capture in captures]

    def _result(self, capture: Capture) -> ScreenResult:
        try:
            try:
                screen = capture.load(self.dpi, deepcopy(self.secrets))
            except BadInput as error:
                return ScreenResult(capture.source, error=str(error))
            return _pipeline(self).run(screen)
        except AssistError:  # such as a missing model, which no other capture would get past
            raise
        except Exception as error:
            return ScreenResult(capture.source, error=describe_bug(error))


@lru_cache(maxsize=2)
def _pipeline(job: Job) -> Pipeline:
    """One a process, so that the model loads once."""
    return Pipeline(job.settings)


def in_order(submit: Callable[[Share], Any], shares: Iterable[Share], ahead: int) -> Iterator[list[ScreenResult]]:
    """Each share's results. `submit` gives a future; only `ahead` are out at once, so that memory stays flat."""
    pending: deque[Any] = deque()
    for share in shares:
        pending.append(submit(share))
        if len(pending) >= ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
