"""A watcher outlives every fault, and lets go when told to."""

import threading
import time

import pytest

from a11y_assist.adb import Route, client, live, settling
from a11y_assist.errors import DeviceError
from device import Fault
from device.rig import wait_until
from tests.adb.slides import pages


@pytest.fixture
def short_deadlines(monkeypatch):
    monkeypatch.setattr(client, "CALL_SECONDS", 1.0)
    monkeypatch.setattr(settling, "EMPTY_TREE_SECONDS", 0.05)


def assert_carries_on(watcher, notices, told):
    watcher.standin.advance()
    assert watcher.next().title == "Second"
    assert told in notices[0]
    assert notices[1:] == [f"Reading {watcher.standin.serial} again."]


@pytest.mark.parametrize(
    ("route", "fault", "told"),
    [
        (Route.AUTO, Fault.HANG, "no answer"),
        (Route.AUTO, Fault.UNPLUGGED, "emulator"),
        (Route.AUTO, Fault.EMPTY_TREE, "Could not read"),
        (Route.AUTO, Fault.DUMP_ERROR, "IllegalStateException"),
        (Route.PLAIN, Fault.DUMP_ERROR, "died 3 times"),
        (Route.FAST, Fault.HANG, "no answer"),
        (Route.FAST, Fault.UNPLUGGED, "emulator"),
        (Route.FAST, Fault.EMPTY_TREE, "Could not read"),
        (Route.FAST, Fault.NULL_TREE, "Could not read"),
        (Route.FAST, Fault.AUTOMATION_LOST, "server"),
        (Route.PLAIN, Fault.UNPLUGGED, "emulator"),
        (Route.PLAIN, Fault.EMPTY_TREE, "Could not read"),
    ],
)
def test_a_fault_is_told_once_and_survived(standin, watch, notices, short_deadlines, route, fault, told):
    watcher = watch(standin, capture=route)
    watcher.next()
    notices.clear()
    standin.inject(fault)
    wait_until(lambda: notices)
    standin.clear()
    assert_carries_on(watcher, notices, told)


@pytest.mark.parametrize("event", ["reboot", "kill-server"])
def test_a_restart_is_survived_on_the_same_device(rig, standin, watch, notices, event):
    other = rig.plug(pages()[2:])
    watcher = watch(standin)
    watcher.next()
    rig.adb("-s", standin.serial, event)
    wait_until(lambda: notices)
    assert_carries_on(watcher, notices, standin.serial)
    assert not other.calls


@pytest.mark.parametrize("route", [Route.AGENT, Route.FAST])
@pytest.mark.parametrize("fault", [Fault.EMPTY_TREE, Fault.DUMP_ERROR])
def test_an_unreadable_screen_restarts_nothing(standin, watch, notices, short_deadlines, route, fault):
    watcher = watch(standin, capture=route)
    watcher.next()
    notices.clear()
    standin.inject(fault)
    watcher.let_dumps_pass(6)
    starts = standin.calls["server_start"] + standin.calls["agent_start"]
    assert (len(notices), starts, watcher.seen.qsize()) == (1, 1, 0)


def test_a_plain_dump_that_dies_is_tried_again(standin, open_phone, monkeypatch):
    monkeypatch.setattr(settling, "EMPTY_TREE_SECONDS", 0)
    standin.inject(Fault.DUMP_DIES)
    assert open_phone(standin, capture=Route.PLAIN).capture().title == "First"


def test_a_device_that_returns_unauthorised_says_so(standin, watch, notices):
    watcher = watch(standin)
    watcher.next()
    standin.inject(Fault.UNAUTHORISED)
    wait_until(lambda: any("Allow USB debugging" in notice for notice in notices))
    standin.advance()
    standin.clear()
    assert watcher.next().title == "Second"


@pytest.mark.parametrize("route", [Route.FAST, Route.PLAIN])
def test_an_empty_tree_is_an_error_not_a_screen(standin, open_phone, short_deadlines, route):
    standin.inject(Fault.EMPTY_TREE)
    with pytest.raises(DeviceError, match="Could not read"):
        open_phone(standin, capture=route).capture()


def test_one_capture_mends_a_broken_server(standin, open_phone):
    phone = open_phone(standin, capture=Route.FAST)
    phone.capture()
    standin.inject(Fault.AUTOMATION_LOST)
    assert phone.capture().title == "First"


@pytest.mark.timeout(30)
@pytest.mark.parametrize("how", ["stop", "close"])
def test_a_hung_call_does_not_hold_up_the_end(standin, watch, monkeypatch, how):
    monkeypatch.setattr(client, "CALL_SECONDS", 3600)
    watcher = watch(standin)
    watcher.next()
    toucher = threading.Thread(target=lambda: list(watcher.phone.touches(watcher.stop)))
    toucher.start()
    wait_until(lambda: standin.touch_readers)
    standin.inject(Fault.HANG)
    time.sleep(live.POLL_SECONDS[Route.AGENT] + 0.1)  # so that a request is under way
    if how == "stop":
        watcher.end()
    watcher.phone.close()
    watcher.thread.join()
    toucher.join()
    wait_until(lambda: standin.open_streams == 0)
    assert not standin.automation_held


def test_a_tap_lands_once(standin, open_phone):
    phone = open_phone(standin)
    phone.tap(10, 20)
    standin.inject(Fault.LOST_TAP_REPLY)
    with pytest.raises(DeviceError, match="not sent again"):
        phone.tap(30, 40)
    assert standin.taps == [(10, 20), (30, 40)]
