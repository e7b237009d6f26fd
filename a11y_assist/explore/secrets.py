"""Keeps the values that `explore` types out of every screen that it reads."""

from collections.abc import Sequence

from a11y_assist.config import Fill
from a11y_assist.privacy.fields import Echoes, SecretFields
from a11y_assist.screen import Element


class TypedValues(SecretFields):
    """Treats each field that has a configured value as a password, and drops that value wherever the app shows it."""

    def __init__(self, fills: Sequence[Fill]) -> None:
        super().__init__()
        self._fills = fills
        values = [fill.value for fill in fills]
        self._echoes = Echoes(form for it in values for form in (it, it.lower(), it.upper(), it.title()))

    def withhold(self, *fields: Element, windows: Sequence[Element] = ()) -> None:
        for field in fields:
            field.secret |= any(fill.is_for(field) for fill in self._fills)
        super().withhold(*fields, windows=windows)
        self._echoes.remove(element for window in windows for element in window.walk())
