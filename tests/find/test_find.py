import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from a11y_assist import AssistError, Model
from a11y_assist.sources import DEMO_FOLDER, find_captures
from device import load_slides
from device.rig import HAS_ADB, Rig
from tests.icons import save_capture
from tests.model_folders import model_without_heads
from tests.trees import button, dump, hierarchy, node, text, window

SHOP, PRODUCT, GUIDE, BUDGET, SETTINGS, SIGN_IN = sorted(DEMO_FOLDER.glob("*.xml"))


@pytest.fixture(scope="module")
def model():
    return Model()


def boxes(capture, id_name):
    return [stop.box for stop in find_captures(capture)[0].load().stops if stop.element.id_name == id_name]


def saved(folder, xml):
    (folder / "screen.xml").write_bytes(xml)
    return folder / "screen.xml"


@pytest.mark.parametrize(
    ("phrase", "capture", "id_name", "number"),
    [
        ("the share button", PRODUCT, "action_share", 0),
        ("the magnifying glass", SHOP, "action_search", 0),
        ("the bin next to Rent", BUDGET, "remove", 0),
        ("delete the watering can", BUDGET, "remove", 3),
        ("the second bin", BUDGET, "remove", 1),
        ("the last heart", SHOP, "favourite", 3),
        ("the heart on the Boston fern", SHOP, "favourite", 2),
        ("the switch next to Frost warnings", SETTINGS, "toggle", 1),
        ("dark theme", SETTINGS, "toggle", 3),
    ],
)
def test_a_phrase_picks_its_control(model, phrase, capture, id_name, number):
    assert model.find(phrase, capture)[0].bounds == boxes(capture, id_name)[number]


def test_of_a_heading_and_a_button_with_the_same_words_the_button_is_meant(model):
    best = model.find("sign in", SIGN_IN)[0]
    assert (best.role, best.refusal) == ("Button", None)


@pytest.mark.parametrize(
    "phrase", ["the bin", "the bin next to Zebra", "delete zebra", "not the first bin", "the printer", "the ninth bin"]
)
def test_nothing_is_tapped_on_a_doubt(model, phrase):
    assert not any(match.tap_point for match in model.find(phrase, BUDGET))


def test_the_only_bin_is_not_the_bin_of_another_row(model, tmp_path):
    row = text("Compost", (40, 400, 800, 526)), button((900, 400, 1026, 526), desc="Delete")
    capture = saved(tmp_path, dump(*row))
    assert model.find("delete next to Compost", capture)[0].tap_point == (963, 463)
    assert not any(match.tap_point for match in model.find("delete next to Rent", capture))
    capture = saved(tmp_path, dump(*row, text("Rent", (40, 540, 800, 666))))
    assert not any(match.tap_point for match in model.find("delete next to Rent", capture))


def test_the_only_switch_is_not_tapped_for_another_setting(model, tmp_path):
    row = text("Dark theme", (40, 400, 800, 526)), node("Switch", (900, 400, 1026, 526), clickable=True, checkable=True)
    capture = saved(tmp_path, dump(*row))
    assert model.find("the dark theme switch", capture)[0].tap_point == (963, 463)
    assert not any(match.tap_point for match in model.find("the bluetooth switch", capture))


PAY = node("Button", (100, 1800, 980, 1926), text="Pay now", clickable=True)


@pytest.mark.parametrize(
    ("xml", "reason"),
    [
        (
            hierarchy(
                window(PAY), window(text("Copy", (200, 1000, 800, 1100), clickable=True), box=(100, 900, 980, 1300))
            ),
            "covered",
        ),
        (dump(node("Button", (100, 1800, 980, 1926), text="Pay now", clickable=True, enabled=False)), "disabled"),
        (dump(text("Pay now", (100, 1800, 980, 1926))), "takes no taps"),
        (dump(PAY, button((90, 1790, 990, 1936), desc="Advert")), "covered"),
    ],
)
def test_a_control_that_a_tap_would_not_reach_is_found_but_not_tapped(model, tmp_path, xml, reason):
    best = model.find("pay now", saved(tmp_path, xml))[0]
    assert (best.label, best.tap_point) == ("Pay now", None)
    assert reason in best.refusal


def test_a_row_is_tapped_clear_of_the_button_in_its_middle(model, tmp_path):
    inner = 400, 400, 680, 600
    row = node("ViewGroup", (0, 400, 1080, 600), text("Compost", (9, 440, 300, 560)), button(inner), clickable=True)
    x, y = model.find("the Compost row", saved(tmp_path, dump(row)))[0].tap_point
    assert 400 <= y < 600 and 0 <= x < 1080 and not inner[0] <= x < inner[2]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.text(max_size=30) | st.sampled_from(["搜索", "next to", "of of of", "1st +"]))
