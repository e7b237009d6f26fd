"""The live view and its keys."""

import io
import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import pytest
from rich.cells import cell_len

from a11y_assist.results import Control, Finding, ScreenResult, Severity, Suggestion
from a11y_assist.screen import Box
from a11y_assist.watch.live_view import LiveDisplay
from a11y_assist.watch.narration import Wording
from a11y_assist.watch.state import DeviceStatus, WatchState
from device.rig import HAS_ADB, Rig, wait_until
from device.watcher import COMMAND, ROOT
from tests.voice.programs import Programs

termios = pytest.importorskip("termios")
ENTER_VIEW, LEAVE_VIEW, SHOW_CURSOR = b"\x1b[?1049h", b"\x1b[?1049l", b"\x1b[?25h"


@contextmanager
def in_terminal(*arguments, **env):
    """The process, the keyboard, and all that the terminal has been sent. The terminal must be left as it was."""
    keyboard, terminal = os.openpty()
    before, shown = termios.tcgetattr(keyboard), bytearray()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **env}
    login = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
    command = [sys.executable, "-S", "-c", login, *COMMAND, "watch", "--no-model", *arguments]
    process = subprocess.Popen(command, stdin=terminal, env=environment, cwd=ROOT)
    os.close(terminal)

    def read():
        with suppress(OSError):
            while output := os.read(keyboard, 2**16):
                shown.extend(output)

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    try:
        yield process, keyboard, shown
        assert process.wait(20) == 0
        reader.join()
        assert termios.tcgetattr(keyboard) == before
    finally:
        process.kill()
        process.wait()
        os.close(keyboard)


@pytest.mark.parametrize("ending", [b"q", b"\x03", signal.SIGTERM])
def test_the_terminal_is_restored_and_keeps_the_findings(ending):
    with in_terminal("--device", "demo") as (process, keyboard, shown):
        wait_until(lambda: b"missing-label" in shown)
        os.write(keyboard, ending) if isinstance(ending, bytes) else process.send_signal(ending)
    view, left, after = shown.partition(LEAVE_VIEW)
    assert ENTER_VIEW in view and left and SHOW_CURSOR in shown
    assert b"missing-label" in after


@pytest.mark.skipif(not HAS_ADB, reason="needs adb")
def test_without_colour_it_is_plain_and_keys_mute_and_pause(tmp_path):
    programs = Programs(tmp_path)
    programs.add("espeak-ng")
    with Rig() as rig:
        standin = rig.plug()
        arguments = ("--device", standin.serial, "--speak", "--engine", "espeak-ng")
        with in_terminal(*arguments, NO_COLOR="1", **programs.ahead_of_path) as (_, keyboard, shown):
            wait_until(lambda: b"Screen:" in shown)
            os.write(keyboard, b"mp")
            wait_until(lambda: not standin.automation_held and "Muted." in programs.said)
            standin.advance()
            os.write(keyboard, b"p")
            wait_until(lambda: shown.count(b"Screen:") == 2)
            os.write(keyboard, b"q")
    assert programs.said[-1] == "Muted."
    assert b"\x1b" not in shown


@pytest.mark.parametrize(("width", "height"), [(80, 24), (200, 60), (40, 12), (5, 3)])
def test_the_view_fits_and_a_guess_stays_marked_when_cut_short(monkeypatch, width, height):
    box, words = Box(0, 0, 9, 9), "[red]设置\x1b[2J " * 30
    guess = Control(box, None, Suggestion(words, 0.9, ""), f"{words}, button, suggested", "Button", "", "", "", "")
    finding = Finding("missing-label", Severity.ERROR, box, words, group="one")
    result = ScreenResult("demo", "app", words, elements=(guess,) * 100, findings=(finding,))
    state = WatchState(
        {"demo": DeviceStatus("demo", result, cursor=99)}, Wording(as_is=False), on_demand=False, speaks=False
    )
    state.note_problems(result)
    for name, value in (("COLUMNS", width), ("LINES", height), ("TTY_COMPATIBLE", 0)):
        monkeypatch.setenv(name, str(value))
    monkeypatch.setattr(sys, "stdout", output := io.StringIO())
    display = LiveDisplay(state, print)
    display.console.print(display.layout(width))
    rows = output.getvalue().splitlines()
    assert len(rows) == height and max(map(cell_len, rows)) <= width
    assert "\x1b" not in output.getvalue()
    if width >= 40:
        assert any("100 [red]设置" in row and "guess 90%" in row for row in rows)
