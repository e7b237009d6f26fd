"""Files that release 0.1.0 wrote, from the demo app, still open whole. Never regenerate them."""

import json
import shutil
from importlib.resources import files
from pathlib import Path

import jsonschema

from a11y_assist.find.phrase import Vocabulary
from a11y_assist.language.words import stem

FORMAT_1 = Path(__file__).parent / "format-1"


def screens(done):
    return json.loads(done.stdout)["screens"]


def test_a_recording_gives_the_findings_that_it_gave_then(run):
    then = json.loads((FORMAT_1 / "report.json").read_text())["screens"]
    now = screens(run("audit", FORMAT_1 / "recording", "--format", "json"))
    for before, after in zip(then, now, strict=True):
        assert after["dpi"] == 420
        assert [it["label"] for it in after["elements"]] == [it["label"] for it in before["elements"]]
        assert {it["fingerprint"] for it in after["findings"]} == {it["fingerprint"] for it in before["findings"]}


def test_a_report_follows_todays_schema():
    schema = json.loads((files("a11y_assist.outputs") / "report.schema.json").read_text())
    jsonschema.validate(json.loads((FORMAT_1 / "report.json").read_text()), schema)


def test_a_baseline_hides_all_that_it_accepted(run):
    done = run("audit", "--device", "demo", "--baseline", FORMAT_1 / "baseline.json", "--format", "json")
    assert done.exit_code == 0
    assert not any(screen["findings"] for screen in screens(done))
    assert sum(len(screen["hidden"]) for screen in screens(done)) >= 31


def test_a_configuration_keeps_its_labels_severities_and_suppressions(run):
    shutil.copy(FORMAT_1 / "a11y-assist.toml", ".")
    shown = screens(run("audit", "--device", "demo", "--format", "json"))
    by_id = {it["resource_id"].rpartition("/")[2]: it for it in shown[0]["elements"]}
    assert (by_id["action_search"]["suggestion"], by_id["action_search"]["origin"]) == ("Look up plants", "team")
    assert by_id["basket"]["suggestion"] != "Cart"
    assert {it["severity"] for each in shown for it in each["findings"] if it["rule"] == "text-contrast"} == {"error"}
    assert {it["hidden_by"] for each in shown for it in each["hidden"]} == {"suppressed: agreed"}


def test_a_model_suggests_a_label_for_every_nameless_control(run):
    shown = screens(run("describe", "--device", "demo", "--model", FORMAT_1 / "model", "--format", "json"))
    nameless = [it for screen in shown for it in screen["elements"] if it["label"] is None]
    assert len(nameless) > 20
    assert all(it["suggestion"] for it in nameless)


def test_a_find_vocabulary_answers_to_todays_stems():
    icons = Vocabulary.load(FORMAT_1 / "find.onnx").icons
    best = [max(icons[stem(word)], key=icons[stem(word)].get) for word in ("closed", "deleting", "share", "settings")]
    assert best == ["close", "delete", "share", "settings"]
