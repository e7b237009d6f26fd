"""Text that is drawn but is not in the dump, as `describe` and `audit` give it."""

import io
import json
from importlib.resources import files

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from a11y_assist.ocr.canvas import canvas_region
from a11y_assist.ocr.reader import in_reading_order
from a11y_assist.pipeline import Output, Pipeline, Settings
from a11y_assist.privacy.ocr_text import could_be_secret, shows_keys
from a11y_assist.screen import Box
from a11y_assist.sources import DEMO_FOLDER, build_screen, find_captures
from tests.ocr.pictures import GAME, MENU, drawn, picture, save
from tests.trees import DISPLAY, dump, hierarchy, node, text, window

PAGE = (0, 300, 1080, 2400)
TITLE = text("Help", (40, 150, 400, 260))
EMPTY_WEB = dump(TITLE, node("WebView", PAGE, desc="Web View"))
KEYBOARD = window(text("q", (0, 1600, 100, 1700)), box=(0, 1600, 1080, 2400), package="org.example.inputmethod")


def described(run, path, command="describe", *options):
    return json.loads(run(command, path, "--format", "json", *options).stdout)["screens"][0]


def test_a_game_is_narrated_in_order_and_marked_but_is_not_clean(run, tmp_path):
    path = save(tmp_path, GAME, *MENU)
    screen = described(run, path)
    assert drawn(screen) == ["Continue", "High scores", "Quit game"]
    assert not screen["inspectable"] and screen["blind"] == list(DISPLAY)
    for element, (left, top, words) in zip(screen["elements"], MENU, strict=True):
        assert (element["label"], element["speech_as_is"], element["origin"]) == (None, "", "pixels")
        assert element["speech"] == f"{words}, read from pixels"
        assert Box(*element["bounds"]).contains(Box(left + 20, top + 25, left + 150, top + 40))
    schema = json.loads(files("a11y_assist.outputs").joinpath("report.schema.json").read_text())
    jsonschema.validate({"schema": 1, "screens": [screen]}, schema)
    printed = run("describe", path).stdout
    assert "Not inspectable" in printed and "High scores, read from pixels" in printed
    assert run("audit", path, "--ocr").exit_code == 2


def test_a_paragraph_is_one_stop_and_the_trees_own_words_are_not_read_again(run, tmp_path):
    paragraph = ["Water the plant once a week, and let", "the soil dry out before you water it", "again in the spring."]
    lines = [(60, 500 + 66 * row, words) for row, words in enumerate(paragraph)]
    screen = described(run, save(tmp_path, EMPTY_WEB, (40, 170, "Help"), *lines, (60, 1100, "Contact us")))
    assert drawn(screen) == [" ".join(paragraph), "Contact us"]
    assert screen["elements"][0]["label"] == "Help"


def test_audit_reads_only_when_asked_and_always_says_that_it_is_blind(run, tmp_path):
    path = save(tmp_path, EMPTY_WEB, (40, 170, "Help"), *MENU)
    plain, read = described(run, path, "audit"), described(run, path, "audit", "--ocr", "--no-model")
    assert drawn(plain) == drawn(described(run, path, "describe", "--no-model")) == []
    assert drawn(read) == [words for *_, words in MENU] and plain["blind"] == list(PAGE)
    assert "unexposed-text" in {finding["rule"] for finding in read["findings"]}
    for name in ("text", "markdown", "html", "junit", "sarif"):
        assert "is not in the dump" in run("audit", path, "--format", name).stdout, name


@pytest.mark.parametrize(
    ("xml", "lines"),
    [
        (GAME, []),
        (dump(node("ImageView", (200, 600, 900, 1500))), MENU),
        (dump(TITLE, node("WebView", PAGE, text("Continue", (380, 700, 700, 760)))), MENU),
        (dump(node("View", DISPLAY), *(text(words, (x, y, x + 400, y + 70)) for x, y, words in MENU)), MENU),
        (dump(TITLE, node("SurfaceView", (0, 600, 1080, 1400))), MENU),
    ],
    ids=["no ink", "a logo", "a page with content", "a backdrop", "a small surface"],
)
def test_what_is_not_blind(xml, lines):
    assert canvas_region(build_screen("", xml, picture(*lines))) is None


def test_the_demo_needs_no_ocr():
    assert not any(canvas_region(capture.load()) for capture in find_captures(DEMO_FOLDER))


