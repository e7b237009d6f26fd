"""The platform widget behind a class name.

A dump holds no superclasses, so a subclass is known by its name's ending, as in `AppCompatImageButton`.
"""

import re
from enum import StrEnum
from functools import lru_cache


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
