"""Unmodified adb, adbutils and uiautomator2 against the stand-in."""

import io
import subprocess
import sys

import adbutils
import pytest
import uiautomator2
from PIL import Image

from device import Fault
from device.rig import HAS_ADB, Rig, free_port, wait_until

pytestmark = pytest.mark.skipif(not HAS_ADB, reason="needs adb")


@pytest.fixture(scope="module")
def rig():
    with Rig() as rig:
        yield rig


@pytest.fixture
def standin(rig):
    yield rig.plug()
    rig.unplug_all()


@pytest.fixture
def device(rig, standin):
    return adbutils.AdbClient(port=rig.port).device(standin.serial)


def test_adb_runs_commands_and_moves_files(rig, standin, tmp_path):
    assert rig.adb("shell", "wm size; nonsense && wm density; echo $?").splitlines()[::2] == [
        b"Physical size: 1080x2400",
        b"127",
    ]
    assert Image.open(io.BytesIO(rig.adb("exec-out", "screencap", "-p"))).size == (1080, 2400)
    assert b"dumped to: /sdcard/window_dump.xml" in rig.adb("shell", "uiautomator", "dump")
    rig.adb("pull", "/sdcard/window_dump.xml", str(tmp_path / "dump.xml"))
    dump = (tmp_path / "dump.xml").read_bytes()
    assert b"Fernway" in dump
    assert b"systemui" not in dump
    rig.adb("push", str(tmp_path / "dump.xml"), "/sdcard/")
    assert standin.files["/sdcard/dump.xml"] == dump


def test_adbutils(standin, device):
    assert device.screenshot(error_ok=False).size == tuple(device.window_size()) == (1080, 2400)
    assert device.app_current().package == "com.example.fernway"
    device.click(5, 6)
    assert standin.taps == [(5, 6)]
    assert "Care guide" in device.dump_hierarchy()


def test_uiautomator2(standin, device):
    client = uiautomator2.connect(device)
    assert client.info["currentPackageName"] == "com.example.fernway"
    assert client.device_info["sdk"] == 34
    assert client.screenshot().size == client.window_size() == (1080, 2400)
    client.click(5, 6)
    assert all(part in client.dump_hierarchy() for part in ("Add to basket", "com.android.systemui"))
    assert device.shell("uiautomator dump") == "Killed"
    client.stop_uiautomator()
    assert not standin.serving


def test_uiautomator2_meets_a_conflict(standin, device):
    standin.inject(Fault.OTHER_CLIENT)
    with pytest.raises(uiautomator2.exceptions.AccessibilityServiceAlreadyRegisteredError):
        uiautomator2.connect(device)


def test_the_command_walks_on_a_timer(rig):
    port = free_port()
    serial = f"emulator-{port - 1}"
    with subprocess.Popen([sys.executable, "-m", "device", "--port", str(port), "--interval", "0.2"]) as process:
        try:
            wait_until(lambda: rig.states().get(serial) == "device")
            dump = ("-s", serial, "exec-out", "uiautomator", "dump", "/dev/tty")
            assert b"Spring is here" in rig.adb(*dump)
            wait_until(lambda: b"Spring is here" not in rig.adb(*dump))
        finally:
            process.terminate()


def test_the_command_refuses_an_empty_folder(rig, tmp_path):
    done = subprocess.run([sys.executable, "-m", "device", str(tmp_path)], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "holds no screen dump" in done.stderr
