import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from a11y_assist.cli import app
from a11y_assist.rules import RULES

ROOT = Path(__file__).parents[2]
CASES = json.loads((ROOT / "tests/cases/expected.json").read_text(encoding="utf-8"))


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.mark.parametrize("name", CASES)
def test_cases_that_other_auditors_get_wrong(name):
    result = run("audit", ROOT / f"tests/cases/{name}.xml", "--dpi", 420, "--format", "json", "--no-model")
    (screen,) = json.loads(result.stdout)["screens"]
    for rule in ("missing-label", "small-target"):
        bounds = [finding["bounds"] for finding in screen["findings"] if finding["rule"] == rule]
        assert sorted(bounds) == sorted(CASES[name][rule.replace("-", "_")]), CASES[name]["why"]
    assert result.exit_code == 1


def test_every_rule_is_listed():
    assert [row.split()[0] for row in run("rules").stdout.splitlines()[: len(RULES)]] == list(RULES)


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_a_rule_is_explained_with_both_fixes(rule):
    shown = run("rules", rule.id).stdout
    assert all(part and part in shown for part in (rule.wcag_title, rule.details, rule.fix_views, rule.fix_compose))


def test_a_misspelt_rule_gets_the_right_spelling():
    result = run("rules", "small-targets")
    assert result.exit_code == 2
    assert "Did you mean small-target?" in result.stderr


def test_the_docs_page_is_current():
    page = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    assert page == run("rules", "--format", "markdown").stdout, "a11y-assist rules --format markdown > docs/rules.md"
