import json
from pathlib import Path

import jsonschema
import pytest

from a11y_assist import outputs
from a11y_assist.adb.driver import Setting
from a11y_assist.adb.player import DEMO_APP, AppGraph
from a11y_assist.outputs.exploration import Ending, Mishap
from a11y_assist.pipeline import Pipeline, Settings
from a11y_assist.sources import DEMO_FOLDER
from tests.explore.apps import Explored

QUICK = "explore", "--device", "demo", "--no-model"


@pytest.fixture(scope="module")
def demo():
    return Explored(DEMO_APP, model=True, also=[Setting.LARGE_FONT, Setting.DARK, Setting.KEYBOARD])


def test_every_screen_is_reached_and_no_dangerous_button_is_tapped(demo):
    graph = AppGraph.load(DEMO_APP)
    assert {graph.start, *demo.reached} >= {name for name in graph.captures if "@" not in name}
    assert sum(bool(edge.harm) for edges in graph.edges.values() for edge in edges) > 10
    assert [edge.harm for edge in demo.player.followed if edge.harm] == []
    assert demo.account.ending is Ending.FINISHED


def test_it_finds_all_that_an_audit_of_every_capture_finds(demo):
    paths = [DEMO_FOLDER, *(it for it in DEMO_APP.glob("*.xml") if "@" not in it.name)]
    audited = [it for it in Pipeline(Settings()).run_files(paths) if it.package == "com.example.fernway"]
    found = (
        {it.fingerprint for result in each if not result.setting for it in result.findings}
        for each in (audited, demo.results)
    )
    assert next(found) == next(found) != set()


def test_each_setting_reports_only_the_faults_that_it_shows(demo):
    new = [
        (it.setting, each.rule, each.resource_id.partition("/")[2])
        for it in demo.results
        if it.setting
        for each in it.findings
    ]
    assert sorted(new) == [
        ("dark", "text-contrast", "last"),
        ("keyboard", "keyboard-trap", "query"),
        ("keyboard", "keyboard-unreachable", "story"),
        ("large-font", "broken-layout", "choices"),
        ("large-font", "broken-layout", "days"),
        ("large-font", "broken-layout", "next"),
    ]
    assert [it.missed for it in demo.account.revisits] == [(), (), ()]


def test_the_crash_and_the_hang_come_with_their_steps(demo):
    assert {it.kind: it.steps[-1] for it in demo.account.incidents} == {
        Mishap.CRASH: 'Tap "Licences"',
        Mishap.HANG: 'Tap "More ideas"',
        Mishap.LEFT: 'Tap "Our blog"',
        Mishap.PERMISSION_REFUSED: 'Tap "Plant scanner"',
    }


def test_every_report_has_the_steps_and_what_was_left(run):
    names = [f"report.{ending}" for ending in ("html", "json", "md", "sarif", "xml", "txt")]
    result = run(*QUICK, "--steps", 6, "--record", "shots", *(part for name in names for part in ("-o", name)))
    assert result.exit_code == 1
    for name in names:
        assert "Launch" in Path(name).read_text("utf-8") and "Call the shop" in Path(name).read_text("utf-8"), name
    report = json.loads(Path("report.json").read_text("utf-8"))
    jsonschema.validate(report, json.loads(Path(outputs.__file__).with_name("report.schema.json").read_text("utf-8")))
    again = json.loads(run("audit", "shots", "--no-model", "--format", "json").stdout)
    found = ([it["fingerprint"] for screen in each["screens"] for it in screen["findings"]] for each in (report, again))
    assert next(found) == next(found)


def test_a_baseline_passes_the_same_run_and_fails_a_shorter_one(run):
    gated = *QUICK, "--also", "dark", "--baseline", "known.json", "--fail-on", "warning"
    assert run(*gated, "--steps", 40, "--update-baseline").exit_code == 0
    assert run(*gated, "--steps", 40).exit_code == 0
    shorter = run(*gated, "--steps", 2)
    assert shorter.exit_code == 1 and "unvisited-screen" in shorter.stdout


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ('[[fill]]\nid = "email"\nenv = "NOT_SET_ANYWHERE"', "NOT_SET_ANYWHERE is not set"),
        ('[[fill]]\ntext = "hunter22"', "no field is named"),
        ('[[fill]]\nid = "email"\ntext = "hunter22é"', "only printable ASCII"),
        ('[explore]\navoid = "Sync"', "should be a list"),
    ],
)
def test_a_bad_configuration_is_refused_without_its_values(run, config, message):
    Path("a11y-assist.toml").write_text(config, "utf-8")
    result = run(*QUICK)
    assert (result.exit_code, message in result.stderr, "hunter22" in result.output) == (2, True, False)


@pytest.mark.parametrize("app", ["shop; reboot", "missing.apk", "com.example.other"])
def test_a_bad_app_is_refused(run, app):
    result = run(*QUICK, app)
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)


def test_the_committed_app_is_what_the_code_draws(tmp_path):
    from device.demo.draw import draw_app

    draw_app(drawn := tmp_path / "drawn", DEMO_FOLDER)
    assert {path.name for path in drawn.iterdir()} == {path.name for path in DEMO_APP.iterdir()}
    for path in [*drawn.glob("*.xml"), *drawn.glob("*.json")]:  # pixels vary with the installed fonts
        assert path.read_text("utf-8") == (DEMO_APP / path.name).read_text("utf-8")
