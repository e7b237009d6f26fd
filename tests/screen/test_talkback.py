"""What TalkBack makes of captions, states, roles, ranges, collections, links and titles."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from a11y_assist.sources import build_screen
from tests.rules.verdicts import found
from tests.trees import agent_dump, as_appium, button, dump, node, screen, text, window

BOX = (40, 600, 1040, 740)


def row(index):
    return 40, 200 + 150 * index, 1040, 330 + 150 * index


def read(*windows):
    return build_screen("test", agent_dump(*windows), None)


def speech(shown):
    return [stop.utterance.as_is() for stop in shown.stops]


def ranged(kind, current):
    return {"range_type": kind, "range_min": 0, "range_max": 100, "range_current": current}


def compose(role, **attributes):
    """Compose gives a control's words and its role to children."""
    return node("View", BOX, text("Wi-Fi", BOX), node("View", BOX, role_description=role), clickable=True, **attributes)


SAID = {
    "On, Wi-Fi, Switch": compose("Switch", checkable=True, checked=True, state_description="On"),
    "selected, Wi-Fi, Tab": compose("Tab", selected=True),
    "Muted, Sound, Switch": node("Switch", BOX, text="Sound", checkable=True, state_description="Muted"),
    "Liked, Button": button(BOX, state_description="Liked"),
    "Terms, link": node("Button", BOX, text="Terms", role_description="link", clickable=True),
    "6, Volume, Slider": node("SeekBar", BOX, desc="Volume", **ranged(0, 6.0)),
    "0.25, Volume, Slider": node("SeekBar", BOX, desc="Volume", **ranged(1, 0.25)),
    "40.0 percent, Progress bar": node("ProgressBar", BOX, **ranged(2, 40)),
    "Loud, Volume, Slider": node("SeekBar", BOX, desc="Volume", state_description="Loud", **ranged(0, 90)),
    "Sound, heading": text("Sound", BOX, heading=True),
    "Sound, heading 2": text("Sound", BOX, heading=True, role_description="heading 2"),
    "Share, Button": button(BOX, desc="Share", tooltip_text="Share"),
    "Unread, Robin": node("View", BOX, text("Robin", BOX, state_description="Unread"), clickable=True),
}


@pytest.mark.parametrize("words", SAID)
def test_wording(words):
    assert speech(read(window(SAID[words]))) == [words]


@pytest.mark.parametrize(
    ("control", "words"),
    [
        (node("EditText", BOX, clickable=True, labeled_by=1), "Edit box for Town"),
        (node("EditText", BOX, text="Bath", clickable=True, labeled_by=1), "Bath, Edit box for Town"),
        (node("CheckBox", BOX, checkable=True, labeled_by=1), "not checked, Check box for Town"),
        (node("View", BOX, clickable=True, labeled_by=1), "for Town"),
    ],
)
def test_a_caption_names_its_control(control, words):
    stop = read(window(text("Town", row(0), node_id=1), control)).stops[1]
    assert (stop.label, stop.utterance.as_is()) == ("Town", words)


def test_appiums_extras_give_roles_and_states():
    extras = "AccessibilityNodeInfo.roleDescription=Switch;androidx.view.accessibility.AccessibilityNodeInfoCompat"
    control = node("View", BOX, text="Wi-Fi", checkable=True, extras=f"{extras}.STATE_DESCRIPTION_KEY=On; busy;a.b=1")
    assert speech(build_screen("test", as_appium(dump(control)), None)) == ["On; busy, Wi-Fi, Switch"]


def test_a_list_that_scrolls_has_its_true_count():
    rows = [text(name, row(index), item_row=6 + index, item_column=0) for index, name in enumerate(("Fern", "Ivy"))]
    plants = node("View", (0, 200, 1080, 500), *rows, scrollable=True, collection_rows=40, collection_columns=1)
    said = speech(read(window(plants, text("Done", BOX))))
    assert said == ["Fern, 7 of 40, In list, 40 items", "Ivy, 8 of 40", "Done, Out of list"]


