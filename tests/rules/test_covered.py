"""What a user cannot see is set aside, and what they can see is not."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont

from a11y_assist.inference.prediction import Prediction
from a11y_assist.rules.engine import check_screen
from a11y_assist.sources import build_screen
from tests.rules.verdicts import found, reasons
from tests.trees import DISPLAY, button, hierarchy, node, screen, text, window

LOW = (900, 2200, 1026, 2326)
PAGE = node("FrameLayout", DISPLAY, text("Basket", (42, 100, 500, 180)), button(LOW))
BAR_BOX = (0, 2180, 1080, 2400)
BAR = node("LinearLayout", BAR_BOX, text("Home", (0, 2200, 300, 2380), clickable=True))
DRAWER = node("LinearLayout", (0, 0, 800, 2400), text("Orders", (0, 400, 800, 540), clickable=True))
SHEET = node("LinearLayout", (100, 900, 980, 1500), text("Delete?", (140, 940, 900, 1100), clickable=True))
SCRIM = node("View", DISPLAY, clickable=True, desc="Close")


def in_windows(*others):
    return build_screen("screen.xml", hierarchy(*others, window(PAGE)), None, dpi=420)


@pytest.mark.parametrize(
    ("shown", "cover"),
    [
        (screen(PAGE, BAR), "a bar"),
        (screen(node("DrawerLayout", DISPLAY, PAGE, DRAWER)), "a drawer"),
        (screen(node("ViewGroup", DISPLAY, DRAWER, PAGE)), "a drawer"),
        (screen(PAGE, SCRIM, SHEET), "a dialog"),
        (screen(PAGE, node("FrameLayout", DISPLAY, SHEET, clickable=True)), "another panel"),
        (in_windows(window(SHEET, box=(100, 900, 980, 1500))), "a dialog"),
        (in_windows(window(BAR, box=BAR_BOX, package="com.android.systemui")), "a system bar or another app"),
        (in_windows(window(BAR, box=(0, 1500, 1080, 2400), package="org.example.keyboard")), "the keyboard"),
    ],
)
def test_a_covered_control_is_set_aside(shown, cover):
    assert LOW not in [finding.bounds for finding in found("missing-label", shown)]
    assert reasons("missing-label", shown) == [f"covered by {cover}"]


@pytest.mark.parametrize(
    "shown",
    [
        screen(BAR, PAGE),
        screen(PAGE, node("FrameLayout", DISPLAY, button((60, 2200, 186, 2326), desc="Add"))),
        screen(PAGE, node("FrameLayout", DISPLAY, node("ImageView", DISPLAY))),
        screen(node("FrameLayout", DISPLAY, PAGE, drawing_order=2), node("FrameLayout", BAR_BOX, BAR, drawing_order=1)),
        screen(node("LinearLayout", DISPLAY, DRAWER, node("FrameLayout", (800, 0, 1080, 2400), button(LOW)))),
        in_windows(window(text("Copied", (60, 300, 400, 400)), box=(60, 300, 400, 400))),
    ],
    ids=["bar behind", "clear overlay", "backdrop", "drawing order", "two panes", "tooltip"],
)
def test_a_control_in_view_is_judged(shown):
    assert [finding.bounds for finding in found("missing-label", shown)] == [LOW]


def test_the_screenshot_tells_a_clear_bar_from_an_opaque_one():
    image = Image.new("RGB", (1080, 2400), "white")
    assert not found("missing-label", screen(PAGE, BAR, image=image))
    image.paste("black", (955, 2240, 971, 2286))
    assert found("missing-label", screen(PAGE, BAR, image=image))


@pytest.mark.parametrize(("rows", "covered"), [(("qwertyuiop", "asdfghjkl", "zxcvbnm"), True), (("abcde",) * 3, False)])
def test_a_keyboard_that_is_only_on_the_screenshot(rows, covered):
    image = Image.new("RGB", (1080, 2400), "white")
    for row, keys in enumerate(rows):
        step = 108 if covered else 216
        for column, key in enumerate(keys):
            place = 540 + step * (column - (len(keys) - 1) / 2), 1700 + 150 * row
            ImageDraw.Draw(image).text(place, key, "black", ImageFont.load_default(64), anchor="mm")
    shown = screen(PAGE, node("EditText", (84, 400, 996, 547), hint="Search", focused=True), image=image)
    assert reasons("missing-label", shown) == ["covered by the keyboard"] * covered


def test_a_toolbar_is_not_cut_by_the_layout_that_scrolls_under_it():
    toolbar = node("ViewGroup", (0, 0, 1080, 126), button((0, 0, 147, 126)), id="toolbar")
    assert found("missing-label", screen(node("ScrollView", DISPLAY, toolbar, scrollable=True)))


def test_a_long_web_page_is_checked_whole():
    boxes = [(left, top, left + 10, top + 10) for left in range(20, 1020, 20) for top in range(20, 2020, 20)]
    page = node("WebView", DISPLAY, *(node("View", box, clickable=True) for box in boxes))
    assert len(found("small-target", screen(page))) == 5000


edges = st.integers(-40, 260)
attributes = st.fixed_dictionaries(
    {},
    optional={
        **{flag: st.booleans() for flag in ("clickable", "focusable", "scrollable", "visible_to_user", "password")},
        **{words: st.sampled_from(["", " ", "Tap here", "a_b"]) for words in ("text", "desc")},
        "drawing_order": st.integers(0, 3),
    },
)
kinds = st.sampled_from(["View", "ImageView", "TextView", "EditText", "Switch", "DrawerLayout", "RecyclerView"])


def nodes(children):
    parts = st.tuples(kinds, st.tuples(edges, edges, edges, edges), children, attributes)
    return parts.map(lambda made: node(made[0], made[1], *made[2], **made[3]))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.recursive(nodes(st.just([])), lambda tree: nodes(st.lists(tree, max_size=3))), max_size=4))
def test_on_any_tree_a_nameless_stop_is_either_reported_or_set_aside(children):
    image = Image.effect_mandelbrot((240, 250), (-2, -1.5, 1, 1.5), 20)
    shown = screen(*children, image=image, box=(0, 0, 240, 250))
    findings, skipped = check_screen(shown, Prediction())
    judged = [item.bounds for item in (*(pair[0] for pair in findings), *skipped) if item.rule == "missing-label"]
    assert sorted(judged) == sorted(stop.box for stop in shown.stops if not stop.label)
    assert not any(shown.visibility.hidden(element) for _, element in findings)
