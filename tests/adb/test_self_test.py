"""`doctor --self-test`."""

import pytest

from a11y_assist.adb import self_test
from device import Fault, reports


@pytest.fixture
def report(run):
    def self_tested(serial):
        ended = run("doctor", "--self-test", "--device", serial)
        assert not any(private in ended.output for private in (serial, "First", "com.example", "/"))
        return ended.exit_code, dict(line.split()[:2] for line in ended.stdout.splitlines() if line[0] != " ")

    return self_tested


def test_a_sound_device_passes_and_is_left_as_it_was(standin, report):
    status, steps = report(standin.serial)
    assert (status, steps.pop("services"), set(steps.values())) == (0, "skipped", {"ok"})
    assert {"agent", "picture", "events", "ports", "clean-up", "plain"} <= set(steps)
    assert (standin.files, standin.taps, standin.automation_held, standin.shade_open) == ({}, [], False, False)


def test_talkback_is_checked_and_never_silenced(standin, report):
    standin.inject(Fault.TALKBACK)
    status, steps = report(standin.serial)
    assert (status, steps["services"], steps["plain"], standin.calls["talkback_silenced"]) == (0, "ok", "skipped", 0)


@pytest.mark.parametrize(
    ("fault", "step"),
    [(Fault.AGENT_UNFIT, "agent"), (Fault.NO_EVENTS, "events"), (Fault.FAILED_SCREENSHOT, "picture")],
)
def test_a_fault_fails_its_own_step(standin, report, monkeypatch, fault, step):
    monkeypatch.setattr(self_test, "_EVENT_SECONDS", 0.1 if fault is Fault.NO_EVENTS else 10)
    standin.inject(fault)
    status, steps = report(standin.serial)
    assert (status, [name for name, outcome in steps.items() if outcome == "failed"]) == (2, [step])


def test_a_port_that_opens_is_found(standin, report, monkeypatch):
    sockets = reports.sockets
    monkeypatch.setattr(reports, "sockets", lambda it: sockets(type("", (), {"serving": bool(it.agent)})))
    assert report(standin.serial)[1]["ports"] == "failed"


def test_no_device_names_no_other(standin, run):
    ended = run("doctor", "--self-test", "--device", "emulator-1")
    assert ended.exit_code == 2 and standin.serial not in ended.output
