from dataclasses import fields, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from a11y_assist.errors import BadInput
from a11y_assist.pipeline import Pipeline, Settings
from a11y_assist.privacy.masks import app_only
from a11y_assist.screen import Element
from a11y_assist.sources import DEMO_FOLDER, build_screen, find_captures
from a11y_assist.sources.dump import write_dump
from a11y_assist.sources.recording import Recorder
from a11y_assist.watch import spool
from tests.trees import DISPLAY, DPI, PACKAGE, button, hierarchy, node, text, window

PRIVATE = (255, 0, 255)
HEADS_UP, KEYBOARD, STATUS_BAR = (0, 120, 1080, 400), (0, 1600, 1080, 2400), (0, 0, 1080, 63)
RULES_ONLY = Pipeline(Settings(use_model=False))


def photographed(*windows, private=(), dpi=DPI):
    image = Image.new("RGB", DISPLAY[2:], "white")
    for box in private:
        image.paste(PRIVATE, box)
    return build_screen("test", hierarchy(*windows), image, dpi=dpi)


def shows_private(image):
    return PRIVATE in (colour for _, colour in image.getcolors())


def crowded():
    app = window(button((40, 200, 100, 260)), button((40, 800, 100, 860)), button((40, 1800, 100, 1860)))
    notification = node("FrameLayout", HEADS_UP, text("Your code is 4821", (200, 150, 900, 300)), clickable=True)
    return photographed(
        app,
        window(text("Mail notification", (0, 0, 60, 63)), box=STATUS_BAR, package="com.android.systemui"),
        window(notification, box=(0, 0, 1080, 2399), package="com.android.systemui"),
        window(text("predicted word", (0, 1600, 300, 1700)), box=KEYBOARD, package="org.example.inputmethod"),
        window(text("Chat head", (900, 1000, 1000, 1100)), box=(880, 980, 1080, 1180), package="org.example.chat"),
        private=[HEADS_UP, KEYBOARD, STATUS_BAR, (880, 980, 1080, 1180)],
    )


def test_other_windows_are_cut_from_tree_and_pixels(tmp_path):
    Recorder(tmp_path).save(app_only(crowded()), "a1")
    saved = (tmp_path / PACKAGE / "0001-a1.xml").read_text()
    assert not any(words in saved for words in ("4821", "Mail", "predicted", "Chat", "org.example"))
    picture = Image.open(tmp_path / PACKAGE / "0001-a1.png")
    assert not shows_private(picture)
    assert picture.getpixel((540, 830)) == (255, 255, 255)


def test_the_rules_still_know_what_is_covered():
    cut = RULES_ONLY.run(app_only(crowded()))
    assert {it.bounds.top for it in cut.findings if it.rule != "not-inspectable"} == {800}


def test_cutting_twice_changes_nothing():
    once = app_only(crowded())
    twice = app_only(once)
    assert (write_dump(once), once.image.tobytes()) == (write_dump(twice), twice.image.tobytes())


@pytest.mark.parametrize(
    ("windows", "private"),
    [
        ([window(text("Note", (40, 100, 900, 200)))], STATUS_BAR),
        ([window(node("EditText", (40, 100, 900, 200), clickable=True, focused=True))], KEYBOARD),
        ([window(text("Allow?", (140, 1000, 900, 1100)), box=(100, 950, 980, 1400))], (0, 0, 1080, 950)),
        ([window(text("3 messages", (40, 900, 900, 1000)), package="com.android.systemui")], DISPLAY),
    ],
    ids=["unlisted status bar", "unlisted keyboard", "behind a dialog", "lock screen"],
)
def test_pixels_that_are_not_the_apps_are_painted_over(windows, private):
    screen = photographed(*windows, private=[private])
    assert not shows_private(app_only(screen).image)
    assert shows_private(screen.image)


def test_a_recording_gives_the_live_results(tmp_path):
    live = [app_only(screen) for screen in (*(capture.load() for capture in find_captures(DEMO_FOLDER)), crowded())]
    for number, screen in enumerate(live):
        Recorder(tmp_path / str(number)).save(screen, "a1")
    for screen, capture in zip(live, find_captures(tmp_path), strict=True):
        assert replace(RULES_ONLY.run(capture.load()), source=screen.source) == RULES_ONLY.run(screen)


def test_a_shown_password_is_not_saved():
    field = node("EditText", (40, 600, 900, 730), id="password", text="hunter2")
    assert b"hunter2" not in write_dump(photographed(window(field)))


def test_a_second_run_adds_to_the_first_and_densities_stay_apart(tmp_path):
    screens = {dpi: photographed(window(button((0, 500, 99, 599))), dpi=dpi) for dpi in (420, 280)}
    for key, dpi in (("a1", 420), ("a1", 420), ("b2", 420), ("c3", 280)):
        Recorder(tmp_path).save(screens[dpi], key)
    found = {(capture.dump.path.name, capture.load().dpi) for capture in find_captures(tmp_path)}
    assert found == {("0001-a1.xml", 420), ("0002-b2.xml", 420), ("0001-c3.xml", 280)}


def test_a_package_name_cannot_leave_the_folder(tmp_path):
    Recorder(tmp_path / "shots").save(photographed(window(package="../../up")), "a1")
    assert [path.name for path in tmp_path.iterdir()] == ["shots"] and find_captures(tmp_path / "shots")


def test_a_newer_recording_is_not_added_to(tmp_path):
    (tmp_path / PACKAGE).mkdir()
    (tmp_path / PACKAGE / "recording.json").write_text('{"format": 2, "dpi": 420}')
    with pytest.raises(BadInput, match="Upgrade"):
        Recorder(tmp_path).save(photographed(window()), "a1")


def test_a_long_report_keeps_only_screens_with_a_new_problem(tmp_path, monkeypatch):
    monkeypatch.setattr(spool, "MOST_SCREENS", 2)
    kept = spool.ReportSpool([tmp_path / "report.txt"], all_apps=False)
    for number, name in enumerate(("share", "share", "share", "delete")):
        screen = photographed(window(button((40, 800, 200, 960), id=name)))
        kept.add(screen, RULES_ONLY.run(screen), key=str(number))
    assert "3 screens" in (told := kept.write()) and "only those with a new problem" in told
    assert "#delete" in (tmp_path / "report.txt").read_text()


WORDS = st.sampled_from(["", " ", "Pay", "PIN", "•••", "50.0", 'a<b>&"\n\t', "设置"])
FLAGS = ["clickable", "focusable", "checked", "enabled", "password", "visible_to_user", "heading", "a11y_important"]
ATTRIBUTES = st.fixed_dictionaries(
    {},
    optional=dict.fromkeys(("text", "desc", "hint", "error", "pane_title", "tooltip_text"), WORDS)
    | dict.fromkeys(FLAGS, st.booleans())
    | {"input_type": st.sampled_from([1, 129]), "drawing_order": st.integers(0, 3)},
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from(["EditText", "SeekBar", "TextView", ""]), ATTRIBUTES, st.sampled_from(["node", "appium"]))
def test_a_written_dump_reads_back_the_same(kind, attributes, tag):
    child = node(kind, (40, 600, 900, 730), **attributes)
    child.tag = tag
    screen = build_screen("test", hierarchy(window(child)), None)
    again = build_screen("test", write_dump(screen), None)
    # `shows_secret` tells what to paint over, which has been done by the time that a screen is recorded.
    names = [field.name for field in fields(Element) if field.name not in ("parent", "children", "shows_secret")]
    for before, after in zip(screen.elements, again.elements, strict=True):
        assert {name: getattr(after, name) for name in names} == {name: getattr(before, name) for name in names}
