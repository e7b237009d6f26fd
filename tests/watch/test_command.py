"""`watch` and `doctor` as users run them: through real adb and the stand-in, or on the demo."""

import json
import signal
import subprocess
import sys
import time

import pytest

from device import Fault, Slide
from device.rig import wait_until
from device.watcher import COMMAND, ROOT, Watcher
from tests.trees import PACKAGE, button, dump, node, text
from tests.voice.programs import Programs

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and scripts")


def page(title, *extra, package=PACKAGE):
    share = button((900, 100, 1026, 226), id="share")
    return Slide(dump(text(title, (40, 100, 600, 200)), share, *extra, package=package))


def gift(checked):
    return node("Switch", (40, 600, 400, 730), text="Gift", clickable=True, checkable=True, checked=checked)


BASKET, SETTINGS = page("Basket", gift(False)), page("Settings", text("Help", (40, 900, 600, 1000)))
BANK = page("Balance", package="com.example.bank")
LOCKED = page("2 messages from Alex", package="com.android.systemui")


def run(*arguments, **options):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, input="", capture_output=True, text=True, cwd=ROOT, check=False, **options)


def watching(standin, *arguments, **options):
    return Watcher("--device", standin.serial, "--no-model", *arguments, **options)


def test_the_demo_ends_by_itself_and_its_recording_audits_the_same(tmp_path):
    watched = run("watch", "--device", "demo", "--format", "jsonl", "--record", tmp_path, env={"PATH": ""})
    live = [json.loads(line) for line in watched.stdout.splitlines()]
    audited = json.loads(run("audit", tmp_path, "--format", "json").stdout)["screens"]
    assert watched.returncode == 0
    assert len(live) >= 5 and {screen["source"] for screen in live} == {"demo"}
    assert any(screen["findings"] for screen in live)
    for part in ("elements", "findings", "skipped"):
        for seen, recorded in zip(live, audited, strict=True):
            for item, again in zip(seen[part], recorded[part], strict=True):
                # A folder can also borrow a label from a later screen, which `watch` has yet to see.
                suggested = "suggestion", "confidence", "origin", "speech", "alternatives", "basis"
                borrowed = suggested if again.get("origin") == "twin" else ()
                assert item | dict.fromkeys(borrowed) == again | dict.fromkeys(borrowed)


def test_screens_that_could_not_be_checked_are_not_called_clean():
    broken = "from a11y_assist import cli, pipeline; pipeline.Pipeline.run = None; cli.main()"
    done = subprocess.run([sys.executable, "-c", broken, "watch", "--device", "demo"], capture_output=True, text=True)
    assert "6 screens could not be checked" in done.stderr
    assert "No findings" not in done.stderr
    assert done.returncode == 2


def test_it_narrates_screens_changes_and_touches_and_shows_each_finding_once(rig):
    standin = rig.plug([BASKET])
    with watching(standin) as watcher:
        assert watcher.out.until("missing-label")[1:5] == [
            f"Screen: Basket ({PACKAGE}), 1 problem",
            "  1. Basket",
            "  2. Unlabelled, button",
            "  3. off, Gift, Switch",
        ]
        standin.show(page("Basket", gift(True)))
        assert watcher.out.until("Gift") == ["Changed:", "  3. on, Gift, Switch"]
        wait_until(lambda: standin.touch_readers)
        standin.touch(100, 650)
        assert watcher.out.until("Touched") == ["Touched: on, Gift, Switch. Double-tap to toggle"]
        standin.show(SETTINGS)
        assert watcher.out.until("Help")[1] == f"Screen: Settings ({PACKAGE}), 1 problem"
        assert watcher.stop() == 0
        assert watcher.out.rest() == []
        assert sum("no screenshot" in line for line in watcher.err.rest()) == 1


