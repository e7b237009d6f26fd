import json
from pathlib import Path

import pytest

from a11y_assist import Auditor
from a11y_assist.inference.predictor import OnnxPredictor
from a11y_assist.pipeline import LOOK_AHEAD
from a11y_assist.sources import find_captures
from models.tasks.consistency import renamed_icons
from tests.icons import DARK, cell, guess, run, save_capture, screenshot
from tests.trees import button, dump, text

HERE, THERE = cell(0), cell(4, 3)
LABEL = "Sow seeds"


def capture(name, *others, box=HERE, glyph="plus", package="com.example.shop", theme=None, **attributes):
    control = button(box, **{"id": "sow", **attributes})
    options = {"theme": theme} if theme else {}
    save_capture(Path(f"shots/{name}.xml"), control, *others, icons={box: glyph}, package=package, **options)


def screens(command="describe", *options):
    return json.loads(run(command, "shots", "--format", "json", "--dpi", 420, *options).stdout)["screens"]


def borrowed():
    elements = (element for screen in screens() for element in screen["elements"])
    return [element["suggestion"] for element in elements if element["origin"] == "twin"]


@pytest.mark.parametrize(("lender", "borrower"), ["ab", "ba"])
def test_a_nameless_icon_borrows_its_twins_label_as_a_suggestion(lender, borrower):
    capture(lender, desc=LABEL)
    capture(borrower, box=THERE)
    shown = next(screen for screen in screens("audit") if Path(screen["source"]).stem == borrower)
    (element,), (finding,) = shown["elements"], [it for it in shown["findings"] if it["rule"] == "missing-label"]
    assert (element["label"], element["speech"]) == (None, f"{LABEL}, button, suggested")
    assert (finding["suggestion"], finding["origin"]) == (LABEL, "twin")


def test_a_twin_on_the_same_screen_lends_too():
    controls = button(HERE, id="sow", desc=LABEL), button(THERE, id="sow")
    save_capture(Path("shots/a.xml"), *controls, icons={HERE: "plus", THERE: "plus"})
    assert borrowed() == [LABEL]


@pytest.mark.parametrize(("confidence", "lent"), [(0.5, [LABEL]), (0.95, [])])
def test_without_ids_the_same_place_in_any_theme_beats_only_a_weak_guess(monkeypatch, confidence, lent):
    monkeypatch.setattr("a11y_assist.inference.predictor._suggest", lambda *_: guess("Add", confidence))
    capture("a", id="", desc=LABEL)
    capture("b", id="", theme=DARK)
    assert borrowed() == lent


@pytest.mark.parametrize(("label", "lent"), [("Sync plants", ["Sync plants"]), ("Synchronization", [])])
def test_a_twin_overrules_a_confident_guess_only_if_it_says_more(monkeypatch, label, lent):
    monkeypatch.setattr("a11y_assist.inference.predictor._suggest", lambda *_: guess("Sync"))
    capture("a", desc=label)
    capture("b")
    assert borrowed() == lent


@pytest.mark.parametrize(
    "difference", [{"glyph": "minus"}, {"package": "com.example.other"}, {"id": "zoom"}, {"checkable": True}], ids=str
)
def test_what_is_not_the_same_control_borrows_nothing(difference):
    capture("a", desc=LABEL)
    capture("b", **difference)
    assert borrowed() == []


@pytest.mark.parametrize("label", ["Add compost", "Basket, 3 items", "Add to Inbox", "ic_add_24dp", "image"])
def test_data_and_junk_are_not_lent(label):
    capture("a", text("Compost", (300, 400, 900, 526)), desc=label)
    capture("b")
    assert borrowed() == []


def test_twins_that_disagree_lend_nothing():
    for name, label in zip("abc", (LABEL, "Water plants", ""), strict=True):
        capture(name, desc=label)
    assert borrowed() == []


@pytest.mark.parametrize(("choice", "origin"), [('text = "Plant"', "team"), (f'rejected = "{LABEL}"', "model")])
def test_the_team_has_the_last_word(choice, origin):
    capture("a", desc=LABEL)
    capture("b")
    Path("a11y-assist.toml").write_text(f'format = 1\n[[label]]\nid = "sow"\n{choice}\n')
    assert screens()[1]["elements"][0]["origin"] == origin


def test_the_report_is_the_same_whatever_the_jobs_and_looks_only_so_far_ahead():
    last = LOOK_AHEAD + 2
    picture = {HERE: "plus"}
    screenshot(picture).crop((0, 0, 540, 600)).save("small.png")
    Path("shots").mkdir()
    for number in range(last + 1):
        control = button(HERE, id="sow", desc=LABEL if number == last else "")
        Path(f"shots/{number:02}.xml").write_bytes(dump(control, box=(0, 0, 540, 600)))
        Path(f"shots/{number:02}.png").write_bytes(Path("small.png").read_bytes())
    alone, shared = (screens("describe", "--jobs", jobs) for jobs in (1, 2))
    assert alone == shared
    assert [screen["elements"][0]["origin"] for screen in alone] == ["model"] * 2 + ["twin"] * LOOK_AHEAD + [None]


def test_an_auditor_remembers_earlier_screens():
    auditor, picture = Auditor(dpi=420), screenshot({HERE: "plus"})
    auditor.audit_dump(dump(button(HERE, id="sow", desc=LABEL)), picture)
    (screen,) = auditor.audit_dump(dump(button(HERE, id="sow")), picture).screens
    assert screen.elements[0].suggestion.text == LABEL


def test_watch_remembers_earlier_screens(monkeypatch):
    capture("a", desc=LABEL)
    capture("b")
    monkeypatch.setattr("a11y_assist.adb.demo.DEMO_FOLDER", Path("shots"))
    last = run("watch", "--device", "demo", "--format", "jsonl", "--duration", 30).stdout.splitlines()[-1]
    assert json.loads(last)["elements"][0]["suggestion"] == LABEL


@pytest.mark.parametrize(
    ("labels", "renamed"),
    [((LABEL, "Plant more"), True), (("Add", "Add seeds"), False), (("Open panel", "Close panel"), False)],
)
def test_the_consistency_task_finds_a_second_name_for_one_control(labels, renamed):
    for name, label in zip("ab", labels, strict=True):
        capture(name, desc=label)
    shown = (each.load() for each in find_captures(Path("shots")))
    assert list(renamed_icons(shown, OnnxPredictor())) == [labels] * renamed
