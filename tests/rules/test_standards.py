"""Touch targets under each standard, chosen by option, by configuration and in the API."""

import json
from pathlib import Path

import pytest

from a11y_assist import AssistError, Auditor
from tests.trees import button, dump, node

# At 160 dpi, a pixel is a dp.
AA = ("--standard", "wcag22-aa")
MIDDLING = button((100, 100, 130, 130), id="share", desc="Share")
TINY = button((300, 100, 320, 160), id="close", desc="Close")
BESIDE_TINY = button((320, 100, 420, 160), id="open", desc="Open")


@pytest.fixture
def audit(run):
    def audit(*options, controls=(MIDDLING, TINY, BESIDE_TINY)):
        Path("a.xml").write_bytes(dump(*controls))
        return run("audit", "a.xml", "--dpi=160", "--no-model", *options)

    return audit


def small(result):
    findings = json.loads(result.stdout)["screens"][0]["findings"]
    return [finding["label"] for finding in findings if finding["rule"] == "small-target"]


def test_the_option_overrides_the_configuration_which_overrides_android(audit):
    assert small(audit("--format=json")) == ["Share", "Close"]
    assert small(audit("--format=json", *AA)) == ["Close"]
    Path("a11y-assist.toml").write_text('standard = "wcag22-aa"\n')
    assert small(audit("--format=json")) == ["Close"]
    assert small(audit("--format=json", "--standard=android")) == ["Share", "Close"]


@pytest.mark.parametrize(
    ("other", "severity"),
    [
        (button((120, 100, 220, 200)), "error"),  # it touches
        (button((122, 100, 222, 200)), "info"),  # clear of the circle
        (button((122, 100, 142, 120)), "error"),  # small too, and the circles meet
        (button((124, 100, 144, 120)), "info"),
        (node("ListView", (0, 0, 900, 900), clickable=True), "info"),
    ],
)
def test_spacing_excuses_a_target_under_24_dp(other, severity):
    auditor = Auditor(standard="wcag22-aa", model=False, dpi=160)
    findings = auditor.audit_dump(dump(other, button((100, 100, 120, 120), desc="Close"))).findings
    assert [it.severity for it in findings if it.rule == "small-target" and it.label == "Close"] == [severity]


def test_an_unknown_density_matters_only_where_the_standard_could_fail():
    xml = dump(button((100, 100, 220, 220), desc="Share"))  # 36 to 67 dp
    assert not Auditor(model=False).audit_dump(xml).passed
    assert Auditor(model=False, standard="wcag22-aa").audit_dump(xml).passed


@pytest.mark.parametrize("name", ["text", "markdown", "html", "junit", "sarif"])
def test_reports_cite_the_standard_that_was_used(audit, name):
    written = audit("--format", name, *AA).stdout
    assert "2.5.8" in written and "at least 24 dp wide" in written
    assert "2.5.5" not in written and "under 48" not in written


def test_a_baseline_made_for_android_holds_under_wcag(audit):
    audit("--baseline=known.json", "--update-baseline")
    assert audit("--baseline=known.json", *AA).exit_code == 0
    thinner = button((310, 100, 320, 160), id="close", desc="Close")
    assert audit("--baseline=known.json", *AA, controls=(MIDDLING, thinner, BESIDE_TINY)).exit_code == 1


def test_a_baseline_made_for_wcag_hides_only_what_wcag_found(audit):
    audit("--baseline=known.json", "--update-baseline", *AA)
    assert small(audit("--baseline=known.json", "--format=json")) == ["Share"]


def test_a_wrong_standard_is_named():
    with pytest.raises(AssistError, match='Did you mean "wcag22-aa"'):
        Auditor(standard="wcag22", model=False)
    Path("a11y-assist.toml").write_text('[rules]\nstandard = "wcag22-aa"\n')
    with pytest.raises(AssistError, match="top of the file"):
        Auditor(model=False)
