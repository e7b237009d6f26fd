"""A site: the place in the source where a control's label belongs."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from a11y_assist.fix.index import SourceLine
from a11y_assist.fix.patch import Edit, SourceFile
from a11y_assist.fix.reasons import Reason
from a11y_assist.fix.tables.table import Entry, StringTable
from a11y_assist.identity.locators import Selector
from a11y_assist.screen import Widget

# How much of its surroundings a site keeps; set by judgement.
MOST_HANDLER_NAMES = 24
MOST_TEXTS = 3


class Icon(NamedTuple):
    """A picture that a control shows."""

    name: str = ""
    file: Path | None = None
    condition: str = ""
    """The name of the flag that chooses between this icon and one other, such as `isPlaying`."""
    when: bool = True
    """The flag's value while this icon shows."""


class Change(NamedTuple):
    """What labels a site."""

    code: str
    """For a developer to read or copy."""
    edits: Sequence[Edit] = ()
    obstacle: Reason | None = None
    uses_strings: bool = True


@dataclass(eq=False, kw_only=True)
class Site(ABC):
    file: SourceFile
    line: int
    kind: str
    """The name of its class or component."""
    strings: StringTable = field(repr=False)
    icons: Sequence[Icon] = (Icon(),)
    """One for each label that it needs: several where a condition chooses the icon."""
    id: str = ""
    """Its view id or test tag."""
    owner: str = ""
    """The function or class that it is in."""
    handler: Sequence[str] = ()
    """The names in the code that a tap runs."""
    texts: Sequence[str] = ()
    """The fixed text beside it."""
    widget: Widget = Widget.IMAGE_BUTTON
    in_row: bool = False
    obstacle: Reason | None = None

    @property
    def source_line(self) -> SourceLine:
        return SourceLine(self.file.path, self.line)

    def selector(self, icon: Icon) -> Selector:
        """Returns what a team's label knows this icon by. It has no line number, so that it outlasts edits."""
        state = f"{'' if icon.when else '!'}{icon.condition}" if icon.condition else ""
        marks = self.owner, self.id, icon.name, state, *self.handler[:3]
        return Selector(path=f"source:{self.file.path.name} {' '.join(filter(None, marks))}".rstrip())

    @abstractmethod
    def change(self, entries: Sequence[Entry]) -> Change:
        """Returns the change that gives it these strings, one for each icon."""