def test_a_new_screen_cuts_off_old_speech_and_as_is_adds_nothing(rig, tmp_path):
    programs = Programs(tmp_path)
    programs.add("espeak-ng")
    standin = rig.plug([page("Endless", gift(False)), SETTINGS])
    with watching(standin, "--speak", "--engine", "espeak-ng", "--as-is", env=programs.ahead_of_path) as watcher:
        wait_until(lambda: programs.said)
        standin.advance()
        wait_until(lambda: "Help" in programs.said)
        watcher.stop()
    assert programs.said == ["Endless", "Settings", "Settings", "Unlabelled, Button", "Help"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_writes_the_report_of_the_app_most_seen_and_leaves_nothing_running(rig, tmp_path, stop):
    standin = rig.plug([BANK])
    report, recording = tmp_path / "report.html", tmp_path / "shots"
    with watching(standin, "-o", report, "--record", recording) as watcher:
        watcher.out.until("Balance")
        standin.show(LOCKED)
        watcher.err.until("No app is showing")
        for slide, title in ((BASKET, "Basket"), (SETTINGS, "Settings")):
            standin.show(slide)
            watcher.out.until(title)
        watcher.process.send_signal(stop)
        assert watcher.process.wait(20) == 0
        assert f"2 screens of {PACKAGE}, the app most seen" in watcher.err.rest()[-1]
    wait_until(lambda: not standin.automation_held and not standin.open_streams)
    assert "Basket" in report.read_text() and "Balance" not in report.read_text()
    assert sorted(folder.name for folder in recording.iterdir()) == ["com.example.bank", PACKAGE]
    assert not any(b"Alex" in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())


def test_a_signal_ends_it_while_the_device_hangs(rig, tmp_path):
    standin = rig.plug([BASKET])
    with watching(standin, "-o", tmp_path / "report.json") as watcher:
        watcher.out.until("Basket")
        standin.inject(Fault.HANG)
        time.sleep(0.2)
        assert watcher.stop() == 0
    assert json.loads((tmp_path / "report.json").read_text())["screens"][0]["source"] == standin.serial


def test_a_signal_during_a_long_model_call_still_ends_it_cleanly():
    stuck_in_onnxruntime = """
import sys
from a11y_assist.cli import main
from a11y_assist.ocr.engine import read_screen
from a11y_assist.pipeline import Pipeline
def run(self, screen, drawn):
    while read_screen(screen.image.reduce(8)) is not None:
        print("reading", file=sys.stderr)
Pipeline.run = run
main()
"""
    with Watcher("--device", "demo", "--no-model", command=(sys.executable, "-c", stuck_in_onnxruntime)) as watcher:
        watcher.err.until("reading")
        assert watcher.stop() == 2
        watcher.err.until("No screen of an app was seen")


def test_package_keeps_to_one_app(rig, tmp_path):
    standin = rig.plug([BANK, BASKET])
    with watching(standin, "--package", PACKAGE, "--record", tmp_path) as watcher:
        watcher.err.until(f"Waiting for {PACKAGE}")
        standin.advance()
        assert "Basket" in watcher.out.until("Screen")[-1]
        watcher.stop()
    assert [folder.name for folder in tmp_path.iterdir()] == [PACKAGE]


def test_seeing_no_screen_fails_and_keeps_the_old_report(rig, tmp_path):
    (report := tmp_path / "report.txt").write_text("yesterday")
    ended = run("watch", "--device", rig.plug([LOCKED]).serial, "--no-model", "--duration", "0.5", "-o", report)
    assert ended.returncode == 2 and "No screen of an app was seen" in ended.stderr
    assert report.read_text() == "yesterday"


def test_losing_one_of_two_devices_holds_up_neither(rig, tmp_path):
    first, second = rig.plug([BASKET, SETTINGS]), rig.plug([BANK, SETTINGS])
    with watching(first, "--device", second.serial, "--all-apps", "-o", tmp_path / "all.txt") as watcher:
        watcher.out.until("Screen on")
        watcher.out.until("Screen on")
        first.inject(Fault.UNPLUGGED)
        watcher.err.until("Waiting to carry on")
        second.advance()
        watcher.out.until(f"Screen on {second.serial}: Settings")
        first.advance()
        first.clear()
        watcher.out.until(f"Screen on {first.serial}: Settings")
        watcher.stop()
        assert f"3 screens of {PACKAGE}, com.example.bank." in watcher.err.rest()[-1]


def test_on_demand_reads_only_when_asked_and_keys_step_through_the_stops(rig):
    standin = rig.plug([BASKET])
    with watching(standin, "--on-demand") as watcher:
        watcher.err.until("Watching")
        watcher.type("n")
        watcher.out.until("Press Enter")
        assert not standin.calls["dump"]
        watcher.type("\n")
        watcher.out.until("missing-label")
        assert not standin.automation_held
        watcher.type("n\x1b[Brbb")
        share = "Unlabelled, button. Double-tap to activate"
        assert watcher.out.until("Start of") == ["Basket", share, share, "Basket", "Start of the screen."]
        watcher.type("\n")
        watcher.process.stdin.close()
        watcher.out.until("Screen: Basket")
        assert watcher.process.wait(20) == 0


def test_an_apps_escape_sequences_stay_text(rig):
    with watching(rig.plug([page("[bold]Hi\x9b2J\u202e")])) as watcher:
        assert "[bold]Hi2J (" in watcher.out.until("Screen")[-1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--speak"], "Install espeak-ng"),
        (["-o", "report.pdf"], "gives no format"),
        (["-o", "README.md/report.html"], "is not a folder"),
        (["--record", "README.md"], "is not a folder"),
    ],
)
def test_a_bad_call_is_refused_before_watching(arguments, cause):
    ended = run("watch", "--device", "demo", *arguments, env={"PATH": ""})
    (message,) = ended.stderr.splitlines()
    assert (ended.returncode, ended.stdout) == (2, "") and cause in message


def checks(*arguments, **options):
    ended = run("doctor", *arguments, **options)
    return ended.returncode, {line.split()[0]: " ".join(line.split()[1:]) for line in ended.stdout.splitlines()}


def test_doctor_starts_nothing_on_a_device_and_names_a_conflict(rig):
    standin = rig.plug()
    _, found = checks("--device", standin.serial)
    assert list(found) == ["adb", "device", "capture", "model", "provider", "voice"]
    assert found["device"] == f"ok {standin.serial}" and found["capture"].startswith("ok agent")
    standin.inject(Fault.OTHER_CLIENT)
    status, found = checks("--device", standin.serial)
    assert status == 2 and found["capture"].startswith("failed")
    assert not standin.calls["dump"] and not standin.calls["push"]


def test_doctor_says_how_to_mend_a_missing_model_and_voice(tmp_path):
    status, found = checks("--device", "demo", "--model", tmp_path, env={"PATH": ""})
    assert status == 2 and found["model"].startswith("failed")
    assert found["voice"].startswith("warning") and "apt install espeak-ng" in found["voice"]
