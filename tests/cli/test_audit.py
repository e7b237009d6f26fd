import json
from pathlib import Path

import pytest

from tests.trees import button, dump, text

TITLE = text("Basket", (0, 100, 500, 200))
SHARE = button((600, 300, 726, 426), id="share")
DELETE = button((800, 300, 926, 426), id="delete")
CLEAN, FAULTY = dump(TITLE), dump(TITLE, SHARE)
LOCKED = dump(TITLE, package="com.android.systemui")


@pytest.fixture
def audit(run):
    """Audits a folder that holds just these dumps."""

    def audit(dumps, *arguments):
        Path("shots").mkdir(exist_ok=True)
        for number, xml in enumerate(dumps):
            Path(f"shots/{number}.xml").write_bytes(xml)
        return run("audit", "shots", "--dpi", 420, "--no-model", *arguments)

    return audit


@pytest.mark.parametrize(
    ("dumps", "arguments", "status"),
    [
        ([CLEAN], [], 0),
        ([FAULTY], [], 1),
        ([FAULTY], ["--fail-on", "never"], 0),
        ([FAULTY, b"<hier"], [], 2),
        ([CLEAN, b""], ["--fail-on", "never"], 2),
        ([LOCKED], [], 2),
        ([LOCKED, CLEAN], [], 1),
    ],
)
def test_exit_status(audit, dumps, arguments, status):
    assert audit(dumps, *arguments).exit_code == status


def test_the_configuration_sets_what_fails(audit):
    Path("a11y-assist.toml").write_text('[rules]\nmissing-label = "warning"\n')
    assert audit([FAULTY]).exit_code == 0
    assert audit([FAULTY], "--fail-on", "warning").exit_code == 1


def test_a_repeated_fault_is_shown_once_with_its_places(audit):
    report = audit([FAULTY] * 5).stdout
    assert report.count("#share") == 1
    assert "0.xml, 1.xml, 2.xml and 2 more screens" in report
    assert "1 error on 5 screens" in report


def test_a_missing_path_does_not_lose_the_others(audit):
    done = audit([FAULTY], "gone.xml", "--format", "json")
    gone, found = json.loads(done.stdout)["screens"]
    assert done.exit_code == 2
    assert "does not exist" in gone["error"]
    assert gone["elements"] == gone["findings"] == gone["skipped"] == []
    assert found["findings"]


def test_only_new_findings_fail_against_a_baseline(audit):
    assert audit([FAULTY], "--baseline", "known.json", "--update-baseline").exit_code == 0
    same = audit([FAULTY], "--baseline", "known.json")
    assert same.exit_code == 0
    assert "1 finding hidden" in same.stdout
    worse = audit([dump(TITLE, SHARE, DELETE)], "--baseline", "known.json")
    assert worse.exit_code == 1
    assert "#delete" in worse.stdout
    assert "#share" not in worse.stdout


def test_a_run_that_saw_no_app_writes_no_baseline(audit):
    assert audit([LOCKED], "--baseline", "known.json", "--update-baseline").exit_code == 2
    assert not Path("known.json").exists()


def test_each_output_takes_its_format_from_its_name(audit):
    marks = {
        "r.HTML": "<!DOCTYPE html>",
        "r.json": '{"schema": 1',
        "r.sarif.json": '{"$schema"',
        "out/r.xml": "<?xml",
        "r.md": "## ",
        "r.txt": "Screens in",
    }
    done = audit([FAULTY], *(part for name in marks for part in ("-o", name)))
    assert (done.exit_code, done.stdout) == (1, "")
    for name, mark in marks.items():
        report = Path(name).read_text("utf-8")
        assert report.lstrip().startswith(mark)
        assert "share" in report


@pytest.mark.parametrize("victim", ["shots/0.xml", "known.json"])
def test_a_report_never_replaces_an_input(audit, victim):
    audit([FAULTY], "--baseline", "known.json", "--update-baseline")
    before = Path(victim).read_bytes()
    assert audit([], "--baseline", "known.json", "-o", victim).exit_code == 2
    assert Path(victim).read_bytes() == before


def test_a_report_among_the_captures_is_not_read_as_one(audit):
    assert [audit([CLEAN], "-o", "shots/junit.xml").exit_code for _ in range(2)] == [0, 0]


def test_a_failed_run_leaves_the_last_report(run):
    Path("report.json").write_text("last")
    assert run("audit", "nowhere", "-o", "report.json").exit_code == 2
    assert [path.read_text() for path in Path().iterdir()] == ["last"]


def test_sarif_points_at_the_source_line(audit):
    layout = Path("my app/src/main/res/layout/basket.xml")
    layout.parent.mkdir(parents=True)
    layout.write_text(
        '<FrameLayout xmlns:android="http://schemas.android.com/apk/res/android">\n\n'
        '  <ImageButton android:id="@+id/share" />\n</FrameLayout>\n'
    )
    done = audit([dump(TITLE, SHARE, DELETE)], "--format", "sarif", "--source", Path("my app").absolute())
    places = [result["locations"][0]["physicalLocation"] for result in json.loads(done.stdout)["runs"][0]["results"]]
    assert [(place["artifactLocation"]["uri"], place["region"]["startLine"]) for place in places] == [
        ("my%20app/src/main/res/layout/basket.xml", 3),
        ("shots/0.xml", 1),
    ]
