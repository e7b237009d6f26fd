"""Which route is taken, and what that means for screen readers, other tools and the open port."""

import pytest

from a11y_assist.adb import Route, client, inspect, live, routes
from a11y_assist.adb.routes import choose_route
from a11y_assist.adb.survey import Services, Survey
from a11y_assist.errors import DeviceError
from device import Fault, reports
from device.rig import wait_until

ONLINE_PHONE = (Fault.REAL_PHONE, Fault.NETWORK_UP)


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(routes, "SURVEY_LIFE_SECONDS", 0.1)
    monkeypatch.setattr(routes, "FIRST_TREE_SECONDS", 0.2)


@pytest.mark.parametrize("faults", [(), (*ONLINE_PHONE, Fault.TALKBACK)], ids=["emulator", "phone with TalkBack"])
def test_the_default_opens_no_port_and_leaves_nothing(standin, open_phone, notices, faults):
    standin.inject(*faults)
    with open_phone(standin) as phone:
        assert (phone.capture().title, phone.route, notices) == ("First", Route.AGENT, [])
    assert (standin.calls["server_start"], standin.calls["talkback_silenced"], standin.files) == (0, 0, {})
    wait_until(lambda: not standin.automation_held)


def test_an_event_wakes_the_poll(standin, watch, monkeypatch):
    monkeypatch.setitem(live.POLL_SECONDS, Route.AGENT, 3600)
    watcher = watch(standin)
    for title in ("First", "Second", "Third"):
        assert watcher.next().title == title
        standin.advance()


def test_a_change_without_an_event_is_still_seen(standin, watch):
    standin.inject(Fault.NO_EVENTS)
    watcher = watch(standin)
    watcher.next()
    standin.advance()
    assert watcher.next().title == "Second"


@pytest.mark.parametrize(
    ("fault", "why"),
    [
        (Fault.NO_AGENT, "ended with status 134"),
        (Fault.FULL_STORAGE, "could not be copied"),
        (Fault.AGENT_UNFIT, "failed with NoSuchMethodException"),
        (Fault.AGENT_GARBLED, "garbled"),
        (Fault.AGENT_STALLED, "no answer"),
        (Fault.AGENT_BLIND, "gave no tree"),
        (Fault.AGENT_SUPPRESSES, "suspended the accessibility services"),
    ],
)
def test_an_agent_that_fails_gets_one_line_and_the_plain_route(standin, open_phone, notices, monkeypatch, fault, why):
    if fault is Fault.AGENT_STALLED:
        monkeypatch.setattr(client, "CALL_SECONDS", 0.7)
    standin.inject(fault, Fault.TALKBACK)
    phone = open_phone(standin)
    assert (phone.capture().title, phone.capture().title, phone.route) == ("First", "First", Route.PLAIN)
    [notice] = notices
    assert why in notice and "plain route" in notice and "TalkBackService" in notice and notice.isprintable()
    assert (standin.calls["server_start"], standin.files, standin.agent) == (0, {}, None)


def test_asking_for_the_agent_allows_no_other_route(standin, open_phone):
    standin.inject(Fault.NO_AGENT)
    with pytest.raises(DeviceError, match="status 134"):
        open_phone(standin, capture=Route.AGENT).capture()
    assert not standin.calls["dump"]


def test_an_agent_that_breaks_later_is_replaced_and_tried_again(standin, watch, notices, monkeypatch):
    monkeypatch.setattr(routes, "AGENT_RETRY_SECONDS", 0.5)
    watcher = watch(standin)
    watcher.next()
    standin.inject(Fault.AGENT_GARBLED)
    standin.advance()
    wait_until(lambda: notices)
    assert "Second" in (watcher.next().title for _ in range(2))
    standin.clear()
    wait_until(lambda: watcher.phone.route is Route.AGENT and standin.agent)
    assert len(notices) == 1


def test_a_killed_agent_is_started_again_unremarked(standin, watch, notices):
    watcher = watch(standin)
    watcher.next()
    watcher.let_dumps_pass(4)
    standin.crash_server()
    standin.advance()
    assert (watcher.next().title, watcher.phone.route, notices) == ("Second", Route.AGENT, [])


def test_a_sleeping_device_is_not_blamed_on_the_agent(standin, watch, notices):
    standin.inject(Fault.ASLEEP)
    watcher = watch(standin)
    wait_until(lambda: notices)
    standin.clear()
    assert (watcher.next().title, watcher.phone.route, standin.calls["agent_start"]) == ("First", Route.AGENT, 1)
    assert "Wake and unlock" in notices[0]


