"""The shipped weights, through the commands that users run."""

import json
import shutil
import subprocess
import sys

import onnxruntime
import pytest
from PIL import Image, ImageDraw, ImageFont

from a11y_assist.inference.candidates import PLACEHOLDERS
from a11y_assist.inference.model_folder import SHIPPED_MODEL
from a11y_assist.language.meanings import label_key
from a11y_assist.results import CONFIDENT, PLAUSIBLE
from a11y_assist.sources import DEMO_FOLDER
from tests.icons import DARK, LIGHT, demo_icon, icon
from tests.trees import DISPLAY, button, dump, node, text

BOX = (470, 1200, 596, 1326)
WIDE_BOX = (360, 1200, 720, 1326)


@pytest.fixture
def nameless(run, tmp_path):
    """Describes one screen, and gives its nameless stops."""

    def describe(*children, pictures=None, paper="white"):
        (tmp_path / "screen.xml").write_bytes(dump(*children))
        if pictures is not None:
            image = Image.new("RGB", DISPLAY[2:], paper)
            for box, picture in pictures.items():
                image.paste(picture, box[:2])
            image.save(tmp_path / "screen.png", compress_level=1)
        (screen,) = json.loads(run("describe", "screen.xml", "--format", "json").stdout)["screens"]
        return [element for element in screen["elements"] if element["label"] is None]

    return describe


@pytest.mark.parametrize(("theme", "disc"), [(LIGHT, False), (DARK, False), (LIGHT, True)])
@pytest.mark.parametrize(("glyph", "word"), [("play", "play"), ("pause", "pause"), ("plus", "add")])
def test_a_glyph_is_named_from_its_pixels_alone(nameless, glyph, word, theme, disc):
    (control,) = nameless(button(BOX), pictures={BOX: icon(glyph, theme=theme, disc=disc)}, paper=theme[0])
    assert (control["icon"], control["suggestion"]) == (word, word.capitalize())
    assert "suggested" in control["speech"]


def test_the_pixels_outweigh_a_misleading_id(nameless):
    (control,) = nameless(button(BOX, id="btn_play"), pictures={BOX: icon("pause")})
    assert control["suggestion"] in ("Pause", "Play or pause")


@pytest.mark.parametrize(
    ("glyph", "resource_id", "label"),
    [
        ("plus", "add_photo", "Add photo"),
        ("delete", "delete_alarm", "Delete alarm"),
    ],
)
def test_the_id_sharpens_a_label(nameless, glyph, resource_id, label):
    (with_id,), (without,) = (
        nameless(button(BOX, id=name), pictures={BOX: demo_icon(glyph)}) for name in (resource_id, "")
    )
    assert with_id["suggestion"] == label != without["suggestion"]


def test_a_sharper_label_that_is_less_likely_is_still_offered(nameless):
    (control,) = nameless(button(BOX, id="btn_add_account"), pictures={BOX: demo_icon("plus")})
    assert "Add account" in (control["suggestion"], *control["alternatives"])


RIGHT_MEANINGS = {
    **{
        name: {name}
        for name in ("back", "cart", "close", "edit", "home", "info", "play", "search", "settings", "share")
    },
    **{"bell": {"notifications"}, "delete": {"delete", "remove"}, "heart": {"favorite", "favorites", "like"}},
    **{"menu": {"menu", "navigation_drawer"}, "minus": {"decrease", "remove"}, "more": {"more_options"}},
    **{"next": {"next"}, "previous": {"previous"}, "person": {"account", "profile"}, "plus": {"add"}},
    **{"tick": {"apply", "done", "save"}},
}


@pytest.mark.parametrize(("theme", "size"), [(LIGHT, 63), (DARK, 48)])
def test_the_demos_icons_are_named_from_their_pixels_alone(nameless, theme, size):
    """A floor on the shipped weights. These icons are the project's own, and are not trained on."""
    wrong = {}
    for name, meanings in RIGHT_MEANINGS.items():
        box = (10, 100, 136, 226) if name in ("back", "menu", "close") else (944, 100, 1070, 226)
        title = text("Plants", (180, 130, 600, 200))
        (control,) = nameless(title, button(box), pictures={box: demo_icon(name, theme, size)}, paper=theme[0])
        if control["meaning"] not in meanings:
            wrong[name] = control["suggestion"]
    assert len(wrong) <= 2, wrong


def test_the_demo_gets_the_labels_that_the_readme_shows(run):
    shop = json.loads(run("describe", "--device", "demo", "--format", "json").stdout)["screens"][0]
    assert {"Search", "Basket", "Add to favorites"} <= {element["suggestion"] for element in shop["elements"]}


@pytest.mark.parametrize(
    "titles", [("Dark theme", "Sync over Wi-Fi"), ("夜间模式", "开启音效"), ("الوضع الليلي", "الصوت")]
)
def test_a_switch_takes_the_text_beside_it_in_any_language(nameless, titles):
    def row(title, top):
        switch = node("Switch", (880, top + 30, 1030, top + 140), clickable=True, checkable=True)
        return node("LinearLayout", (0, top, 1080, top + 170), text(title, (42, top + 55, 600, top + 115)), switch)

    controls = nameless(row(titles[0], 400), row(titles[1], 570))
    assert tuple(control["suggestion"] for control in controls) == titles


def drawn(words):
    picture = Image.new("RGB", (360, 126), "white")
    ImageDraw.Draw(picture).text((180, 63), words, "black", ImageFont.load_default(52), anchor="mm")
    return {WIDE_BOX: picture}


