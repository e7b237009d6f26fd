"""`explore` through real adb, on the stand-in."""

import json
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from a11y_assist.adb import settings
from a11y_assist.adb.client import Adb
from a11y_assist.adb.driver import Setting
from a11y_assist.adb.player import CRASH
from device import Fault
from device.rig import free_port, wait_until
from tests.explore.apps import link, page, slot, write_app
from tests.trees import PACKAGE, node

ROOT = Path(__file__).parents[2]
FRAMEWORK = Path("/usr/share/android-framework-res/framework-res.apk")


@pytest.fixture
def app():
    screens = {"home": page("Home", "More", "Oops", "Delete"), "more": page("More"), "gone": page("Gone")}
    return write_app(screens, ("home", 0, "more"), ("home", 1, CRASH), ("home", 2, "gone"), ("more", "BACK", "home"))


@pytest.fixture
def explore(run):
    return lambda standin, *more: run("explore", *more, "--device", standin.serial, "--no-model", "--format", "json")


def changeable(standin):
    return standin.font_scale, standin.night_mode, standin.app_locales, dict(standin.system)


def test_an_app_is_explored_and_its_crash_named(rig, app, explore):
    standin = rig.plug_app(app)
    result = explore(standin, PACKAGE)
    report = json.loads(result.stdout)
    assert (result.exit_code, [screen["title"] for screen in report["screens"]]) == (0, ["Home", "More"])
    assert report["exploration"]["incidents"] == [
        {"kind": "crash", "steps": ["Launch", 'Tap "Oops"'], "detail": "java.lang.IllegalStateException"}
    ]
    assert [it["reason"] for it in report["exploration"]["untried"]] == ["delete"]
    wait_until(lambda: not standin.open_streams)
    assert standin.files == {}


@pytest.mark.parametrize(
    ("package", "fault", "message"),
    [
        ("com.example.other", None, "com.example.other is not installed"),
        (PACKAGE, Fault.LOCKED, "is locked or asleep"),
        (PACKAGE, Fault.ASLEEP, "is locked or asleep"),
        (PACKAGE, Fault.DIES_AT_LAUNCH, "died or hung at launch"),
        (PACKAGE, Fault.REAL_PHONE, "Add --yes"),
    ],
)
def test_what_stops_a_run_gets_one_line_and_no_tap(rig, app, explore, package, fault, message):
    standin = rig.plug_app(app, faults=[fault] if fault else [])
    result = explore(standin, package)
    assert (result.exit_code, result.stdout, standin.taps) == (2, "", [])
    (line,) = result.stderr.splitlines()
    assert message in line


def test_a_real_phone_is_explored_from_its_screen_with_yes(rig, app, explore):
    standin = rig.plug_app(app, faults=[Fault.REAL_PHONE])
    assert explore(standin, "--yes", "--steps", 1).exit_code == 0
    assert (standin.calls["tap"], standin.calls["launch"]) == (1, 0)


def test_values_are_typed_and_appear_nowhere(rig, run, monkeypatch):
    email, password = "Tester@Example.com", "it's 100%s $ecret"
    fields = [
        node("EditText", slot(n), id=it, clickable=True, focusable=True, password=bool(n))
        for n, it in enumerate(("email", "pass"))
    ]
    screens = {"form": page("Form", *fields, link("Sign in", 2)), "in": page(f"Hello {email.lower()}", password)}
    standin = rig.plug_app(write_app(screens, ("form", 2, "in")))
    typed = {}
    standin.on_screen = lambda name: name == "in" and typed.update(standin.app.typed)
    monkeypatch.setenv("SHOP_PASSWORD", password)
    Path("fill.toml").write_text(
        f'[[fill]]\nid = "email"\ntext = "{email}"\n[[fill]]\nid = "pass"\nenv = "SHOP_PASSWORD"'
    )
    options = "--config", "fill.toml", "--record", "out/shots", "-o", "out/r.json", "-o", "out/r.html", "--steps", 6
    result = run("explore", PACKAGE, "--device", standin.serial, "--no-model", *options)
    assert sorted(typed.values()) == [email, password]
    written = result.output + "".join(file.read_text("utf-8") for file in Path("out").rglob("*") if file.is_file())
    assert "Hello (withheld)" in written
    assert email.lower() not in written.lower() and "$ecret" not in written


def test_a_screen_that_freezes_is_a_hang_and_the_run_goes_on(rig, app, explore):
    standin = rig.plug_app(app)
    standin.on_screen = lambda name: (standin.inject if name == "more" else standin.clear)(Fault.DUMP_ERROR)
    report = json.loads(explore(standin, PACKAGE).stdout)["exploration"]
    assert (sorted(it["kind"] for it in report["incidents"]), report["ending"]) == (["crash", "hang"], "finished")