def test_other_windows_are_not_read(run, tmp_path):
    message = node("FrameLayout", (0, 200, 1080, 500), text("Dinner at eight", (60, 300, 900, 380)), clickable=True)
    xml = hierarchy(window(node("SurfaceView", DISPLAY)), window(message, package="com.android.systemui"))
    assert drawn(described(run, save(tmp_path, xml, (60, 300, "Dinner at eight"), *MENU))) == [w for *_, w in MENU]


def test_a_drawn_password_reaches_no_output_and_no_picture(run, tmp_path):
    form = [(100, 300, "Your garden awaits"), (100, 1300, "Password"), (100, 1400, "sunflower"), (100, 1700, "Sign in")]
    path = save(tmp_path, EMPTY_WEB, (40, 170, "Help"), *form)
    assert drawn(described(run, path)) == ["Your garden awaits", "Password", "Sign in"]
    audited = run("audit", path, "--ocr", "--no-model", "--format", "json")
    assert "Sign in" in audited.stdout and "sunflower" not in audited.output
    settings = Settings(outputs=Output.CANVAS_TEXT | Output.PICTURE)
    shown = Image.open(io.BytesIO(Pipeline(settings).run(find_captures(path)[0].load()).picture)).resize(DISPLAY[2:])
    assert shown.convert("L").crop((110, 1415, 320, 1455)).getextrema()[0] > 90


def test_nothing_is_read_or_pictured_while_a_keyboard_is_up(run, tmp_path):
    path = save(tmp_path, hierarchy(window(node("SurfaceView", DISPLAY)), KEYBOARD), (100, 700, "open sesame"))
    for command in (("describe",), ("audit", "--ocr")):
        result = run(*command, path, "--format", "json")
        assert "sesame" not in result.output and "A keyboard is up" in result.stdout
    shown = Pipeline(Settings(use_model=False, outputs=Output.PICTURE)).run(find_captures(path)[0].load()).picture
    assert Image.open(io.BytesIO(shown)).convert("L").getextrema()[0] > 90


def withheld(*lines, xml=GAME):
    words = [(Box(left, top, left + 300, top + 50), said) for left, top, said in lines]
    return [
        said for (_, said), no in zip(words, could_be_secret(words, build_screen("", xml, None)), strict=True) if no
    ]


@pytest.mark.parametrize("caption", ["Password", "PIN", "CVV", "Forgot password?", "Log in", "密码"])
@pytest.mark.parametrize("place", [(500, 1000), (100, 1080), (100, 850)], ids=["beside", "under", "above"])
@pytest.mark.parametrize("secret", ["welcome", "correct horse battery", "4821", "4 8 2 1", "Password1"])
def test_text_near_a_caption_is_withheld(caption, place, secret):
    assert withheld((100, 1000, caption), (*place, secret)) == [secret]


@pytest.mark.parametrize(
    "line", ["Password: sunflower", "Your PIN is 4821", "Passw0rd tulip", "hunter2", "tr0ub4dor", "p@ssphrase", "••••x"]
)
def test_a_line_can_give_itself_away(line):
    assert withheld((100, 1000, line)) == [line]


def test_a_caption_may_be_in_the_tree_and_a_lone_word_far_from_it_is_withheld_too():
    assert withheld((100, 2000, "tulip"), xml=dump(text("Enter PIN", (40, 150, 400, 200)))) == ["tulip"]


def test_a_games_words_and_numbers_are_kept():
    assert (
        withheld((0, 0, "Score 12450"), (0, 100, "Spinner"), (0, 200, "Level 3"), (0, 300, "Go!"), (0, 400, "75%"))
        == []
    )


def test_drawn_keys_count_as_a_keyboard_and_a_calendar_does_not():
    def rows(*texts):
        return [(Box(0, 0, 9, 9), words) for words in texts]

    assert shows_keys(rows("1 2 3", "4 5 6", "7 8 9", "0")) and shows_keys(rows("Q W E R T Y U I O P", "A S D F"))
    assert not shows_keys(rows("S M T W T F S", *map(str, range(1, 32))))


def test_rows_are_read_across_and_columns_down():
    title, picture_caption = Box(0, 0, 900, 50), Box(0, 100, 300, 290)
    first, second, footer = Box(400, 100, 900, 150), Box(400, 200, 900, 250), Box(0, 400, 900, 450)
    assert in_reading_order([footer, second, picture_caption, first, title]) == [4, 2, 3, 1, 0]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.builds(Box, *[st.integers(-20, 200)] * 4), max_size=20))
def test_every_box_is_read_once(boxes):
    assert sorted(in_reading_order(boxes)) == list(range(len(boxes)))
