"""Findings that an app's team could do nothing with, and their near neighbours that must stay."""

import pytest
from PIL import Image, ImageDraw, ImageFont

from a11y_assist.results import SkipReason
from a11y_assist.sources import build_screen
from a11y_assist.sources.dump import write_dump
from tests.rules.verdicts import found, reasons, severities
from tests.trees import button, node, screen, text

BANNER, MAP, ICON, WIDE = (0, 2100, 1080, 2240), (0, 300, 1080, 1500), (900, 400, 1026, 526), (40, 600, 1040, 740)
CLOSE = node("View", (1000, 2120, 1060, 2180), clickable=True)


def google_map(name):
    surface = node("android.view.TextureView", MAP, desc=name)
    return node("FrameLayout", MAP, node("FrameLayout", MAP, surface, button((980, 320, 1060, 400))), id="map")


@pytest.mark.parametrize(
    "embedded",
    [
        node("ViewGroup", BANNER, node("FrameLayout", BANNER, node("WebView", BANNER, CLOSE)), id="adView"),
        node("FrameLayout", BANNER, node("WebView", BANNER, CLOSE), id="banner_ad_container"),
        node("WebView", BANNER, node("View", BANNER, CLOSE, resource_id="mys-wrapper")),
        node("com.applovin.mediation.ads.MaxAdView", BANNER, CLOSE),
        google_map("Google Map"),
        google_map("Mapa de Google"),
    ],
)
def test_an_sdks_controls_are_set_aside_and_the_apps_own_are_not(embedded):
    shown = screen(embedded, button((40, 100, 120, 180)))
    for rule in ("missing-label", "small-target"):
        assert [finding.bounds.left for finding in found(rule, shown)] == [40]
        assert SkipReason.EMBEDDED.value in reasons(rule, shown)


@pytest.mark.parametrize(
    "own",
    [
        node("FrameLayout", BANNER, CLOSE, id="ad_container"),
        node("ViewGroup", MAP, node("FrameLayout", MAP, node("View", MAP, desc="Google Map")), button(ICON)),
        node("FrameLayout", BANNER, node("WebView", BANNER, CLOSE), id="ad_description"),
        node("com.google.android.gms.ads.nativead.NativeAdView", BANNER, CLOSE),
        node("FrameLayout", BANNER, node("View", BANNER, desc="Sign in with Google"), CLOSE),
    ],
)
def test_the_apps_own_layout_around_an_ad_is_still_checked(own):
    assert len(found("missing-label", screen(own))) == 1


@pytest.mark.parametrize("kind", ["RecyclerView", "ListView", "GridView", "androidx.viewpager.widget.ViewPager"])
def test_a_list_that_was_empty_needs_no_label(kind):
    shown = screen(node(kind, MAP, focusable=True))
    assert (found("missing-label", shown), reasons("missing-label", shown)) == ([], [SkipReason.EMPTY_LIST.value])


@pytest.mark.parametrize(("hints", "count"), [({}, 0), ({"hint": ""}, 1)])
def test_a_password_field_is_nameless_only_in_a_dump_that_gives_hints(hints, count):
    shown = screen(node("EditText", WIDE, password=True, clickable=True, **hints))
    recorded = build_screen("", write_dump(shown), None)
    assert [len(found("missing-label", each)) for each in (shown, recorded)] == [count, count]
    assert reasons("missing-label", shown) == [SkipReason.NO_HINTS.value] * (1 - count)


@pytest.mark.parametrize(
    ("panel", "count"),
    [((100, 900, 980, 1500), 0), ((0, 1400, 1080, 2400), 0), ((0, 0, 1080, 500), 1), ((0, 0, 0, 0), 1)],
    ids=["a dialog", "a sheet", "a light header", "a grey page"],
)
def test_text_under_a_scrim_that_only_the_picture_shows_is_set_aside(panel, count):
    picture = Image.new("RGB", (1080, 2400), "#666666")
    ImageDraw.Draw(picture).text((60, 640), "Water every week", "#303030", font_size=42)
    picture.paste("white", panel)
    assert len(found("text-contrast", screen(text("Water every week", WIDE), image=picture))) == count


@pytest.mark.parametrize(("in_front", "count"), [(True, 0), (False, 1)])
def test_an_empty_view_that_takes_taps_is_a_scrim_if_all_under_it_is_dim(in_front, count):
    picture = Image.new("RGB", (1080, 2400), "#666666")
    ImageDraw.Draw(picture).text((60, 640), "Water every week", "#303030", font_size=42)
    views = [text("Water every week", WIDE), node("FrameLayout", (0, 300, 1080, 2400), clickable=True)]
    assert len(found("text-contrast", screen(*views[:: 1 if in_front else -1], image=picture))) == count


@pytest.mark.parametrize(("words", "severity"), [("By going on you agree to our terms", "info"), ("Terms", "error")])
def test_a_sentence_with_links_is_no_small_target(words, severity):
    line = text(words, (40, 600, 1040, 650), clickable=True, long_clickable=True)
    assert severities("small-target", screen(line)) == [severity]


@pytest.mark.parametrize(("words_left", "severity"), [(305, "info"), (700, "warning")])
def test_a_web_link_right_beside_plain_words_is_in_a_sentence(words_left, severity):
    link = node("View", (100, 600, 300, 650), desc="our terms", clickable=True, focusable=True)
    web = node("WebView", MAP, link, node("View", (words_left, 600, 1000, 650), text="apply to you"))
    assert severities("small-target", screen(web)) == [severity]


def test_a_low_list_is_no_small_target():
    days = node("GridView", (40, 600, 1040, 660), text("Mon", (40, 600, 180, 660)), clickable=True)
    assert severities("small-target", screen(days)) == ["info"]


