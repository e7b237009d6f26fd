"""Maestro's JSON, `uiautomator dump --windows`, and what other dumpers do to a screen."""

import io
import json
import struct

import pytest
from lxml import etree
from PIL import Image, ImageCms, ImageDraw

from a11y_assist.errors import BadInput
from a11y_assist.sources import build_screen, find_captures
from a11y_assist.sources.dump import write_dump
from tests.rules.verdicts import found
from tests.trees import PACKAGE, as_appium, button, dump, hierarchy, node, text, window

BOX = (40, 600, 1040, 740)
STATUS_BAR = window(text("9:30", (40, 20, 200, 100), id="com.android.systemui:id/clock"), box=(0, 0, 1080, 130))
FORM = window(
    text("a < b", (40, 200, 600, 300), id="title"),
    button((900, 200, 1026, 326), desc="Help"),
    node("CheckBox", (40, 400, 600, 530), text="Gift", checkable=True, clickable=True),
    node("EditText", BOX, text="•••2", hint="Key", password=True, clickable=True),
)


def read(content, picture=None):
    return build_screen("test", content, picture, dpi=420)


def speech(screen):
    return [stop.utterance.as_is() for stop in screen.stops]


def as_maestro(xml):
    names = {"content-desc": "accessibilityText", "hint": "hintText"}
    names |= {name: name for name in ("text", "resource-id", "clickable", "bounds", "checked", "class")}

    def tree(element):
        attributes = {names[name]: value for name, value in element.items() if name in names}
        return {"attributes": attributes, "children": [*map(tree, element), {"attributes": {}, "children": []}]}

    return json.dumps({"attributes": {}, "children": [tree(etree.fromstring(xml))]}, indent=2)


MAESTRO = as_maestro(hierarchy(STATUS_BAR, FORM))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("around", ["{}", "Running on emulator-5554\nNone: \n{}\nHave you tried Studio?"])
def test_maestros_json_reads_as_the_xml_that_it_was_made_from(encoding, around):
    screen = read(around.format(MAESTRO).encode(encoding))
    assert (screen.package, speech(screen)) == (PACKAGE, speech(read(hierarchy(FORM))))
    assert screen.elements[-1].secret


def test_a_folder_gives_maestros_dumps_and_no_other_json(tmp_path):
    for name, content in {"a.json": MAESTRO, "b.json": '{"schema": 1}', "c.json": MAESTRO[:300]}.items():
        (tmp_path / name).write_text(content)
    Image.new("RGB", (1080, 2400), "white").save(tmp_path / "a.png")
    whole, cut = find_captures(tmp_path)
    assert whole.load().image and find_captures(tmp_path / "a.png") == [whole]
    with pytest.raises(BadInput, match="JSON is cut off"):
        cut.load()


@pytest.mark.parametrize(
    "content",
    [
        '[{"text": "Pay", "center": "[5,5]"}]',
        json.dumps({"value": dump().decode()}),
        '{"attributes": {"bounds": "[0,0][9,9]", "title": "", "value": ""}}',
        '{"attributes": [1], "children": 2}',
        '{"attributes": {"bounds": 7}}',
    ],
)
def test_other_json_is_told_what_is_read(content):
    with pytest.raises(BadInput, match="Appium, or the JSON of `maestro hierarchy`"):
        read(content.encode())


@pytest.mark.parametrize("depth", [251, 260, 5_000])
@pytest.mark.parametrize(
    ("root", "start", "end"),
    [("<hierarchy>{}</hierarchy>", "<node>\n", "</node>"), ("{}", '{"attributes":{"bounds":""},"children":[', "]}")],
)
def test_a_dump_that_is_too_deep_is_called_so(depth, root, start, end):
    with pytest.raises(BadInput, match="over 250 levels"):
        read(root.format(start * depth + end * depth).encode())


