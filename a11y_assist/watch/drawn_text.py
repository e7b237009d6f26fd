"""Decides when a watched blind region is read, since a game or a video changes with every capture."""

from collections.abc import Callable

from a11y_assist.screen import Box, Screen
from a11y_assist.screen.drawn_secrets import takes_typing
from a11y_assist.understanding import PixelText


class DrawnText:
    """Follows one device. The last reading stands until `expire`, or until a keyboard comes or goes."""

    def __init__(self, read: Callable[[Screen, Box], PixelText]) -> None:
        self._read = read
        self._last = PixelText()
        self._expired = True
        self._keyboard = False
        self._before_typing: set[str] = set()
        self._typed: set[str] = set()

    def expire(self) -> None:
        self._expired = True

    def __call__(self, screen: Screen, region: Box) -> PixelText:
        keyboard = takes_typing(screen)
        if self._expired or keyboard != self._keyboard:
            self._last = self._without_typed(self._read(screen, region))
        self._expired, self._keyboard = False, keyboard
        return self._last

    def _without_typed(self, text: PixelText) -> PixelText:
        """Words that came while a keyboard was up may be a password with no caption, for as long as they show."""
        if text.typing:
            return text
        words = {word for line in text.lines for word in line.text.split()}
        self._typed = words - self._before_typing if self._last.typing else words & self._typed
        self._before_typing = words - self._typed
        typed = [line for line in text.lines if not self._typed.isdisjoint(line.text.split())]
        lines = tuple(line for line in text.lines if line not in typed)
        return PixelText(lines, (*text.withheld, *(line.box for line in typed)))