def test_a_web_container_is_not_blamed_for_the_control_in_it():
    control = node("Button", (100, 600, 300, 650), text="Go", clickable=True, focusable=True)
    web = node("WebView", MAP, node("View", (90, 595, 900, 655), control, clickable=True))
    assert sorted(severities("small-target", screen(web))) == ["info", "warning"]


@pytest.mark.parametrize(("box", "severity"), [((160, 620, 240, 700), "info"), ((240, 600, 300, 660), "warning")])
def test_the_middle_of_a_tile_is_part_of_it_but_a_badge_is_not(box, severity):
    tile = node("LinearLayout", (100, 600, 300, 800), button(box, desc="Fern"), clickable=True)
    assert severities("small-target", screen(tile)) == [severity]


@pytest.mark.parametrize(("left", "count"), [(700, 0), (100, 1)])
def test_a_dim_page_that_a_menu_has_pushed_aside_is_set_aside(left, count):
    picture = Image.new("RGB", (1080, 2400), "#666666")
    ImageDraw.Draw(picture).text((740, 640), "Water weekly", "#303030", font_size=42)
    pushed = node("FrameLayout", (left, 0, 1080, 2400), text("Water weekly", (720, 600, 1060, 740)))
    assert len(found("text-contrast", screen(pushed, image=picture))) == count


def test_a_control_inside_another_of_its_name_is_not_a_second_control():
    card = node("FrameLayout", MAP, node("FrameLayout", WIDE, desc="Fern", clickable=True), desc="Fern", clickable=True)
    assert severities("duplicate-label", screen(card)) == ["info"]


def test_a_button_and_a_field_of_one_name_are_told_apart_by_their_roles():
    search = button(ICON, desc="Search"), node("EditText", WIDE, hint="Search", clickable=True)
    assert severities("duplicate-label", screen(*search)) == ["info"]


def page(*lines):
    """A white screenshot with (x, words, colour) drawn in WIDE, under a dark title."""
    image = Image.new("RGB", (1080, 2400), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(42)
    pen.text((40, 200), "Basket", "black", font)
    for x, words, colour in lines:
        pen.text((x, 645), words, colour, font)
    return image


def test_a_view_that_draws_nothing_is_only_a_note_unless_the_whole_picture_is_blank():
    nodes = text("Basket", (40, 190, 400, 260)), node("View", (40, 900, 1040, 930), clickable=True)
    for rule in ("missing-label", "small-target"):
        assert severities(rule, screen(*nodes, image=page())) == ["info"]
        assert severities(rule, screen(*nodes, image=Image.new("RGB", (1080, 2400), "white"))) == ["error"]


@pytest.mark.parametrize(("colour", "count"), [("#BBBBBB", 1), ("#666666", 0)])
@pytest.mark.parametrize("dark_first", [True, False])
def test_text_in_two_colours_is_judged_by_the_fainter(colour, count, dark_first):
    first, second = ("black", colour) if dark_first else (colour, "black")
    image = page((60, "Delivery from", first), (360, "Monday morning", second))
    assert len(found("text-contrast", screen(text("Delivery from Monday morning", WIDE), image=image))) == count


@pytest.mark.parametrize(("drawn", "count"), [("Confirm booking", 1), ("+", 0)])
def test_a_description_is_judged_as_text_only_if_text_is_drawn(drawn, count):
    control = node("Button", WIDE, desc="Confirm booking", clickable=True)
    assert len(found("text-contrast", screen(control, image=page((400, drawn, "#AAAAAA"))))) == count


JUNK = "Remove %s|%d items|Photo of {name}|Call {{user}}|Open ${title}|Delete {0}|Avatar of null|undefined, undefined"
JUNK += "|BtnBack|CloseButton|ProfileImageView|btn-next|header-close-icon|test-Cart|home.search.button|btnOK"
JUNK += "|https://example.com/u/1|content://media/external/7|7f3c9a1e52d04b6c|avatar?size=96|data:image/png;base64,AAAA"
NAMES = "20% discount|50%off|Save 5 % daily|PayPal|YouTube|StreetView|Wi-Fi|Check-in|Off-label|www.example.com"
NAMES += "|Null Island|Is this undefined behaviour?|4111111111111111|Braces { and }"


@pytest.mark.parametrize(("name", "count"), [(it, 1) for it in JUNK.split("|")] + [(it, 0) for it in NAMES.split("|")])
def test_junk_is_told_from_names(name, count):
    assert len(found("junk-label", screen(button(ICON, desc=name)))) == count


STATES = ["Home, selected", "Not selected", "Home selected", "Selected tab Home", "Save unchecked Toy recall"]
ADJECTIVES = [
    "Selected country, Peru",
    "Selected Language: Thai",
    "Checked baggage",
    "Delete selected",
    "3 files selected",
]


@pytest.mark.parametrize(("name", "count"), [(it, 1) for it in STATES] + [(it, 0) for it in ADJECTIVES])
def test_a_state_is_told_from_an_adjective(name, count):
    assert len(found("redundant-description", screen(button(ICON, desc=name)))) == count


@pytest.mark.parametrize(
    ("description", "label"),
    [
        ("\uf101, \uf102, \uf103", None),
        (", ", None),
        ("\uf101 | \uf102", None),
        ("\uf101, Cart, 1,200", "Cart, 1,200"),
        (",", ","),
    ],
)
def test_separators_between_glyphs_are_no_name(description, label):
    assert screen(button(ICON, desc=description)).stops[0].label == label


def test_the_text_in_a_web_link_is_no_second_target():
    link = node("View", WIDE, node("View", WIDE, text="News", clickable=True), clickable=True, focusable=True)
    assert severities("duplicate-bounds", screen(node("WebView", MAP, link))) == ["info"]
    assert severities("duplicate-bounds", screen(link)) == ["error"]
