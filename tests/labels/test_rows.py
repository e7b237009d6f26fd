"""Rows that repeat one nameless control are told apart by their own text."""

import json
from pathlib import Path

import pytest

from tests.icons import cell, guess, run, save_capture, stand_in_for_model
from tests.trees import button, node, text


def save_rows(titles, flat=False):
    parts = [
        (text(title, (20, cell(5, row)[1], 600, cell(5, row)[3])), button(cell(5, row), id="bin"))
        for row, title in enumerate(titles)
    ]
    rows = [node("ViewGroup", (0, cell(5, row)[1], 1080, cell(5, row)[3]), *each) for row, each in enumerate(parts)]
    save_capture(Path("a.xml"), *([part for each in parts for part in each] if flat else rows))


@pytest.mark.parametrize("flat", [False, True])
def test_speech_findings_and_reports_name_the_row(monkeypatch, flat):
    stand_in_for_model(monkeypatch, {"bin": guess("Delete")})
    save_rows(["Rent", "Seeds"], flat)
    (screen,) = json.loads(run("audit", "a.xml", "--dpi=420", "--format", "json").stdout)["screens"]
    spoken = [it["speech"] for it in screen["elements"] if not it["label"]]
    assert spoken == ["Delete, button, suggested, for Rent", "Delete, button, suggested, for Seeds"]
    assert [(it["suggestion"], it["row_text"]) for it in screen["findings"]] == [
        ("Delete", "Rent"),
        ("Delete", "Seeds"),
    ]
    for name in ("text", "markdown", "junit", "sarif"):
        assert "Seeds" in run("audit", "a.xml", "--format", name).stdout


@pytest.mark.parametrize("titles", [["Rent"], ["Rent", "Rent"]])
def test_text_that_tells_nothing_apart_is_left_out(titles):
    save_rows(titles)
    (screen,) = json.loads(run("describe", "a.xml", "--no-model", "--format", "json").stdout)["screens"]
    assert {it["row_text"] for it in screen["elements"]} == {None}


@pytest.mark.parametrize(("answer", "saved"), [("a", "Delete"), ("2", "Remove"), ("3", "Discard")])
def test_review_offers_the_runners_up(monkeypatch, answer, saved):
    stand_in_for_model(monkeypatch, {"bin": guess("Delete", alternatives=("Remove", "Discard"), basis=("glyph", "id"))})
    save_rows(["Rent"])
    shown = run("review", "a.xml", answers=f"{answer}\n").stdout
    assert '2: "Remove"' in shown
    assert "It rests on the glyph and the id." in shown
    assert f'text = "{saved}"' in Path("a11y-assist.toml").read_text()
