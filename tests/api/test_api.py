import base64
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import a11y_assist
from a11y_assist import AssistError, AuditFailed, Auditor
from a11y_assist.sources import DEMO_FOLDER
from device.rig import HAS_ADB, Rig
from tests.trees import button, dump, node, text

SHOP = min(DEMO_FOLDER.glob("*.xml"))
FAULTY = dump(text("Basket", (0, 100, 500, 200)), button((600, 300, 726, 426), id="share"))


def fingerprints(report):
    return [finding.fingerprint for finding in report.findings]


@pytest.fixture(scope="module")
def from_file():
    report = Auditor(model=False).audit_files(SHOP)
    assert report.findings
    return report


def test_every_export_resolves():
    assert all(getattr(a11y_assist, name).__name__ == name for name in a11y_assist.__all__)


def test_a_report_passes_by_its_level():
    assert Auditor(model=False, fail_on="never").audit_dump(FAULTY).require_pass().findings
    with pytest.raises(AuditFailed, match="ImageButton #share"):
        Auditor(model=False).audit_dump(FAULTY.decode()).require_pass()


@pytest.mark.parametrize("xml", ["<hierarchy><no", '<hierarchy rotation="0" />', dump()])
def test_an_unreadable_or_empty_screen_never_passes(xml):
    assert not Auditor(model=False, fail_on="never").audit_dump(xml).passed


def test_a_password_stays_secret_after_it_is_shown():
    auditor = Auditor(model=False)
    for value, flagged in (("•••", True), ("hunter2", False)):
        report = auditor.audit_dump(dump(node("EditText", (0, 0, 900, 140), id="two", text=value, password=flagged)))
    assert report.screens[0].elements
    assert "hunter2" not in repr(report.screens)


def test_anything_but_a_session_is_refused():
    with pytest.raises(AssistError, match="no session"):
        Auditor(model=False).audit("emulator-5554")


@pytest.mark.skipif(not HAS_ADB, reason="needs adb")
def test_a_uiautomator2_session_is_used_and_left_running(from_file):
    import adbutils
    import uiautomator2

    with Rig() as rig:
        device = uiautomator2.connect(adbutils.AdbClient(port=rig.port).device(rig.plug().serial))
        report = Auditor(model=False).audit(device, "shop")
        assert "<hierarchy" in device.dump_hierarchy()
        device.stop_uiautomator()
    assert (report.screens[0].source, report.screens[0].dpi) == ("shop", 420)
    assert fingerprints(report) == fingerprints(from_file)


class AppiumServer:
    """Answers the real client's commands in place of its HTTP connection."""

    def __init__(self, context, secure):
        self.context, self.secure = context, secure

    def execute(self, command, parameters):
        if command == "switchToContext":
            self.context = parameters["name"]
        if command == "screenshot" and self.secure:
            return {"status": 500, "value": json.dumps({"value": {"error": "unknown error", "message": "secure"}})}
        answers = {
            "newSession": {"sessionId": "1", "capabilities": {}},
            "getCurrentContext": self.context,
            "switchToContext": None,
            "getPageSource": SHOP.read_text("utf-8") if self.context == "NATIVE_APP" else "<html></html>",
            "screenshot": base64.b64encode(SHOP.with_suffix(".png").read_bytes()).decode(),
            "mobile: getDisplayDensity": 420,
        }
        return {"value": answers[parameters.get("script", command)]}


@pytest.fixture
def appium(monkeypatch):
    webdriver = pytest.importorskip("appium.webdriver")
    from appium.options.android import UiAutomator2Options
    from appium.webdriver.appium_connection import AppiumConnection

    def connect(context="NATIVE_APP", secure=False):
        monkeypatch.setattr(AppiumConnection, "execute", AppiumServer(context, secure).execute)
        return webdriver.Remote("http://appium.invalid", options=UiAutomator2Options())

    return connect


@pytest.mark.parametrize("context", ["NATIVE_APP", "WEBVIEW_shop"])
def test_an_appium_session_is_read_natively_and_keeps_its_context(appium, from_file, context):
    driver = appium(context)
    with pytest.raises(AuditFailed) as failure:
        Auditor(model=False).check(driver)
    assert fingerprints(failure.value.report) == fingerprints(from_file)
    assert driver.current_context == context


def test_a_secure_window_is_audited_from_its_tree(appium):
    report = Auditor(model=False).audit(appium(secure=True))
    assert report.findings
    assert "no screenshot" in str(report)


USERS_TEST = f"""
class Device:
    adb_device = property(lambda self: self)
    def dump_hierarchy(self, max_depth): return {FAULTY.decode()!r}
    def screenshot(self): return None
    def shell(self, command): return "Physical density: 560\\nOverride density: 420"

def test_basket(a11y):
    a11y.check(Device(), "empty")
"""


@pytest.fixture
def run_pytest(tmp_path):
    def run(*arguments):
        command = [sys.executable, "-m", "pytest", "-p", "a11y_assist.pytest_plugin", "--a11y-no-model", *arguments]
        alone = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONPATH": str(Path(a11y_assist.__file__).parents[1])}
        return subprocess.run(command, cwd=tmp_path, env=os.environ | alone, capture_output=True, text=True)

    return run


def test_parallel_workers_each_write_a_report_and_refuse_to_update_a_baseline(tmp_path, run_pytest):
    (tmp_path / "test_shop.py").write_text(f"{USERS_TEST}\ndef test_till(a11y):\n    a11y.check(Device())\n")
    parallel = ("-p", "xdist.plugin", "-n", "2")
    assert "2 failed" in run_pytest(*parallel, "--a11y-report=report.json").stdout
    reports = [json.loads((tmp_path / f"gw{worker}-report.json").read_text()) for worker in (0, 1)]
    sources = sorted(screen["source"] for report in reports for screen in report["screens"])
    assert sources == ["test_shop.py::test_basket empty", "test_shop.py::test_till"]
    refused = run_pytest(*parallel, "--a11y-baseline=known.json", "--a11y-update-baseline")
    assert "Update it without -n" in refused.stdout
    assert not (tmp_path / "known.json").exists()


def test_a_session_that_misses_the_app_or_a_known_screen_fails(tmp_path, run_pytest):
    (tmp_path / "test_shop.py").write_text(USERS_TEST)
    known = "--a11y-baseline=known.json"
    assert run_pytest(known, "--a11y-update-baseline").returncode == 0
    assert "not com.example.bank" in run_pytest(known, "--a11y-package=com.example.bank").stdout
    (tmp_path / "test_shop.py").write_text("def test_other(): pass")
    whole, chosen = run_pytest(known), run_pytest(known, "-k", "other")
    assert (whole.returncode, chosen.returncode) == (1, 0)
    assert "No capture shows the baseline's" in whole.stdout


def test_the_fixture_fails_reports_and_keeps_a_baseline(tmp_path, run_pytest):
    (tmp_path / "test_shop.py").write_text(USERS_TEST)
    failed = run_pytest("--a11y-report=report.json")
    assert failed.returncode == 1
    assert "ImageButton #share" in failed.stdout
    (screen,) = json.loads((tmp_path / "report.json").read_text())["screens"]
    assert (screen["source"], screen["dpi"]) == ("test_shop.py::test_basket empty", 420)
    assert run_pytest("--a11y-baseline=known.json", "--a11y-update-baseline").returncode == 0
    assert run_pytest("--a11y-baseline=known.json").returncode == 0
