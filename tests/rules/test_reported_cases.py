"""Situations from public bug reports. expected.json says why each answer is right."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from a11y_assist.cli import app

FOLDER = Path(__file__).parents[1] / "cases/reported"
CASES = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


def places(by_rule):
    return {(rule, tuple(box)) for rule, boxes in by_rule.items() for box in boxes}


@pytest.mark.parametrize("name", CASES)
def test_a_reported_case(name):
    case = CASES[name]
    result = CliRunner().invoke(app, ["audit", str(FOLDER / f"{name}.xml"), "--dpi", "420", "--format", "json"])
    (screen,) = json.loads(result.stdout)["screens"]
    found = {(finding["rule"], tuple(finding["bounds"])) for finding in screen["findings"]}
    assert places(case["findings"]) <= found, case["why"]
    assert not places(case.get("no_findings", {})) & found, case["why"]
    speech = {tuple(stop["bounds"]): stop["speech"] for stop in screen["elements"]}
    for expected in case.get("speech", ()):
        assert expected["contains"] in speech[tuple(expected["bounds"])]
