"""Screen readers, other tools and the open port."""

import pytest

from a11y_assist.adb import Route, inspect, routes
from a11y_assist.adb.routes import choose_route
from a11y_assist.adb.survey import Survey
from a11y_assist.errors import DeviceError
from device import Fault
from device.rig import wait_until

ONLINE_PHONE = (Fault.REAL_PHONE, Fault.NETWORK_UP)


@pytest.fixture(autouse=True)
def frequent_reviews(monkeypatch):
    monkeypatch.setattr(routes, "REVIEW_SECONDS", 0.1)


@pytest.mark.parametrize("faults", [(), (Fault.REAL_PHONE,)], ids=["emulator", "flight mode"])
def test_fast_is_the_default_where_its_port_is_out_of_reach(standin, open_phone, notices, faults):
    standin.inject(*faults)
    phone = open_phone(standin)
    assert (phone.capture().title, phone.route, notices) == ("First", Route.FAST, [])


def test_a_phone_on_a_network_gets_no_open_port(standin, open_phone, notices):
    standin.inject(*ONLINE_PHONE)
    phone = open_phone(standin)
    assert (phone.capture().title, phone.route) == ("First", Route.PLAIN)
    assert standin.calls["server_start"] == 0
    assert not standin.files
    [notice] = notices
    assert all(part in notice for part in ("wlan0", "--capture fast", "anyone on its network"))


def test_asking_for_fast_there_discloses_the_port(standin, open_phone, notices):
    standin.inject(*ONLINE_PHONE)
    assert open_phone(standin, capture=Route.FAST).route is Route.FAST
    assert "port 9008" in notices[0]


def test_joining_a_network_closes_the_port(standin, watch):
    standin.inject(Fault.REAL_PHONE)
    watcher = watch(standin)
    watcher.next()
    standin.inject(Fault.NETWORK_UP)
    wait_until(lambda: not standin.serving and watcher.phone.route is Route.PLAIN)
    standin.advance()
    assert "Second" in (watcher.next().title for _ in range(2))


def test_talkback_stays_on_through_every_server_start(standin, watch, notices):
    standin.inject(Fault.TALKBACK)
    watcher = watch(standin)
    watcher.next()
    assert "talkback" in notices[0]
    standin.crash_server()
    standin.advance()
    assert watcher.next().title == "Second"
    assert (standin.calls["server_start"], standin.calls["talkback_silenced"]) == (2, 0)


def test_talkback_stays_on_when_a_shared_server_restarts(standin, open_phone):
    standin.inject(Fault.TALKBACK, Fault.OTHER_SERVER)
    phone = open_phone(standin)
    phone.capture()
    standin.automation_flags = 0
    phone.capture()
    assert standin.calls["talkback_silenced"] == 0


def test_plain_is_never_the_default_under_talkback(standin, open_phone, notices):
    standin.inject(Fault.TALKBACK, *ONLINE_PHONE)
    with pytest.raises(DeviceError, match=r"flight mode.*--capture fast.*--capture plain"):
        open_phone(standin)
    assert not standin.calls
    assert open_phone(standin, capture=Route.PLAIN).capture().title == "First"
    assert "will silence it" in notices[0]


def test_turning_talkback_on_stops_plain_capture(standin, watch, notices):
    standin.inject(*ONLINE_PHONE)
    watcher = watch(standin)
    watcher.next()
    watcher.let_dumps_pass(1)
    standin.inject(Fault.TALKBACK)
    wait_until(lambda: "would silence it" in notices[-1])
    dumps = standin.calls["dump"]
    standin.advance()
    assert standin.calls["talkback_silenced"] == 0
    standin.clear(Fault.TALKBACK)
    assert watcher.next().title == "Second"
    assert standin.calls["dump"] > dumps


def test_before_android_7_no_route_spares_a_screen_reader():
    device = Survey("emulator-5554", True, 23, (), "com.example.reader", None, False, None)
    with pytest.raises(DeviceError, match="before Android 7"):
        choose_route(Route.AUTO, device)


@pytest.mark.parametrize("route", list(Route))
def test_another_tool_is_named_and_left_alone(standin, open_phone, route):
    standin.inject(Fault.OTHER_CLIENT)
    with pytest.raises(DeviceError, match="held by Appium"):
        open_phone(standin, capture=route)
    assert inspect(standin.serial).conflict == "Appium"
    assert not standin.calls


@pytest.mark.parametrize("route", [Route.FAST, Route.PLAIN])
def test_a_tool_that_arrives_after_the_look_is_a_conflict_too(standin, open_phone, monkeypatch, route):
    monkeypatch.setattr(routes, "REVIEW_SECONDS", 60)
    phone = open_phone(standin, capture=route)
    standin.inject(Fault.OTHER_CLIENT)
    with pytest.raises(DeviceError, match="held by another automation tool"):
        phone.capture()


def test_someone_elses_server_is_shared_and_left_running(standin, open_phone, notices):
    standin.inject(Fault.OTHER_SERVER)
    with open_phone(standin) as phone:
        assert phone.capture().title == "First"
    assert "left running" in notices[0]
    assert (standin.calls["server_start"], standin.automation_flags) == (0, 0)


def test_the_device_is_free_between_captures_on_demand(standin, open_phone):
    phone = open_phone(standin)
    assert not standin.serving
    for title in ("First", "Second"):
        assert phone.capture().title == title
        phone.release()
        assert not standin.serving
        standin.advance()
    assert standin.calls["push"] == 1


def test_plain_leaves_no_file_where_it_must_use_one(standin, open_phone):
    standin.inject(Fault.NO_TERMINAL)
    phone = open_phone(standin, capture=Route.PLAIN)
    assert phone.capture().title == "First"
    assert not standin.files
