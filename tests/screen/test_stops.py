"""Stops, their names and their order."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from a11y_assist.errors import BadInput
from a11y_assist.sources import build_screen
from tests.trees import button, dump, hierarchy, node, screen, text, window

ROW, LEFT, RIGHT = (0, 200, 1080, 400), (0, 200, 500, 400), (600, 200, 1080, 400)
BELOW, PAGE = (0, 400, 1080, 600), (0, 100, 1080, 2000)


def labels(*nodes):
    return [stop.label for stop in screen(*nodes).stops]


def row(*children, **attributes):
    return node("LinearLayout", ROW, *children, **attributes)


WIFI, HOME = text("Wi-Fi", LEFT), text("Home", RIGHT)
NAMES = {
    "loose text": (row(WIFI, HOME), ["Wi-Fi", "Home"]),
    "a clickable row absorbs its text": (row(WIFI, HOME, clickable=True), ["Wi-Fi, Home"]),
    "but not its buttons": (row(WIFI, button(RIGHT), clickable=True), ["Wi-Fi", None]),
    "a description hides children": (row(WIFI, desc="Network", clickable=True), ["Network"]),
    "even a blank one": (row(WIFI, desc=" \u200b", clickable=True), [None]),
    "a click around silent children": (row(node("Button", LEFT), clickable=True), [None]),
    "a click around stops": (row(button(LEFT, desc="Back"), clickable=True), ["Back"]),
    "a list's item": (node("RecyclerView", PAGE, row(WIFI, HOME, checkable=True), scrollable=True), ["Wi-Fi, Home"]),
    "a silent wrapper in a list": (node("ListView", PAGE, row(WIFI, HOME), focusable=True), ["Wi-Fi", "Home"]),
    "a spinner is no list": (node("Spinner", ROW, WIFI, clickable=True, scrollable=True), ["Wi-Fi"]),
    "decoration": (node("ImageView", ROW), []),
    "a state is no name": (node("Switch", ROW, text="ON", checkable=True, clickable=True), [None]),
    "nor is an icon font's glyph": (text("\ue88a", ROW, clickable=True), [None]),
    "a field goes by its hint": (node("EditText", ROW, text="Oslo", hint="City", clickable=True), ["City"]),
    "invisible": (row(WIFI, clickable=True, visible_to_user=False), []),
    "inverted": (button((500, 400, 100, 200)), []),
    "a backdrop": (node("View", (0, 0, 1080, 2400), WIFI, desc="Page"), ["Wi-Fi"]),
    "right to left": (text("\u200fمی\u200cخواهم", ROW), ["می\u200cخواهم"]),
    "CJK": (text("購物車\u3000カート", ROW), ["購物車 カート"]),
}


@pytest.mark.parametrize("case", NAMES)
def test_stops_and_names(case):
    tree, expected = NAMES[case]
    assert labels(tree) == expected


def test_order_is_the_trees_and_not_the_positions():
    assert labels(text("Low", BELOW), text("High", ROW)) == ["Low", "High"]


def test_a_wrapper_sorts_by_its_content_except_on_the_web():
    nodes = node("FrameLayout", PAGE, text("Low", BELOW)), text("High", ROW)
    assert labels(*nodes) == ["High", "Low"]
    assert labels(node("WebView", PAGE, *nodes)) == ["Low", "High"]


def test_an_invisible_child_does_not_place_its_wrapper():
    wrapper = node("FrameLayout", PAGE, text("Gone", PAGE, visible_to_user=False), text("Low", BELOW))
    assert labels(wrapper, text("High", ROW)) == ["High", "Low"]


KEYS = text("hunter2", (0, 1600, 1080, 1700), clickable=True)
FORM = window(node("EditText", ROW, hint="Name", focused=True, clickable=True), box=(0, 63, 1080, 1500))
GBOARD = "com.google.android.inputmethod.latin"
WINDOWS = {
    "docked": [window(KEYS, box=(0, 1500, 1080, 2400), package=GBOARD)],
    "of an unknown maker": [window(KEYS, box=(0, 1500, 1080, 2400), package="org.example.swipe")],
    "larger than the app": [window(KEYS, package=GBOARD)],
    "with a pop-up": [window(KEYS, box=box, package=GBOARD) for box in [(0, 63, 1080, 2400), (0, 1400, 90, 1500)]],
}


@pytest.mark.parametrize("case", WINDOWS)
def test_the_keyboard_and_status_bar_are_not_the_app(case):
    windows = [*WINDOWS[case], window(text("9:41", ROW), box=(0, 0, 1080, 63), package="com.android.systemui"), FORM]
    for listed in (windows, windows[::-1]):
        built = build_screen("", hierarchy(*listed), None)
        assert [stop.label for stop in built.stops] == ["Name"]
        assert len(built.windows.keyboards) == len(WINDOWS[case])


def test_a_keyboard_apps_own_screen_is_an_app():
    taskbar = window(button((0, 2300, 100, 2400)), box=(0, 2300, 1080, 2400), package="org.example.launcher")
    assert build_screen("", hierarchy(window(WIFI, package=GBOARD), taskbar), None).package == GBOARD


edges = st.integers(-50, 2500)
flags = ("clickable", "focusable", "checkable", "scrollable", "visible_to_user")
attributes = st.fixed_dictionaries(
    {},
    optional={flag: st.booleans() for flag in flags}
    | {name: st.text('ab &<"é中', max_size=4) for name in ("text", "desc", "hint")},
)
kinds = st.sampled_from(["View", "TextView", "ImageView", "ListView", "Switch", "EditText", "WebView", "Spinner"])


def nodes(children):
    parts = kinds, st.tuples(edges, edges, edges, edges), children, attributes
    return st.builds(lambda kind, box, below, more: node(kind, box, *below, **more), *parts)


trees = st.recursive(nodes(st.just([])), lambda inner: nodes(st.lists(inner, max_size=4)), max_leaves=10)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(trees)
def test_any_tree_gives_each_stop_once_after_its_ancestors_and_loses_no_control(tree):
    built = screen(tree)
    order = {stop.element: place for place, stop in enumerate(built.stops)}
    assert len(order) == len(built.stops)
    for element in built.elements:
        shown = all(each.visible for each in (element, *element.ancestors())) and not element.box.empty
        if element in order:
            assert shown
            assert all(order.get(above, -1) < order[element] for above in element.ancestors())
        else:
            assert not (shown and element.actionable and not element.children)
    assert all(stop.label is None or stop.label == stop.label.strip() != "" for stop in built.stops)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(trees, st.sampled_from(["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"]))
def test_any_tree_reads_the_same_in_any_encoding(tree, encoding):
    clean = dump(tree)
    heard = [
        [(stop.box, stop.label, stop.utterance) for stop in build_screen("", xml, None).stops]
        for xml in (clean, clean.decode().encode(encoding))
    ]
    assert heard[0] == heard[1]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(trees, st.data())
def test_a_dump_cut_anywhere_is_refused(tree, data):
    xml = dump(tree)
    with pytest.raises(BadInput, match="cut off"):
        build_screen("", xml[: data.draw(st.integers(0, len(xml) - 1))], None)
