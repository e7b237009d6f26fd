"""Reads single key presses, and puts the terminal back as it was."""

import os
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

END_OF_INPUT = "end of input"
_KEY = re.compile(r"\x1b[\[O][\d;]*[A-Za-z~]|\r\n|.", re.DOTALL)
_NAMES = {"\r": "enter", "\n": "enter", "\r\n": "enter", " ": "space", "\x1b": "escape"}
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_WINDOWS_ARROWS = {b"H": "up", b"P": "down", b"M": "right", b"K": "left"}
_POLL_SECONDS = 0.02


def key_names(typed: str) -> Iterator[str]:
    for key in _KEY.findall(typed):
        is_sequence = key.startswith("\x1b") and len(key) > 1
        yield _ARROWS.get(key[-1], "") if is_sequence else _NAMES.get(key, key.lower())


@contextmanager
def reading_keys(pressed: Callable[[str], None], *, from_keyboard: bool, from_pipe: bool) -> Iterator[bool]:
    """Calls `pressed` on another thread. Gives whether a keyboard is being read."""
    if not (from_keyboard and _has_keyboard()):
        if from_pipe and not (sys.stdin and sys.stdin.isatty()):
            _in_background(_read_stream, pressed)
        yield False
    elif sys.platform == "win32":
        import msvcrt

        done = threading.Event()
        _in_background(partial(poll_console, msvcrt.kbhit, msvcrt.getch, done), pressed)
        try:
            yield True
        finally:
            done.set()
    else:
        import termios
        import tty

        before = termios.tcgetattr(sys.stdin)
        try:
            tty.setcbreak(sys.stdin)
            mode = termios.tcgetattr(sys.stdin)
            # Ctrl-Z would leave the device held and the terminal changed; "p" pauses instead.
            mode[tty.CC][termios.VSUSP] = os.fpathconf(sys.stdin.fileno(), "PC_VDISABLE")
            termios.tcsetattr(sys.stdin, termios.TCSANOW, mode)
            _in_background(_read_stream, pressed)
            yield True
        finally:
            with suppress(termios.error):  # its window has been closed
                termios.tcsetattr(sys.stdin, termios.TCSANOW, before)


def _has_keyboard() -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    if sys.platform == "win32":
        return True
    try:  # a background job that touched the terminal would be stopped
        return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    except OSError:
        return False


def _in_background(read: Callable[[Callable[[str], None]], None], pressed: Callable[[str], None]) -> None:
    threading.Thread(target=read, args=(pressed,), name="keys", daemon=True).start()


def _read_stream(pressed: Callable[[str], None]) -> None:
    with suppress(OSError):
        while typed := os.read(0, 1024):  # not through sys.stdin, whose lock this thread would hold at exit
            for name in key_names(typed.decode(errors="ignore")):
                pressed(name)
    pressed(END_OF_INPUT)


def poll_console(
    has_key: Callable[[], object], read: Callable[[], bytes], done: threading.Event, pressed: Callable[[str], None]
) -> None:
    """Reads the Windows console. It polls, as a thread that is blocked in `getch` at exit leaves the console raw."""
    while not done.wait(_POLL_SECONDS):
        while has_key():
            key = read()
            if key in (b"\x00", b"\xe0") and has_key():  # alone, the second is a letter such as "à"
                pressed(_WINDOWS_ARROWS.get(read(), ""))
            elif key.isascii():
                pressed("q" if key == b"\x03" else next(key_names(key.decode())))  # `getch` takes Ctrl-C for a key