def test_a_suggestion_has_two_runners_up_that_mean_something_else(nameless):
    (control,) = nameless(button(BOX), pictures={BOX: demo_icon("delete")})
    assert len({label_key(label) for label in (control["suggestion"], *control["alternatives"])}) == 3
    assert "Remove" in control["alternatives"]


def test_a_suggestion_says_what_it_rests_on(nameless):
    switch = node("Switch", (880, 430, 1030, 540), clickable=True, checkable=True)
    row = node("LinearLayout", (0, 400, 1080, 570), text("Dark theme", (42, 455, 600, 515)), switch)
    screens = [
        nameless(button(BOX, id="action_search")),
        nameless(row),
        nameless(button(BOX), pictures={BOX: demo_icon("delete")}),
        nameless(button(BOX, id="btn_add_account"), pictures={BOX: demo_icon("plus")}),
    ]
    assert [control["basis"] for (control,) in screens] == [["id"], ["nearby text"], ["glyph"], ["glyph", "id"]]


@pytest.mark.parametrize("kind", ["View", "ImageView", "RecyclerView", "ViewPager", "WebView", "EditText", "SeekBar"])
def test_a_placeholder_is_never_suggested(nameless, kind):
    photo = Image.effect_mandelbrot((1080, 1200), (-2, -1, 1, 1), 50).convert("RGB")
    (pane,) = nameless(node(kind, (0, 300, 1080, 1500), clickable=True, focusable=True), pictures={(0, 300): photo})
    assert not {pane["suggestion"], *pane["alternatives"]} & set(PLACEHOLDERS)
    assert pane["confidence"] < CONFIDENT


def test_words_that_are_only_in_the_pixels_are_read(nameless):
    (control,) = nameless(button(WIDE_BOX), pictures=drawn("Top up"))
    assert control["suggestion"] == "Top up"


@pytest.mark.parametrize(("resource_id", "words"), [("pin_view", "4921"), ("", "hunter2")])
def test_a_drawn_password_never_becomes_a_label(nameless, resource_id, words):
    assert words not in str(nameless(button(WIDE_BOX, id=resource_id), pictures=drawn(words))).lower()


@pytest.mark.parametrize("resource_id", ["", "btn_search", "action_share"])
def test_a_blank_crop_is_never_given_as_a_label(nameless, resource_id):
    (control,) = nameless(button(BOX, id=resource_id), pictures={})
    assert control["suggestion"]
    assert control["confidence"] < PLAUSIBLE
    assert control["speech"].startswith("Unlabelled")


def test_a_whole_pane_gets_no_confident_label(nameless):
    photo = Image.effect_mandelbrot((1080, 1200), (-2, -1, 1, 1), 50).convert("RGB")
    (pane,) = nameless(node("RecyclerView", (0, 300, 1080, 1500), focusable=True), pictures={(0, 300): photo})
    assert pane["confidence"] < CONFIDENT


def test_without_a_screenshot_a_guess_comes_from_the_tree_and_is_hedged(nameless):
    (control,) = nameless(button((940, 90, 1066, 216), id="action_search"))
    assert control["suggestion"] == "Search"
    assert control["confidence"] < CONFIDENT


def test_every_one_of_five_hundred_children_gets_a_suggestion(nameless):
    controls = nameless(*(button((x, y, x + 50, y + 50)) for x in range(0, 1000, 50) for y in range(0, 1250, 50)))
    assert len(controls) == 500
    assert all(control["suggestion"] for control in controls)


def test_every_control_of_a_tree_a_hundred_deep_gets_a_suggestion(nameless):
    tree = text("Bottom", (0, 0, 50, 50))
    for level in range(100):
        tree = node("LinearLayout", DISPLAY, button((0, 20 * level, 126, 20 * level + 20)), tree)
    controls = nameless(tree)
    assert len(controls) == 100
    assert all(control["suggestion"] for control in controls)


def test_running_the_model_imports_neither_torch_nor_ocr():
    code = "import sys, a11y_assist; a11y_assist.Auditor().audit_files(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, DEMO_FOLDER], text=True).split()
    assert "onnxruntime" in modules
    assert not {"torch", "transformers", "rapidocr"} & set(modules)


def command(*arguments):
    line = [sys.executable, "-m", "a11y_assist", "describe", "--device", "demo", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True)


@pytest.mark.skipif("CUDAExecutionProvider" in onnxruntime.get_available_providers(), reason="this is the GPU build")
def test_cuda_without_the_gpu_build_says_what_to_install():
    done = command("--provider", "cuda")
    assert done.returncode == 2
    assert "onnxruntime-gpu" in done.stderr
    assert len(done.stderr.splitlines()) == 1


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("model.json", "[", "no readable model.json"),
        ("model.json", '{"format": 99}', "Upgrade"),
        ("model.onnx", "?", "no ONNX model"),
        ("tokenizer.json", "{}", "no readable tokenizer.json"),
        ("heads/ranker.onnx", "", "ranker.onnx is missing or no ONNX model"),
    ],
)
def test_a_damaged_model_gets_one_line(tmp_path, file, content, message):
    shutil.copytree(SHIPPED_MODEL, tmp_path / "model")
    (tmp_path / "model" / file).write_text(content)
    done = command("--model", tmp_path / "model")
    assert done.returncode == 2
    assert message in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_the_shipped_model_is_under_60_mb():
    assert sum(file.stat().st_size for file in SHIPPED_MODEL.rglob("*")) < 60e6