def test_a_keyboard_that_the_dump_leaves_out_is_closed_before_any_tap(rig, app, explore):
    standin = rig.plug_app(app)
    standin.keyboard_up = True
    explore(standin, PACKAGE, "--capture", "plain", "--steps", 2)
    assert (standin.keyboard_up, standin.taps) == (False, [])


def test_a_ticking_screen_is_one_screen(rig, app, explore):
    report = json.loads(explore(rig.plug_app(app, faults=[Fault.TICKING]), PACKAGE, "--steps", 8).stdout)
    assert [screen["title"] for screen in report["screens"]] == ["Home", "More"]


def test_every_setting_is_changed_and_put_back(rig, app, explore):
    standin = rig.plug_app(app)
    standin.font_scale, standin.app_locales = 1.15, "de"
    before, seen = changeable(standin), set()
    standin.before_screenshot = lambda: seen.add(standin.app.setting)
    explore(standin, PACKAGE, "--steps", 5, *(f"--also={it}" for it in Setting if it is not Setting.KEYBOARD))
    assert changeable(standin) == before and standin.files == {}
    assert seen == {None, *Setting} - {Setting.KEYBOARD}


def test_a_setting_that_cannot_be_changed_is_reported_as_not_checked(rig, app, explore):
    result = explore(rig.plug_app(app, faults=[Fault.FIXED_SETTINGS]), PACKAGE, "--steps", 4, "--also", "dark")
    (revisit,) = json.loads(result.stdout)["exploration"]["revisits"]
    assert revisit["checked"] == 0 and "does not let adb change it" in revisit["problem"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL", "cable"])
def test_settings_come_back_however_the_run_ends(rig, app, ending):
    standin = rig.plug_app(app)
    command = [sys.executable, "-m", "a11y_assist", "explore", PACKAGE, "--device", standin.serial, "--no-model"]
    command += ["--also", "large-font", "--steps", "4", "-o", str(Path("report.json").resolve())]
    # A test run in a shell's background ignores SIGINT, and its children would too.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, env=rig.env, cwd=ROOT, stderr=subprocess.PIPE, preexec_fn=heed) as process:
        ended = []

        def end():
            if standin.font_scale == 2 and not ended:
                ended.append(ending)
                standin.inject(Fault.UNPLUGGED) if ending == "cable" else process.send_signal(getattr(signal, ending))

        standin.before_screenshot = end
        process.communicate(timeout=120)
    assert ended
    wait_until(lambda: standin.font_scale == 1)
    assert process.returncode == {"SIGINT": 130, "SIGKILL": -9, "cable": 2}[ending]
    assert Path("report.json").exists() == (ending != "SIGKILL")


def test_the_next_run_puts_back_what_a_reboot_left(rig, app, explore):
    standin = rig.plug_app(app)
    with settings.changed(Adb(standin.serial), Setting.DARK, PACKAGE, print):
        left = dict(standin.files)
    wait_until(lambda: not standin.open_streams)
    standin.night_mode, standin.files = True, left  # as if the shell that waits on the device had died
    assert "Put back a setting" in explore(standin, PACKAGE, "--steps", 1).stderr
    assert (standin.night_mode, standin.files) == (False, {})


@pytest.mark.skipif(not (shutil.which("aapt2") and FRAMEWORK.exists()), reason="needs aapt and android-framework-res")
def test_an_apk_is_installed_and_replaces_no_other_build_unasked(rig, app, explore):
    for version in ("1", "2"):
        Path("AndroidManifest.xml").write_text(f'<manifest package="{PACKAGE}"><application/></manifest>')
        link_apk = ["aapt2", "link", "--manifest", "AndroidManifest.xml", "-I", FRAMEWORK, "--version-code", version]
        subprocess.run([*link_apk, "-o", f"{version}.apk"], check=True)
    standin = rig.plug_app(app)
    standin.installed = False
    runs = (["1.apk"], ["1.apk"], ["2.apk", "--yes"], ["2.apk", "--replace"])
    outcomes = [(explore(standin, *it, "--steps", 1).exit_code, standin.calls["install"]) for it in runs]
    assert outcomes == [(0, 1), (0, 1), (2, 1), (0, 2)]


def test_the_stand_in_plays_a_graph_and_prints_each_screen(rig, app):
    port = free_port()
    command = [sys.executable, "-m", "device", str(app.resolve()), "--port", str(port)]
    with subprocess.Popen(command, env=rig.env, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            wait_until(lambda: rig.states().get(f"emulator-{port - 1}") == "device", 60)
            script = (
                f"input tap 5 5; input tap 500 370; input keyevent 4; input tap 500 670; am start -n {PACKAGE}/.Main"
            )
            rig.adb("-s", f"emulator-{port - 1}", "shell", script)
        finally:
            process.kill()
        assert process.stdout.read().splitlines() == [f"screen {it}" for it in ("home", "more", "home", "gone", "home")]
