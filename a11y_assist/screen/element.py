"""A node of the view hierarchy."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from a11y_assist.screen.box import Box
from a11y_assist.screen.widgets import Widget


@dataclass(slots=True, eq=False)
class Element:
    """Read-only once its dump is parsed (`frozen` would triple the cost of making one). Hashed by identity."""

    box: Box
    class_name: str = ""
    widget: Widget = Widget.VIEW
    package: str = ""
    resource_id: str = ""
    text: str = ""
    description: str = ""
    hint: str = ""
    clickable: bool = False
    long_clickable: bool = False
    focusable: bool = False
    focused: bool = False
    checkable: bool = False
    checked: bool = False
    selected: bool = False
    scrollable: bool = False
    enabled: bool = True
    visible: bool = True
    drawing_order: int = 0
    range_value: str = ""

    secret: bool = False
    """A password, PIN or CVV field. Its `text` is always empty."""
    shown_as_dots: bool = False
    """Android flags it as a password, which it stops doing after "Show password"."""
    text_withheld: bool = False
    shows_secret: bool = False
    """Any part of its box may show a secret in clear: its own value, or an echo of another field's."""
    secret_length: int = 0
    """0 also where the withheld text may have been the hint."""

    # Only Appium reports these.
    important: bool | None = None
    heading: bool = False
    pane_title: str = ""
    tooltip: str = ""
    error: str = ""

    depth: int = 0
    branch: int = 0
    """Its place among its parent's children."""
    parent: "Element | None" = field(default=None, repr=False)
    children: list["Element"] = field(default_factory=list, repr=False)

    @property
    def tappable(self) -> bool:
        return self.clickable or self.long_clickable

    @property
    def actionable(self) -> bool:
        return self.clickable or self.long_clickable or self.focusable

    @property
    def id_name(self) -> str:
        """The resource id without its package."""
        return self.resource_id.rpartition(":id/")[2]

    def adopt(self, child: "Element") -> None:
        """Adds a child while the tree is being built, from the top down."""
        child.parent, child.depth, child.branch = self, self.depth + 1, len(self.children)
        self.children.append(child)

    def ancestors(self) -> Iterator["Element"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def walk(self) -> Iterator["Element"]:
        """Itself, then its descendants, in dump order."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.children))
