"""An element of the view hierarchy, and the platform widget behind its class name.

A dump holds no superclasses, so a subclass is known by its name's ending, as in `AppCompatImageButton`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from functools import lru_cache
from typing import NamedTuple

from a11y_assist.screen.box import Box

WITHHELD = "(withheld)"
"""Takes the value's place, so that a node which said only the value does not become nameless."""

ACTION_END = "\0"


class WindowType(IntEnum):
    """The types of `AccessibilityWindowInfo`."""

    APPLICATION = 1
    INPUT_METHOD = 2
    SYSTEM = 3
    ACCESSIBILITY_OVERLAY = 4
    SPLIT_SCREEN_DIVIDER = 5
    MAGNIFICATION_OVERLAY = 6


class RangeType(IntEnum):
    INT = 0
    FLOAT = 1
    PERCENT = 2


class RangeInfo(NamedTuple):
    type: RangeType
    min: float
    max: float
    current: float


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
    hint_unknown: bool = False
    """A password field in a dump that gives no hints, where older releases of Android leave its text empty too."""
    secret_length: int = 0
    """0 also where the withheld text may have been the hint."""

    # Only Appium and the agent report these.
    important: bool | None = None
    heading: bool = False
    pane_title: str = ""
    tooltip: str = ""
    error: str = ""
    input_type: int = 0
    """The bits of `android.text.InputType`."""
    showing_hint: bool = False
    screen_reader_focusable: bool = False
    """`focusable` is then set too, since a screen reader treats the two alike."""
    live_region: int = 0
    """0 for none, 1 for polite and 2 for assertive."""
    state_description: str = ""
    role_description: str = ""

    # Only the agent reports these.
    from_agent: bool = False
    """The dump is the agent's, so what it does not report is truly absent."""
    node_id: int | None = None
    label_for: "Element | None" = field(default=None, repr=False)
    labeled_by: "Element | None" = field(default=None, repr=False)
    traversal_before: "Element | None" = field(default=None, repr=False)
    traversal_after: "Element | None" = field(default=None, repr=False)
    range: RangeInfo | None = None
    collection_rows: int | None = None
    """Negative where the collection does not know; likewise `collection_columns`."""
    collection_columns: int | None = None
    item_row: int | None = None
    item_column: int | None = None
    action_labels: str = ""
    """`custom_actions` as one string, so that a password is removed from it as from any other."""

    # Only a window's root has these.
    window_title: str = ""
    window_type: int = 0
    """A `WindowType`, or 0 where the dump does not say."""
    window_active: bool | None = None
    window_layer: int | None = None
    """A higher layer is in front."""

    display_id: int = 0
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
    def custom_actions(self) -> list[str]:
        """The labels of its custom accessibility actions. An unnamed one has an empty label."""
        return self.action_labels.split(ACTION_END)[:-1]

    @property
    def id_name(self) -> str:
        """The resource id without its package."""
        return self.resource_id.rpartition(":id/")[2]

    def adopt(self, child: "Element") -> None:
        """Adds a child while the tree is being built, from the top down."""
        child.parent, child.depth, child.branch = self, self.depth + 1, len(self.children)
        self.children.append(child)

    @property
    def in_web(self) -> bool:
        """Whether it is part of a WebView's page."""
        return any(ancestor.widget is Widget.WEB for ancestor in self.ancestors())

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
