"""The rules that read what a control is called."""

import pytest
from PIL import Image

from a11y_assist.inference.prediction import Prediction
from a11y_assist.ocr.engine import TextLine
from a11y_assist.results import Suggestion
from a11y_assist.rules import enabled_rules
from a11y_assist.rules.engine import check_screen
from a11y_assist.screen import Box
from tests.rules.verdicts import found, reasons, severities
from tests.trees import button, node, screen, text

ICON, OTHER = (900, 442, 1026, 568), (900, 842, 1026, 968)
TITLE = text("Basket", (42, 100, 500, 180))


def row(*children):
    return node("LinearLayout", (0, 400, 1080, 610), text("Delivery", (42, 460, 700, 540)), *children, clickable=True)


def picture(*dark_boxes):
    image = Image.new("RGB", (1080, 2400), "white")
    for box in dark_boxes:
        image.paste("black", box)
    return image


@pytest.mark.parametrize(
    ("child", "remedy"),
    [
        (button(ICON, id="delete"), "label"),
        (button(ICON, id="row_chevron"), "merge"),
        (node("ImageView", ICON, focusable=True), "merge"),
        (node("Switch", ICON, clickable=True, checkable=True), "merge"),
    ],
)
def test_remedy_in_a_row_needs_no_model(child, remedy):
    assert [finding.remedy for finding in found("missing-label", screen(row(child)))] == [remedy]


def test_the_model_can_tell_a_chevron():
    shown = screen(row(button(ICON)))
    guess = Suggestion("Next", 0.9, "arrow_forward")
    (finding,) = found("missing-label", shown, suggestions={shown.stops[-1].element: guess})
    assert (finding.remedy, finding.suggestion) == ("merge", guess)


def test_a_spacer_is_taken_out_of_focus_and_a_glyph_is_labelled():
    controls = node("View", ICON, clickable=True), node("View", OTHER, clickable=True)
    shown = screen(*controls, image=picture((940, 880, 990, 930)))
    assert [finding.remedy for finding in found("missing-label", shown)] == ["unfocus", "label"]


def test_the_selected_tab_wants_a_label_though_it_is_not_clickable():
    tab = node("LinearLayout", ICON, focusable=True, selected=True)
    assert [finding.remedy for finding in found("missing-label", screen(tab))] == ["label"]


@pytest.mark.parametrize("kind", ["CheckBox", "EditText", "SeekBar"])
def test_a_caption_may_be_a_label_for(kind):
    control = node(kind, ICON, clickable=True)
    assert severities("missing-label", screen(control)) == ["error"]
    assert severities("missing-label", screen(text("Gift wrap", (42, 460, 700, 540)), control)) == ["warning"]


def test_an_icon_font_character_is_no_name():
    assert severities("missing-label", screen(text("\ue87d", ICON, clickable=True))) == ["error"]


def test_masking_a_password_field_neither_hides_nor_makes_a_finding():
    field = {"password": True, "clickable": True}
    named = node("EditText", (84, 400, 996, 547), text="hunter2", hint="Password", **field)
    shown = screen(named, node("EditText", (84, 1400, 996, 1547), **field), image=picture())
    findings, _ = check_screen(shown, Prediction())
    assert [(finding.rule, finding.bounds.top) for finding, _ in findings] == [("missing-label", 1400)]


@pytest.mark.parametrize("name", ["ic_share_24", "banner.PNG", "image", "Icon 2", "null", "backButton", "@string/go"])
def test_junk_names(name):
    assert severities("junk-label", screen(button(ICON, desc=name))) == ["warning"]


@pytest.mark.parametrize("name", ["Share image", "iPhone", "YouTube", "eBay", "@maria", "a_b@example.com", "分享"])
def test_real_names_are_not_junk(name):
    assert not found("junk-label", screen(button(ICON, desc=name)))


def test_a_user_name_on_show_is_not_junk():
    assert not found("junk-label", screen(text("tea_fan", (42, 460, 700, 540)), button(ICON, desc="tea_fan")))


