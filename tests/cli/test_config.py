from pathlib import Path

import pytest

from a11y_assist.config import CONFIG_FILE, Config, load_config
from a11y_assist.errors import BadInput
from a11y_assist.pipeline import Pipeline, Settings
from a11y_assist.results import Origin
from tests.icons import cell
from tests.trees import button, screen

SCREEN = screen(button((20, 400, 100, 480), id="share"), button(cell(2)))


def audit(toml, encoding="utf-8"):
    CONFIG_FILE.write_text(toml, encoding, newline="\r\n")
    return Pipeline(Settings(use_model=False, config=load_config())).run(SCREEN)


def test_without_a_file_the_defaults_hold_but_a_named_file_must_exist():
    assert load_config() == Config()
    with pytest.raises(BadInput, match=r"team\.toml"):
        load_config(Path("team.toml"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_rules_get_severities_or_are_turned_off(encoding):
    result = audit('[rules]\nmissing-label = "off"\nsmall-target = "info"', encoding)
    assert [(finding.rule, finding.severity) for finding in result.findings] == [("small-target", "info")]


def test_a_suppression_hides_one_rule_on_one_element():
    result = audit('[[suppress]]\nrule = "missing-label"\nid = "@+id/share"\nreason = "Named by the SDK"')
    assert [(item.rule, item.hidden_by) for item in result.hidden] == [
        ("missing-label", "suppressed: Named by the SDK")
    ]
    assert sorted(finding.rule for finding in result.findings) == ["missing-label", "small-target"]


def test_an_idless_element_is_suppressed_by_fingerprint():
    fingerprint = next(finding.fingerprint for finding in audit("").findings if not finding.resource_id)
    result = audit(f'[[suppress]]\nrule = "missing-label"\nfingerprint = "{fingerprint}"\nreason = "A spacer"')
    assert [finding.bounds for finding in result.hidden] == [cell(2)]


def test_a_written_label_is_offered_but_is_not_the_apps_own():
    control = audit('[[label]]\nid = "share"\ntext = "Share basket"').elements[0]
    assert (control.label, control.suggestion.text, control.suggestion.origin) == (None, "Share basket", Origin.TEAM)


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('[rules]\nsmall-targets = "off"', 'Did you mean "small-target"'),
        ('[rules]\nsmall-target = "warn"', 'Did you mean "warning"'),
        ("[[supress]]", 'Did you mean "suppress"'),
        ('[[label]]\nid = "a"\ntxt = "A"', 'number 1: unknown key "txt". Did you mean "text"'),
        ('[[suppress]]\nrule = "small-target"\nid = "a"\nreason = " "', "a reason is required"),
        ('[[suppress]]\nrule = "small-target"\nreason = "No"', "no element is named"),
        ('[suppress]\nrule = "small-target"', "double brackets"),
        ('[[label]]\nid = "a"\ntext = 3', "in quotes"),
        ('[[label]]\nid = "a"\ntext = "A"\nlook = "x"', "look is damaged"),
        ("rules = 3", "should be a table"),
        ("format = 2", "Upgrade"),
        ("\n[rules\n", "line 2"),
    ],
)
def test_a_mistake_is_named(toml, message):
    with pytest.raises(BadInput, match=message):
        audit(toml)
