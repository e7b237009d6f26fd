"""The sync check and the rules from the model, with the shipped heads, on altered screens of the demo app."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from PIL import Image, ImageDraw

from a11y_assist.inference import sync
from a11y_assist.inference.encoder import Encoder
from a11y_assist.inference.sync import gather_evidence
from a11y_assist.onnx_session import Network
from a11y_assist.rules import RULES
from a11y_assist.screen.screen import OUT_OF_SYNC
from a11y_assist.sources import DEMO_FOLDER
from device import Slide
from device.rig import HAS_ADB, Rig
from device.watcher import Watcher
from tests import trees
from tests.model_folders import model_without_heads
from tests.trees import text

SCREENS = sorted(path.stem for path in DEMO_FOLDER.glob("*.xml"))
MODEL_RULES = ["missing-role"]


@pytest.fixture
def audit(run):
    """One screen's JSON, with the model's rules on."""
    Path("a11y-assist.toml").write_text("[rules]\n" + "".join(f'{rule} = "warning"\n' for rule in MODEL_RULES))
    return lambda *arguments: json.loads(run("audit", *arguments, "--format", "json").stdout)["screens"][0]


def capture(name, changes=None, picture=None):
    """A demo screen. `changes` gives new attributes for the nodes with each id."""
    tree = etree.parse(DEMO_FOLDER / f"{name}.xml")
    for element in tree.iter("node"):
        element.attrib.update((changes or {}).get(element.get("resource-id", "").rpartition("/")[2], {}))
    tree.write("screen.xml")
    shutil.copy(DEMO_FOLDER / f"{picture or name}.png", "screen.png")
    return "screen.xml"


def found(screen, rule):
    return [finding for finding in screen["findings"] if finding["rule"] == rule]


def reasons(screen, rule):
    return [skip["reason"] for skip in screen["skipped"] if skip["rule"] == rule]


@pytest.mark.parametrize("name", SCREENS)
def test_a_screen_keeps_its_own_screenshot_and_has_no_false_role(audit, name):
    screen = audit(capture(name))
    assert (screen["notes"], found(screen, "missing-role")) == ([], [])


@pytest.mark.parametrize(("name", "picture"), list(zip(SCREENS, [*SCREENS[1:], SCREENS[0]], strict=True)))
def test_the_next_screens_picture_is_refused(audit, name, picture):
    screen = audit(capture(name, picture=picture))
    for rule in (rule.id for rule in RULES.values() if rule.needs_screenshot):
        assert (found(screen, rule), reasons(screen, rule)) == ([], [OUT_OF_SYNC])
    assert found(screen, "missing-label")
    assert OUT_OF_SYNC in screen["notes"][0].lower()


@pytest.mark.parametrize(("drawn", "kept"), [("Water every week", True), ("Sign in to continue", False)])
def test_the_words_decide_where_the_head_is_in_doubt(monkeypatch, drawn, kept):
    monkeypatch.setattr(sync, "_shipped_head", lambda: lambda _: {"mismatch": np.float32(-1)})
    picture = Image.new("RGB", trees.DISPLAY[2:], "white")
    ImageDraw.Draw(picture).text((60, 640), drawn, "black", font_size=42)
    assert sync.in_sync(trees.screen(text("Water every week", (40, 600, 600, 740)), image=picture)) is kept


@pytest.mark.parametrize("name", SCREENS[::2])
@pytest.mark.parametrize("fade", [0.8, 0.9])
def test_a_faint_screen_keeps_its_screenshot_and_fails_on_contrast(audit, name, fade):
    path = capture(name)
    Image.open("screen.png").convert("RGB").point(lambda level: level + (255 - level) * fade).save("screen.png")
    screen = audit(path)
    assert screen["notes"] == []
    assert found(screen, "text-contrast")


@pytest.mark.parametrize(("picture", "shown"), [("04-budget", True), ("06-sign-in", False)])
def test_a_picture_whose_password_no_mask_covers_stays_out_of_the_report(run, picture, shown):
    report = run("audit", capture("04-budget", picture=picture), "--format", "html").stdout
    assert ("data:image/jpeg" in report) is shown


@pytest.mark.skipif(not HAS_ADB, reason="needs adb")
def test_watch_captures_again_and_records_no_stale_picture(tmp_path):
    stale = Slide((DEMO_FOLDER / "04-budget.xml").read_bytes(), (DEMO_FOLDER / "06-sign-in.png").read_bytes())
    with Rig() as rig:
        standin = rig.plug([stale])
        with Watcher("--device", standin.serial, "--format", "jsonl", "--record", tmp_path) as watcher:
            watcher.out.until("another screen")
            assert watcher.stop() == 0
        assert standin.calls["screenshot"] == 2
    assert [path.suffix for path in tmp_path.glob("*/0*")] == [".xml"]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.tuples(st.integers(1, 900), st.integers(1, 900)),
    st.lists(st.tuples(st.text("aW. 字", max_size=9), st.tuples(*[st.integers(-50, 950)] * 4)), max_size=40),
)
def test_any_boxes_on_any_picture_give_finite_evidence(size, texts):
    noise = Image.fromarray(np.random.default_rng(0).integers(256, size=size[::-1], dtype=np.uint8))
    shown = trees.screen(*(text(*each) for each in texts), image=noise, box=(0, 0, *size))
    assert all(np.isfinite(part).all() for part in gather_evidence(shown) or ())


@pytest.mark.parametrize(
    ("name", "control", "role"), [("04-budget", "fab", "button"), ("05-settings", "toggle", "switch")]
)
def test_a_plain_view_is_told_its_role(audit, name, control, role):
    plain = {"class": "android.view.View", "checkable": "false", "checked": "false"}
    findings = found(audit(capture(name, {control: plain})), "missing-role")
    assert {(each["resource_id"].rpartition("/")[2], each["evidence"]["role"]) for each in findings} == {
        (control, role)
    }


def test_a_rule_says_why_the_model_could_not_answer(audit):
    model_without_heads(Path("bare"))
    path = capture("04-budget", {"fab": {"class": "android.view.View"}})
    without, bare = audit(path, "--no-model"), audit(path, "--model", "bare")
    for rule in MODEL_RULES:
        assert reasons(without, rule) == ["the model was not run"]
        assert "python -m models heads" in reasons(bare, rule)[0]


def test_the_rules_share_one_encoder_pass_and_describe_runs_none_of_their_heads(run, audit, monkeypatch):
    passes, heads, call, head = [], [], Network.__call__, Encoder.head
    monkeypatch.setattr(
        Network, "__call__", lambda self, arrays: passes.append("crops" in arrays) or call(self, arrays)
    )
    monkeypatch.setattr(Encoder, "head", lambda self, name: heads.append(name) or head(self, name))
    path, ours = capture("04-budget"), {"sync", "element-class"}
    run("describe", path)
    assert not ours.intersection(heads)
    passes.clear()
    audit(capture("04-budget", {"fab": {"class": "android.view.View"}}))
    assert (sum(passes), ours.intersection(heads)) == (1, ours)