def test_asking_for_fast_states_the_risk_on_an_emulator_too(standin, open_phone, notices):
    assert open_phone(standin, capture=Route.FAST).route is Route.FAST
    assert all(part in notices[0] for part in ("any app", "shell commands", "port 9008"))


def test_talkback_stays_on_through_every_server_start(standin, watch, notices):
    standin.inject(Fault.TALKBACK)
    watcher = watch(standin, capture=Route.FAST)
    watcher.next()
    assert "TalkBack" in notices[1]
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


def test_watching_never_falls_back_to_silencing_talkback(standin, watch, notices):
    standin.inject(Fault.TALKBACK, Fault.NO_AGENT)
    watcher = watch(standin)
    wait_until(lambda: notices)
    [notice] = notices
    assert all(part in notice for part in ("status 134", "--on-demand", "--capture plain"))
    assert not standin.calls["dump"]
    standin.clear(Fault.TALKBACK)
    assert watcher.next().title == "First"


def test_turning_talkback_on_stops_plain_watching(standin, watch, notices):
    standin.inject(Fault.NO_AGENT)
    watcher = watch(standin)
    watcher.next()
    watcher.let_dumps_pass(1)
    standin.inject(Fault.TALKBACK)
    wait_until(lambda: "silent" in notices[-1])
    assert standin.calls["talkback_silenced"] == 0


@pytest.mark.parametrize(
    ("service", "depended_on"),
    [
        ("com.google.android.marvin.talkback/.TalkBackService", True),
        ("com.samsung.accessibility/.universalswitch.UniversalSwitchService", True),
        ("com.google.android.apps.accessibility.voiceaccess/.JustSpeakService", True),
        ("com.google.android.marvin.talkback/com.google.android.accessibility.selecttospeak.SelectToSpeak", False),
        ("org.example.pointer/.HeadPointer", False),
    ],
)
def test_plain_warns_of_any_service(standin, open_phone, notices, monkeypatch, service, depended_on):
    monkeypatch.setattr(reports, "secure_settings", lambda _: {"enabled_accessibility_services": service})
    name = service.rpartition(".")[2]
    open_phone(standin, capture=Route.PLAIN)
    assert name in notices[0]
    assert inspect(standin.serial).screen_reader == (name if depended_on else None)


def test_before_android_7_the_plain_route_is_used():
    choice = choose_route(Route.AUTO, Survey("emulator-5554", 23, Services(), None, False, None))
    assert choice.route is Route.PLAIN and "needs Android 7" in choice.notices[0]


@pytest.mark.parametrize("route", list(Route))
def test_another_tool_is_named_and_left_alone(standin, open_phone, route):
    standin.inject(Fault.OTHER_CLIENT)
    with pytest.raises(DeviceError, match="held by Appium"):
        open_phone(standin, capture=route)
    assert inspect(standin.serial).conflict == "Appium"
    assert not standin.calls


@pytest.mark.parametrize("route", [Route.AUTO, Route.FAST, Route.PLAIN])
def test_a_tool_that_arrives_after_the_look_is_a_conflict_too(standin, open_phone, monkeypatch, route):
    monkeypatch.setattr(routes, "SURVEY_LIFE_SECONDS", 60)
    phone = open_phone(standin, capture=route)
    standin.inject(Fault.OTHER_CLIENT)
    with pytest.raises(DeviceError, match=r"held by (another automation tool|Appium)"):
        phone.capture()


def test_someone_elses_server_is_shared_and_left_running(standin, open_phone, notices):
    standin.inject(Fault.OTHER_SERVER)
    with open_phone(standin) as phone:
        assert phone.capture().title == "First"
    assert "left running" in notices[0]
    assert (standin.calls["server_start"], standin.automation_flags) == (0, 0)


@pytest.mark.parametrize(("route", "pushes"), [(Route.AGENT, 2), (Route.FAST, 1)])
def test_the_device_is_free_between_captures_on_demand(standin, open_phone, route, pushes):
    phone = open_phone(standin, capture=route)
    assert not standin.automation_held
    for title in ("First", "Second"):
        assert phone.capture().title == title
        phone.release()
        assert not standin.automation_held
        standin.advance()
    assert standin.calls["push"] == pushes


def test_plain_leaves_no_file_where_it_must_use_one(standin, open_phone):
    standin.inject(Fault.NO_TERMINAL)
    phone = open_phone(standin, capture=Route.PLAIN)
    assert phone.capture().title == "First"
    assert not standin.files
