"""Finding the device, and the one line that says why there is none."""

import socket
import subprocess
import sys
import threading

import pytest

from a11y_assist.adb import Route, connect, demo, inspect
from a11y_assist.adb.client import Adb, adb_program, require_ready
from a11y_assist.errors import DeviceError
from device import Fault
from tests.adb.slides import pages


def refusal(serial=None):
    with pytest.raises(DeviceError) as caught:
        connect(serial, notify=print)
    assert "\n" not in str(caught.value)
    assert inspect(serial).problem == str(caught.value)
    return str(caught.value)


def test_no_device(rig):
    rig.kill_server()  # so that it forgets the devices of other tests
    rig.adb("start-server")
    assert "No device is attached" in refusal()


def test_the_only_device_needs_no_serial(standin):
    with connect(None, notify=print) as phone:
        assert phone.capture().source == phone.serial == standin.serial


def test_a_wrong_serial_lists_the_right_one(standin):
    assert f"pass one of: {standin.serial}" in refusal("emulator-1")


def test_several_devices_need_a_choice(rig, monkeypatch):
    first, second = rig.plug(pages()), rig.plug(pages()[1:])
    assert all(part in refusal() for part in (first.serial, second.serial, "--device"))
    monkeypatch.setenv("ANDROID_SERIAL", second.serial)
    with connect(None, notify=print) as phone:
        assert phone.capture().title == "Second"


def test_an_unauthorised_device_points_to_its_prompt(rig):
    rig.plug(pages(), faults=[Fault.UNAUTHORISED])
    assert "Allow USB debugging" in refusal()
    assert inspect(None).state == "unauthorized"


@pytest.mark.parametrize(
    ("state", "advice"), [("no", "udev"), ("offline", "plug it in"), ("recovery", "Start Android")]
)
def test_other_states_name_the_next_step(state, advice):
    with pytest.raises(DeviceError, match=advice):
        require_ready("R5", {"R5": state})


def test_missing_adb_says_how_to_install_it(rig, monkeypatch, tmp_path):
    rig.kill_server()
    monkeypatch.setenv("ADBUTILS_ADB_PATH", str(tmp_path / "adb"))
    assert "apt install adb" in refusal()
    rig.adb("start-server")


@pytest.mark.parametrize("variable", ["ANDROID_HOME", "ANDROID_SDK_ROOT", "HOME"])
def test_adb_is_found_in_the_sdk(monkeypatch, tmp_path, variable):
    adb = tmp_path / ("Android/Sdk" if variable == "HOME" else "") / "platform-tools" / "adb"
    adb.parent.mkdir(parents=True)
    adb.touch(0o755)
    for name in ("ANDROID_HOME", "ANDROID_SDK_ROOT", "ADBUTILS_ADB_PATH"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv(variable, str(tmp_path))
    assert adb_program() == str(adb)


def test_a_server_that_is_up_needs_no_adb_program(standin, monkeypatch, tmp_path):
    monkeypatch.setenv("ADBUTILS_ADB_PATH", str(tmp_path / "adb"))
    found = inspect(standin.serial)
    assert (found.state, found.problem) == ("device", None)


def test_a_wireless_serial_may_hold_a_space(monkeypatch):
    serial = "adb-R5CT (2)._adb-tls-connect._tcp"
    listing = f"{serial}\tdevice\n".encode()
    with socket.create_server(("127.0.0.1", 0)) as server:
        monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", str(server.getsockname()[1]))
        monkeypatch.delenv("ANDROID_ADB_SERVER_HOST", raising=False)

        def answer():
            with server.accept()[0] as link:
                link.recv(100)
                link.sendall(b"OKAY%04x%b" % (len(listing), listing))

        threading.Thread(target=answer).start()
        assert Adb().states() == {serial: "device"}


@pytest.mark.parametrize("port", ["", "tcp:5037", "70000"])
def test_a_bad_server_port_is_named(monkeypatch, port):
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", port)
    assert "ANDROID_ADB_SERVER_PORT" in refusal()


def test_the_adb_server_is_started_quietly(rig, capfd):
    standin = rig.plug(pages())
    rig.kill_server()
    with connect(standin.serial, notify=print) as phone:
        assert phone.capture().title == "First"
    assert capfd.readouterr() == ("", "")


def test_inspecting_changes_nothing(standin):
    standin.inject(Fault.TALKBACK)
    found = inspect(None)
    assert (found.serial, found.state, found.route, found.problem) == (standin.serial, "device", Route.AGENT, None)
    assert found.screen_reader == "TalkBackService"
    assert not standin.calls
    assert not standin.files


def test_the_demo_plays_once_through(monkeypatch):
    monkeypatch.setattr(demo, "SECONDS_A_SCREEN", 0)
    with connect("demo", notify=print) as phone:
        screens = list(phone.screens(threading.Event()))
        assert [phone.capture().title for _ in range(2)] == ["Fernway", "Monstera"]
    assert len(screens) == 6
    assert all((screen.source, screen.dpi, screen.image.size) == ("demo", 420, (1080, 2400)) for screen in screens)


def test_the_demo_needs_no_adb():
    script = (
        "import sys; from a11y_assist.adb import connect; connect('demo', notify=print).capture();"
        "sys.exit('adbutils' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