def test_a_grid_says_the_row_and_column_that_changed():
    cells = [text("abc"[index], row(index), item_row=index // 2, item_column=index % 2) for index in range(3)]
    said = speech(
        read(window(node("RecyclerView", (0, 200, 1080, 700), *cells, collection_rows=5, collection_columns=2)))
    )
    assert said == ["a, Row 1, Column 1, In grid, 5 rows, 2 columns", "b, Column 2", "c, Row 2, Column 1"]


def order(*links):
    texts = (text("abcdefgh"[index], row(index), node_id=index, **link) for index, link in enumerate(links))
    return "".join(speech(read(window(*texts))))


@pytest.mark.parametrize(
    ("links", "expected"),
    [
        ([{}, {}, {"traversal_before": 0}], "cab"),
        ([{"traversal_after": 2}, {}, {}], "bca"),
        ([{}, {"traversal_before": 0}, {"traversal_before": 1}], "cba"),
        ([{"traversal_before": 2}, {}, {"traversal_before": 1}], "acb"),
        ([{"traversal_before": 1}, {"traversal_before": 0}, {}], "abc"),
    ],
)
def test_traversal_links_set_the_order(links, expected):
    assert order(*links) == expected


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.permutations(range(6)))
def test_a_chain_of_links_as_compose_makes_gives_its_own_order(wanted):
    links = [{} for _ in wanted]
    for first, second in pairwise(wanted):
        links[first] = {"traversal_before": second}
    assert order(*links) == "".join("abcdefgh"[index] for index in wanted)


LINKS = st.fixed_dictionaries({}, optional=dict.fromkeys(("traversal_before", "traversal_after"), st.integers(0, 7)))


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(LINKS, min_size=8, max_size=8))
def test_no_links_lose_or_repeat_a_stop(links):
    a, b, c, d = (text("abcd"[index], row(index), node_id=index, **links[index]) for index in range(4))
    inner = node("ViewGroup", BOX, b, node_id=4, **links[4])
    groups = node("ViewGroup", BOX, a, inner, node_id=5, **links[5]), node("ViewGroup", BOX, c, node_id=6, **links[6])
    assert sorted(speech(read(window(*groups, d, node_id=7, **links[7])))) == list("abcd")


def test_moving_into_another_window_says_its_title():
    menu = window(text("Newest", (640, 220, 1000, 330)), box=(600, 200, 1060, 500), window_title="Sort by")
    assert speech(read(window(text("Basket", BOX)), menu)) == ["Basket", "Newest, Window Sort by"]


def preference(**state):
    words = node("RelativeLayout", BOX, text("Sync", BOX), text("On Wi-Fi only", BOX))
    toggle = node("LinearLayout", BOX, node("CheckBox", (900, 620, 1000, 720), checkable=True))
    return node("LinearLayout", BOX, words, toggle, **state)


@pytest.mark.parametrize("kind", ["ListView", "RecyclerView"])
@pytest.mark.parametrize(
    ("state", "said"),
    [({}, ""), ({"clickable": True, "focusable": True}, ""), ({"enabled": False}, "disabled, ")],
    ids=["unselectable", "selectable", "disabled"],
)
def test_a_preference_row_is_one_stop(kind, state, said):
    shown = screen(node(kind, (0, 200, 1080, 2000), preference(**state), scrollable=True))
    assert speech(shown) == [f"Sync, On Wi-Fi only, not checked, Check box, {said}In list"]
    assert found("missing-label", shown) == []


def test_a_preference_is_one_stop_beside_its_own_controls():
    parts = text("Basil", BOX, id="android:id/title"), text("3 left", BOX), button((900, 620, 1026, 746), desc="Remove")
    shown = screen(node("GridView", (0, 200, 1080, 2000), node("LinearLayout", BOX, *parts)))
    assert [stop.label for stop in shown.stops] == ["Basil, 3 left", "Remove"]


@pytest.mark.parametrize("kinds", [["ScrollView"], ["Gallery"], ["ListView", "WebView"]])
def test_a_row_that_no_list_marks_as_important_is_read_part_by_part(kinds):
    tree = preference()
    for kind in kinds:
        tree = node(kind, (0, 200, 1080, 2000), tree, scrollable=kind != "WebView")
    assert [stop.label for stop in screen(tree).stops][-3:] == ["Sync", "On Wi-Fi only", None]


TAB = node("ViewGroup", (0, 2200, 270, 2340), desc="Home, Tab 1 of 4", clickable=True, selected=True)
CHIP = node("Button", row(0), text="All", clickable=True, selected=True)


@pytest.mark.parametrize(
    ("root", "title"),
    [
        (window(text("Step 2", row(0)), window_title="Checkout"), "Checkout"),
        (window(text("Basket", row(0)), window_title="Shop"), "Basket"),
        (window(text("Basket", row(0)), window_title="com.example.shop/.MainActivity"), "Basket"),
        (window(node("View", BOX, pane_title="Filters"), window_title="Checkout"), "Filters"),
        (window(text("Search", row(0), id="header_title", clickable=True)), "Search"),
        (window(node("ViewGroup", row(0), text("Name it", row(0)), clickable=True)), "Name it"),
        (window(CHIP, TAB), "Home"),
        (window(button(row(0), desc="Back"), text("Good vibes", row(8))), "Good vibes"),
        (window(button(row(0), desc="Back"), node("EditText", row(1), text="typed")), ""),
    ],
)
def test_what_a_screen_is_announced_as(root, title):
    assert read(root).announced_title == title