def test_any_phrase_gets_chances_or_a_clear_refusal(model, phrase):
    try:
        scores = [match.score for match in model.find(phrase, Path(__file__).parents[1] / "cases/edittext-hint.xml")]
    except AssistError as error:
        assert "has no words" in str(error)
    else:
        assert scores == sorted(scores, reverse=True) and 0 <= sum(scores) <= 1.001


def test_json_gives_the_best_match_of_a_folder_first(run):
    result = run("find", "the bin next to Rent", DEMO_FOLDER, "--format", "json")
    found = json.loads(result.stdout)
    best = found["matches"][0]
    assert (result.exit_code, found["schema"], found["tapped"]) == (0, 1, False)
    assert (best["source"], best["bounds"], best["label"]) == (str(BUDGET), list(boxes(BUDGET, "remove")[0]), None)


def test_text_marks_a_guessed_name_as_suggested(run):
    first = run("find", "the share button", PRODUCT).stdout.splitlines()[0]
    assert "#action_share" in first and "(suggested)" in first


@pytest.mark.parametrize("phrase", ["xyzzy plugh", "the"])
def test_a_phrase_that_matches_nothing_says_so(run, phrase):
    result = run("find", phrase, SHOP, "--format", "json")
    assert (result.exit_code, json.loads(result.stdout)["matches"]) == (0, [])
    assert "Nothing matches" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["", SHOP], "no words"),
        (["  ...", "--tap"], "no words"),
        (["bin " * 41, SHOP], "more than 40 words"),
        (["search", SHOP, "--tap"], "cannot be tapped"),
        (["search", "--device", "demo", "--tap"], "cannot be tapped"),
        (["search", "missing.xml"], "missing.xml"),
    ],
)
def test_a_bad_call_gets_one_line(run, arguments, cause):
    result = run("find", *arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


def test_an_unreadable_capture_does_not_lose_the_others(run, tmp_path):
    save_capture(tmp_path / "shots/good.xml", PAY)
    save_capture(tmp_path / "shots/empty.xml")
    (tmp_path / "shots/bad.xml").write_text("<hierarchy><node")
    result = run("find", "pay now", "shots")
    assert result.exit_code == 2 and "Pay now" in result.stdout and "bad.xml" in result.stderr


def test_a_model_without_the_head_says_how_to_get_one(run, tmp_path):
    model_without_heads(tmp_path / "model")
    result = run("find", "search", SHOP, "--model", "model")
    assert result.exit_code == 2 and "python -m models heads" in result.stderr


@pytest.mark.skipif(not HAS_ADB, reason="needs adb")
def test_tap_reaches_the_device_once_and_only_when_sure(run):
    with Rig() as rig:
        standin = rig.plug(load_slides()[3:4])
        for phrase, said in (("the bin", "unclear"), ("xyzzy", "nothing matches")):
            refused = run("find", phrase, "--tap", "--device", standin.serial)
            assert (refused.exit_code, standin.taps) == (2, [])
            assert said in refused.stderr
        result = run("find", "the bin next to Rent", "--tap", "--device", standin.serial, "--format", "json")
        assert (result.exit_code, json.loads(result.stdout)["tapped"]) == (0, True)
        assert standin.taps == [boxes(BUDGET, "remove")[0].centre]


def test_embeddings_put_an_icon_nearest_its_like_on_another_screen(model):
    product, guide = (next(model.embed(capture)) for capture in (PRODUCT, GUIDE))
    share = next(stop for stop in guide.elements if stop.label == "Share")
    pictures = [stop for stop in product.elements if stop.glyph is not None]
    assert max(pictures, key=lambda stop: stop.glyph @ share.glyph).resource_id.endswith("action_share")
    assert np.allclose([np.linalg.norm(each.vector) for each in (product, *product.elements)], 1, atol=1e-4)


def test_a_screen_is_nearest_to_itself_without_its_picture(model, tmp_path):
    (bare,) = model.embed(saved(tmp_path, SETTINGS.read_bytes()))
    assert all(stop.glyph is None for stop in bare.elements)
    assert max(model.embed(DEMO_FOLDER), key=lambda screen: screen.vector @ bare.vector).source == str(SETTINGS)


@pytest.mark.parametrize("phrase", ["the magnifier", "look up plants"])
def test_a_teams_label_is_shown_and_can_be_searched_for(run, phrase):
    Path("a11y-assist.toml").write_text('[[label]]\nid = "action_search"\ntext = "Look up plants"\n')
    best = json.loads(run("find", phrase, "--device", "demo", "--format", "json").stdout)["matches"][0]
    assert (best["suggestion"], best["origin"]) == ("Look up plants", "team")
    assert Model().find(phrase, DEMO_FOLDER)[0].suggestion.text == "Look up plants"


def test_a_match_has_the_borrowed_label_that_describe_gives(run):
    matches = json.loads(run("find", "share", "--device", "demo", "--format", "json").stdout)["matches"]
    assert "twin" in {match["origin"] for match in matches}
