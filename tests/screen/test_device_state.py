"""A screen's density, locale, direction, font scale and night mode, and what follows from them."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFont, ImageOps

from a11y_assist.language.detection import detect_language
from a11y_assist.screen import Box, DeviceState, Direction
from a11y_assist.screen.state import parse_state
from a11y_assist.sources import build_screen, find_captures
from a11y_assist.sources.recording import Recorder
from tests.icons import demo_icon
from tests.rules.verdicts import found, reasons
from tests.trees import DISPLAY, button, dump, node, screen, text

START, TITLE, END = Box(10, 100, 136, 226), Box(180, 130, 600, 200), Box(944, 100, 1070, 226)
ARABIC = "الإعدادات العامة"


def toolbar(title, mirrored):
    start, middle, end = (box.mirrored(DISPLAY[2]) if mirrored else box for box in (START, TITLE, END))
    return node("ViewGroup", (0, 90, 1080, 236), button(start), text(title, middle), button(end))


@pytest.mark.parametrize(
    ("output", "state"),
    [
        (
            "Physical density: 420\r\nOverride density: 480\r\n1.3\r\nconfig: mcc310-ar-rEG,en-rUS-ldrtl-night-v34",
            DeviceState(480, "ar-EG", Direction.RTL, 1.3, True),
        ),
        (
            "Physical density: 280\nnull\nconfig: b+sr+Latn+RS-ldltr-notnight-v30",
            DeviceState(280, "sr-Latn-RS", Direction.LTR, 1, False),
        ),
        ("config: de-ldltr-sw360dp", DeviceState(locale="de", direction=Direction.LTR)),
        ("/system/bin/sh: am: inaccessible or not found", DeviceState()),
    ],
)
def test_the_devices_answer_is_parsed(output, state):
    assert parse_state(output) == state


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(["config: ", "density: ", "-", "\n", "0", "0.0", "1.5", "b+", "en", "ldrtl", "null"])))
def test_no_answer_gives_a_density_or_font_scale_of_zero(parts):
    state = parse_state("".join(parts))
    assert state.dpi != 0
    assert state.font_scale != 0


@pytest.mark.parametrize(
    ("title", "mirrored", "device", "rtl"),
    [
        (ARABIC, True, None, True),
        ("הגדרות", True, Direction.LTR, True),  # the app has a language of its own
        ("Settings", True, Direction.RTL, True),  # it has no Arabic strings
        ("Settings", False, Direction.RTL, False),  # it does not support right-to-left layouts
        (ARABIC, False, None, False),  # an Arabic name in an English app
        ("Settings", False, None, False),
    ],
)
def test_the_direction_is_that_of_the_apps_layout(title, mirrored, device, rtl):
    assert build_screen("", dump(toolbar(title, mirrored)), None, state=DeviceState(direction=device)).rtl is rtl


@pytest.mark.parametrize("glyph", ["play", "search"])
def test_a_mirrored_back_arrow_is_back_and_other_icons_keep_their_names(run, glyph):
    image = Image.new("RGB", DISPLAY[2:], "white")
    image.paste(ImageOps.mirror(demo_icon("back")), START.mirrored(DISPLAY[2])[:2])
    image.paste(demo_icon(glyph), END.mirrored(DISPLAY[2])[:2])
    image.save("screen.png", compress_level=1)
    Path("screen.xml").write_bytes(dump(toolbar(ARABIC, mirrored=True)))
    (shown,) = json.loads(run("describe", "screen.xml", "--format", "json").stdout)["screens"]
    back, _, other = shown["elements"]
    assert (shown["direction"], back["suggestion"], back["icon"]) == ("rtl", "Back", "arrow_backward")
    assert other["meaning"] == glyph


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_wrapper_is_read_where_its_content_is_in_either_direction(mirrored):
    def at(*box):
        return Box(*box).mirrored(DISPLAY[2]) if mirrored else box

    first, second = ("أولا", "ثانيا") if mirrored else ("first", "second")
    wrapper = node("FrameLayout", at(0, 300, 1080, 400), text(second, at(800, 300, 1000, 400)))
    assert [stop.label for stop in screen(wrapper, text(first, at(50, 300, 300, 400))).stops] == [first, second]


def test_a_chevron_at_the_left_end_of_a_mirrored_row_is_merged_with_it():
    parts = text(ARABIC, (500, 420, 1040, 500)), button((20, 400, 146, 526), id="chevron")
    (finding,) = found("missing-label", screen(node("LinearLayout", (0, 390, 1080, 540), *parts, clickable=True)))
    assert finding.remedy == "merge"


@pytest.mark.parametrize(("font_scale", "reported"), [(1.0, False), (2.0, True)])
def test_text_that_is_large_only_by_the_font_scale_needs_full_contrast(font_scale, reported):
    image = Image.new("RGB", DISPLAY[2:], "white")
    ImageDraw.Draw(image).text((60, 420), "Helping plants", "#888888", ImageFont.load_default(64))
    xml, state = dump(text("Helping plants", (40, 400, 700, 520))), DeviceState(420, font_scale=font_scale)
    assert bool(found("text-contrast", build_screen("", xml, image, state=state))) is reported


@pytest.mark.parametrize(
    ("words", "locale", "skipped"),
    [("OK", "de-DE", True), ("OK", "en-GB", False), ("Add this to your cart", "de-DE", False)],
)
def test_the_locale_gives_the_language_where_the_text_cannot(words, locale, skipped):
    shown = build_screen("", dump(text(words, TITLE)), None, state=DeviceState(locale=locale))
    assert bool(reasons("vague-link", shown)) is skipped


@pytest.mark.parametrize(
    ("words", "language"),
    [
        ("Profil Nachrichten Kalender Speichern", "de"),
        ("Tallenna Asetukset Haku Peruuta", "fi"),
        ("Simpan Pengaturan Beranda", "id"),
        ("Guardar Perfil Mensajes", "es"),
        ("Home Profile\x00 Calendar \ud800 Save", "en"),
        ("Shuffle", None),
    ],
)
def test_a_screens_few_words_give_its_language(words, language):
    assert detect_language(words) == language


def test_a_recording_keeps_each_state_in_a_folder_of_its_own():
    light = DeviceState(420, "en-US", Direction.LTR, 1.0, False)
    states = [light, replace(light, night_mode=True), replace(light, font_scale=1.3), replace(light, locale="de-DE")]
    recorder = Recorder(Path("shots"))
    for state in states:
        recorder.save(build_screen("", dump(text("Plants", TITLE)), None, state=state), "key")
    assert {capture.load().state for capture in find_captures(Path("shots"))} == set(states)


@pytest.mark.parametrize("field", ['"direction": "up"', '"font_scale": 0', '"night_mode": "yes"', '"locale": 7'])
def test_a_bad_field_of_a_recording_is_named(run, field):
    Path("screen.xml").write_bytes(dump(text("Plants", TITLE)))
    Path("recording.json").write_text(f'{{"format": 1, {field}}}')
    done = run("describe", "screen.xml", "--no-model")
    assert done.exit_code == 2
    assert field.partition(":")[0] in done.stderr


def test_the_state_comes_from_the_device(run, rig):
    standin = rig.plug()
    standin.locale, standin.font_scale, standin.night_mode = "fr-rCA", 1.15, True
    (shown,) = json.loads(run("describe", "--device", standin.serial, "--no-model", "--format", "json").stdout)[
        "screens"
    ]
    assert [shown[name] for name in ("dpi", "locale", "font_scale", "night_mode")] == [420, "fr-CA", 1.15, True]