@pytest.mark.parametrize(
    ("name", "expected"),
    [("Play BUTTON", 1), ("Wi-Fi, unchecked", 1), ("Tap to play", 1), ("Tape", 0), ("Buttons", 0), ("3 selected", 0)],
)
def test_redundant_words(name, expected):
    assert len(found("redundant-description", screen(button(ICON, desc=name)))) == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [("Learn more", ["warning"]), ("CLICK HERE!", ["warning"]), ("About", ["info"]), ("More fees", []), ("→", [])],
)
def test_vague_links(words, expected):
    assert severities("vague-link", screen(text(words, ICON, clickable=True))) == expected


@pytest.mark.parametrize(
    ("words", "english"),
    [("Add to your basket", True), ("Café Nero and more", True), ("设置 搜索", False), ("Weiter zur Kasse", False)],
)
@pytest.mark.parametrize("rule", ["vague-link", "redundant-description"])
def test_english_only_rules_say_so_on_other_languages(rule, words, english):
    assert bool(reasons(rule, screen(text(words, ICON)))) != english


@pytest.mark.parametrize(
    ("shown", "name", "expected"),
    [("Buy now", "Checkout", 1), ("Buy now!", "buy now, 3 items", 0), ("B", "Strong", 0), ("12", "Basket", 0)],
)
def test_label_in_name(shown, name, expected):
    control = node("FrameLayout", ICON, text(shown, ICON), desc=name, clickable=True)
    assert len(found("label-in-name", screen(control))) == expected


def test_duplicate_names_are_reported_once_and_matter_on_controls():
    (finding,) = found("duplicate-label", screen(button(ICON, desc="Delete"), button(OTHER, desc=" Delete")))
    assert (finding.severity, finding.bounds, finding.evidence["count"]) == ("warning", ICON, 2)
    assert severities("duplicate-label", screen(TITLE, button(ICON, desc="Basket"))) == ["info"]


def test_a_described_field():
    fields = node("EditText", ICON, desc="Street"), node("EditText", OTHER, hint="Town")
    assert [finding.bounds for finding in found("editable-description", screen(*fields))] == [ICON]


def test_unknown_classes():
    controls = node("com.shop.Dial", ICON, clickable=True), button(OTHER), node("com.shop.Frame", (0, 0, 90, 90))
    assert [finding.bounds for finding in found("unknown-class", screen(*controls))] == [ICON]


def test_a_picture_outside_every_stop():
    photo = (100, 900, 700, 1500)
    image = picture((300, 1000, 500, 1200))

    def judged(*children):
        return severities("unlabelled-image", screen(TITLE, node("FrameLayout", photo, *children), image=image))

    assert judged(node("ImageView", photo)) == ["warning"]
    assert judged(node("ImageView", photo, desc="A mug")) == []
    assert judged(node("ImageView", photo), text("Sale", (200, 1300, 600, 1400))) == []
    assert judged(node("ImageView", (100, 1250, 700, 1500))) == []


def test_unexposed_text():
    shown = screen(TITLE, node("SurfaceView", (0, 800, 1080, 1600)), image=picture())
    lines = (
        TextLine(Box(40, 10, 200, 50), "12:30 LTE", 0.99),
        TextLine(Box(44, 110, 300, 170), "Baskat", 0.95),
        TextLine(Box(100, 900, 600, 980), "Game over", 0.97),
        TextLine(Box(100, 1100, 600, 1180), "lllxq", 0.55),
    )
    (finding,) = found("unexposed-text", shown, text_lines=lines)
    assert (finding.severity, finding.evidence["text"]) == ("warning", "Game over")
    assert "--ocr" in reasons("unexposed-text", shown)[0]


def test_rules_can_be_turned_off():
    findings, skipped = check_screen(
        screen(button(ICON)), Prediction(), enabled_rules(off={"missing-label", "text-contrast"})
    )
    assert not findings
    assert "text-contrast" not in {skip.rule for skip in skipped}
