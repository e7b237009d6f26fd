"""How a screen and its elements are known again in a later run. Plain data; `gate.landmarks` works it out."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Spot:
    """Where an element is, in terms that outlast scrolling, another screen size and changing text."""

    element: str
    """Its id or, for want of one, the nearest id above it and a hash of the classes in between."""
    slot: int = 0
    """Its number among the id-less elements of that name in its row, or else on its screen."""
    row: int = 0
    """Tells this capture's rows apart. 0 outside a row."""
    scrolls: bool = False
    at: tuple[int, int] | None = None
    """An id-less element's centre, in hundredths of its row or window."""
    look: str = ""
    """The appearance of an id-less element that has no name either."""


@dataclass(frozen=True, slots=True)
class Layout:
    """What tells a screen from the app's others, since a dump holds no activity name."""

    frame: frozenset[str] = frozenset()
    """The elements that do not scroll."""
    content: frozenset[str] = frozenset()
    """The elements that do."""
    title: str = ""


@dataclass(frozen=True, slots=True)
class Coverage:
    """What a capture's audit looked at, so that a mended fault can be told from one that was out of sight."""

    elements: frozenset[str] = frozenset()
    unchecked: frozenset[tuple[str, str]] = frozenset()
    """Rule and element. The element is empty where the rule did not run at all."""


@dataclass(frozen=True, slots=True)
class Marks:
    """What a team's label knows its control by. Each mark that is given has to match."""

    id: str = ""
    place: str = ""
    """For want of an id, its place in the tree."""
    look: str = ""
    beside: str = ""
    """The nearest text."""

    @property
    def element(self) -> str:
        return self.id or self.place.partition(" ")[0]
