"""From nameless controls to a patch of the app's source."""

from a11y_assist.fix.index import SourceIndex, SourceLine

__all__ = ["SourceIndex", "SourceLine"]