def test_the_windows_option_of_uiautomator_is_read():
    def wrapped(root, inner="", **attributes):
        said = " ".join(f'{name}="{value}"' for name, value in attributes.items())
        return f"<window {said}>{inner}<hierarchy>{etree.tostring(root).decode()}</hierarchy></window>"

    menu = wrapped(window(text("Newest", BOX), box=BOX), title="Sort", type="TYPE_APPLICATION", layer=2, active="true")
    app = wrapped(FORM, menu, title="Checkout", type="TYPE_APPLICATION", layer=1, active="false")
    screen = read(f'<displays><display id="3">{app}</display></displays>UI hierchary dumped to: /dev/tty'.encode())
    said = [(root.window_title, root.window_type, root.window_layer, root.display_id) for root in screen.windows.app]
    assert sorted(said) == [("Checkout", 1, 1, 3), ("Sort", 1, 2, 3)]
    assert len(screen.stops) == 5


@pytest.mark.parametrize(
    ("control", "label"),
    [
        (node("EditText", BOX, text="0.0", clickable=True), None),
        (node("EditText", BOX, text="25.0", clickable=True), "25"),
        (node("EditText", BOX, text="25.0", clickable=True, drawing_order=1), "25.0"),
        (node("View", BOX, text="50.0", focusable=True, drawing_order=1), None),
        (node("View", BOX, text="4.5"), "4.5"),
        (text("4.0", BOX, drawing_order=1), "4.0"),
    ],
)
def test_a_range_value_that_took_the_texts_place_is_no_label(control, label):
    screen = read(as_appium(dump(control)))
    assert screen.stops[0].label == read(write_dump(screen)).stops[0].label == label
    assert read(dump(control)).stops[0].label == control.get("text")  # the stock dumper leaves the text alone


def test_a_secret_number_field_drops_its_range():
    field = node("EditText", BOX, text="4821", input_type=0x12, range_type=0, range_max=9999, range_current=4821)
    assert b"4821" not in write_dump(read(dump(field)))


def tab_bar(*more):
    tabs = (node("View", (270 * index, 2150, 270 * index + 270, 2201), clickable=True) for index in range(4))
    return dump(node("LinearLayout", (0, 2150, 1080, 2201), *tabs, *more), box=(0, 0, 1080, 2201))


def picture(bar_top):
    image = Image.effect_noise((1080, 2400), 1).convert("RGB")
    ImageDraw.Draw(image).rectangle((0, 2150, 1080, 2400), "#DDDDDD")
    ImageDraw.Draw(image).rectangle((0, bar_top, 1080, 2400), "black")
    return image


def test_controls_that_a_clipped_dump_cuts_are_not_called_small():
    screen = read(tab_bar(), picture(bar_top=2337))
    assert (len(found("small-target", screen)), len(found("missing-label", screen))) == (0, 4)


def test_controls_that_end_at_the_navigation_bar_are():
    assert len(found("small-target", read(tab_bar(), picture(bar_top=2201)))) == 4


@pytest.mark.parametrize("photographed", [True, False])
def test_controls_wholly_past_the_clip_are_counted(photographed):
    screen = read(tab_bar(button((0, 0, 0, 0))), picture(bar_top=2337) if photographed else None)
    assert "1 control or text past it" in " ".join(screen.notes)
    assert found("small-target", screen) == []


def display_p3():
    """Returns sRGB's profile with Display P3's primaries, which is all that differs."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {b"r": (0.5151, 0.2412, -0.0011), b"g": (0.2920, 0.6922, 0.0419), b"b": (0.1571, 0.0666, 0.7841)}
    for name, xyz in primaries.items():
        (offset,) = struct.unpack_from(">I", profile, profile.index(name + b"XYZ") + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(value * 65536) for value in xyz))
    return bytes(profile)


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
@pytest.mark.parametrize(
    ("profile", "colour"), [(display_p3(), (0xE9, 0x1E, 0x63)), (b"damaged", (0xD6, 0x38, 0x64))], ids=["P3", "damaged"]
)
def test_a_screenshots_colours_are_brought_to_srgb(kind, profile, colour):
    Image.new("RGB", (108, 240), "#D63864").save(file := io.BytesIO(), kind, icc_profile=profile, lossless=True)
    image = read(dump(box=(0, 0, 108, 240)), file.getvalue()).image
    assert image.getpixel((50, 50)) == pytest.approx(colour, abs=2)
