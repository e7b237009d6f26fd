"""An element of the view hierarchy, and the platform widget behind its class name.

A dump holds no superclasses, so a subclass is known by its name's ending, as in `AppCompatImageButton`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache

from a11y_assist.screen.box import Box

WITHHELD = "(withheld)"
"""Takes the value's place, so that a node which said only the value does not become nameless."""


class Widget(StrEnum):
    IMAGE_BUTTON = "ImageButton"
    IMAGE = "ImageView"
    SWITCH = "Switch"
    RADIO = "RadioButton"
    CHECKBOX = "CheckBox"
    BUTTON = "Button"
    FIELD = "EditText"
    CHECKED_TEXT = "CheckedTextView"
    TEXT = "TextView"
    SLIDER = "SeekBar"
    PROGRESS = "ProgressBar"
    WEB = "WebView"
    TAB_BAR = "TabWidget"
    PAGER = "ViewPager"
    SPINNER = "Spinner"
    GRID = "GridView"
    LIST = "ListView"
    RECYCLER = "RecyclerView"
    SCROLL = "ScrollView"
    SURFACE = "SurfaceView"
    LAYOUT = "ViewGroup"
    VIEW = "View"


IMAGES = frozenset({Widget.IMAGE, Widget.IMAGE_BUTTON})
TOGGLES = frozenset({Widget.SWITCH, Widget.RADIO, Widget.CHECKBOX})
TEXT_VIEWS = TOGGLES | {Widget.TEXT, Widget.CHECKED_TEXT, Widget.BUTTON, Widget.FIELD}
RANGES = frozenset({Widget.SLIDER, Widget.PROGRESS})
COLLECTIONS = frozenset({Widget.LIST, Widget.GRID, Widget.RECYCLER})
SCROLLERS = COLLECTIONS | {Widget.SCROLL}

_ENDINGS = {
    Widget.IMAGE_BUTTON: "ImageButton|FloatingActionButton|OverflowMenuButton",
    Widget.IMAGE: "ImageView|Image",
    Widget.SWITCH: "Switch|SwitchCompat|SwitchMaterial|ToggleButton",
    Widget.RADIO: "RadioButton",
    Widget.CHECKBOX: "CheckBox|CompoundButton",
    Widget.BUTTON: "Button|Chip",
    Widget.FIELD: "EditText|AutoCompleteTextView|SearchAutoComplete",
    Widget.CHECKED_TEXT: "CheckedTextView",
    Widget.TEXT: "TextView|TextClock|Chronometer",
    Widget.SLIDER: "SeekBar|RatingBar|Slider",
    Widget.PROGRESS: "ProgressBar|ProgressIndicator",
    Widget.WEB: "WebView",
    Widget.TAB_BAR: "TabWidget",
    Widget.PAGER: "ViewPager2?",
    Widget.SPINNER: "Spinner",
    Widget.GRID: "GridView",
    Widget.LIST: "ListView|Gallery|AdapterView",
    Widget.RECYCLER: "RecyclerView",
    Widget.SCROLL: "ScrollView",
    Widget.SURFACE: "SurfaceView|TextureView|VideoView",
    Widget.LAYOUT: "Layout|LayoutCompat|ViewGroup|CardView|Toolbar|TableRow|RadioGroup",
}


@lru_cache(maxsize=4096)
def widget_of(class_name: str) -> Widget:
    tail = class_name[-40:]
    return next((widget for widget, ending in _ENDINGS.items() if re.search(f"({ending})$", tail)), Widget.VIEW)


@dataclass(slots=True, eq=False)
class Element:
    """A node of a dump. It is hashed by identity, and read-only once parsed (`frozen` would triple its cost)."""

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
    """Its index among its parent's children."""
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
        element = self.parent
        while element:
            yield element
            element = element.parent

    def walk(self) -> Iterator["Element"]:
        """Yields itself, then its descendants, in dump order."""
        pending = [self]
        while pending:
            element = pending.pop()
            yield element
            pending.extend(reversed(element.children))
