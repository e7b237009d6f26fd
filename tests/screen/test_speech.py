"""TalkBack's wording, and what each dialect adds to it."""

import pytest

from a11y_assist.screen.speech import usage_hint
from a11y_assist.sources import build_screen
from tests.trees import as_appium, button, dump, node, screen, text

BOX, NEXT, PAGE = (0, 200, 1080, 400), (0, 400, 1080, 600), (0, 100, 1080, 2000)
TICK = {"checkable": True, "clickable": True}
SPEECH = [
    (button(BOX, desc="Share"), "Share, Button", "activate"),
    (button(BOX), "Unlabelled, Button", "activate"),
    (node("ImageView", BOX, focusable=True), "Unlabelled, Image", ""),
    (node("View", BOX, clickable=True), "Unlabelled", "activate"),
    (node("Button", BOX, clickable=True), "Button", "activate"),
    (node("Button", BOX, text="button", clickable=True), "button", "activate"),
    (node("Button", BOX, text="Pay", clickable=True, enabled=False), "Pay, Button, disabled", ""),
    (text("Deals", BOX, clickable=True, selected=True), "selected, Deals", "activate"),
    (node("CheckBox", BOX, text="Gift", **TICK), "not checked, Gift, Check box", "toggle"),
    (node("RadioButton", BOX, text="Post", checked=True, **TICK), "checked, Post, Radio button", "toggle"),
    (node("Switch", BOX, text="Wi-Fi", checked=True, **TICK), "on, Wi-Fi, Switch", "toggle"),
    (node("ToggleButton", BOX, text="OFF", **TICK), "off, Switch", "toggle"),
    (node("ToggleButton", BOX, text="Muted", **TICK), "Muted, Switch", "toggle"),
    (node("CheckedTextView", BOX, text="Red", **TICK), "Red", "select"),
    (node("EditText", BOX, text="City", hint="City", clickable=True), "City, Edit box", "edit text"),
    (node("EditText", BOX, text="Oslo", hint="City", clickable=True), "Oslo, Edit box, City", "edit text"),
    (node("EditText", BOX, text="••••", password=True, focusable=True), "password, 4 characters, Edit box", ""),
    (node("EditText", BOX, hint="Password", password=True, focusable=True), "password, Edit box", ""),
    (node("Spinner", BOX, text("Red", BOX), clickable=True), "Drop down list, Red", "change"),
    (node("WebView", BOX, text("Terms", BOX), text="Help", focusable=True), "Help, Webview, Terms", ""),
    (node("SeekBar", BOX, text="40.0", desc="Volume", focusable=True), "40, Volume, Slider", ""),
    (node("View", BOX, node("ImageView", BOX, desc="Fern"), text("£4", BOX), focusable=True), "Fern, £4", ""),
]


@pytest.mark.parametrize(("control", "speech", "action"), SPEECH, ids=[case[1] for case in SPEECH])
def test_wording_in_every_dialect(control, speech, action):
    for xml in (dump(control), as_appium(dump(control))):
        (stop,) = build_screen("", xml, None).stops
        assert stop.utterance.as_is() == speech
        assert usage_hint(stop.element) == (action and f"Double-tap to {action}")


@pytest.mark.parametrize(
    ("scrolls", "expected"),
    [(False, ["A, 1 of 2, In list, 2 items", "B, 2 of 2"]), (True, ["A, In list", "B"])],
)
def test_only_a_list_that_does_not_scroll_is_counted(scrolls, expected):
    built = screen(node("ListView", PAGE, text("A", BOX), text("B", NEXT), scrollable=scrolls), text("End", PAGE))
    assert [stop.utterance.as_is() for stop in built.stops if stop.label != "End"] == expected


def test_what_only_appium_reports():
    xml = dump(
        text("Basket", BOX, heading=True),
        node("EditText", NEXT, text="City", showing_hint=True, error="Required", focusable=True),
        node("View", PAGE, text("Pay", BOX), text("Ornament", NEXT, a11y_important=False), clickable=True),
        text("Away", BOX, displayed=False),
    )
    speech = [stop.utterance.as_is() for stop in build_screen("", as_appium(xml), None).stops]
    assert speech == ["Basket, heading", "City, Edit box, Error: Required", "Pay"]
