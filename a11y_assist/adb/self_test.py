"""Tries on a real device what the stand-in cannot prove. What it reports holds nothing of the screen or its owner."""

import contextlib
import re
import statistics
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from a11y_assist.adb.agent import DEVICE_PATH
from a11y_assist.adb.base import Route
from a11y_assist.adb.client import Adb
from a11y_assist.adb.routes import Connection
from a11y_assist.adb.screenshots import Camera
from a11y_assist.adb.settling import ScreenPoller
from a11y_assist.adb.survey import read_bound_services, read_holder, read_services
from a11y_assist.adb.touches import parse_panels
from a11y_assist.errors import DeviceError
from a11y_assist.privacy.fields import SecretFields
from a11y_assist.screen import Screen

_TIMED_DUMPS = 5
_EVENT_SECONDS = 3.0
# A row of /proc/net/tcp whose state is LISTEN and whose user is root or the shell.
_LISTENING = re.compile(r"^ *\d+: \w+:(\w{4}) \S+ 0A \S+ \S+ \S+ +(?:0|2000) ", re.MULTILINE)


class Step(NamedTuple):
    subject: str
    passed: bool | None
    """None when it could not be tried."""
    detail: str


def run_self_test(serial: str) -> Iterator[Step]:
    """Yields each step as it ends. It opens and closes Quick Settings, and changes nothing else."""
    adb = Adb(serial)
    for subject, steps in (("android", _describe), ("agent", _try_agent), ("plain", _try_plain)):
        yield from _guarded(subject, steps, adb)


def _guarded(subject: str, steps: Callable[[Adb], Iterator[Step]], adb: Adb) -> Iterator[Step]:
    try:
        yield from steps(adb)
    except DeviceError as error:
        yield Step(subject, False, str(error).replace(adb.serial, "this device"))


def _describe(adb: Adb) -> Iterator[Step]:
    names = ("product.brand", "product.model", "build.version.release", "build.version.sdk")
    brand, model, release, level = (adb.text(f"getprop ro.{name}")[:40] for name in names)
    yield Step("android", True, f"{brand} {model}, Android {release} (API {level})")
    has_panel = bool(parse_panels(adb.text("getevent -lp")))
    yield Step("touches", has_panel or None, "A touchscreen is listed." if has_panel else "adb sees no touchscreen.")


def _try_agent(adb: Adb) -> Iterator[Step]:
    ports, services = _ports(adb), read_bound_services(adb)
    with _connected(adb, Route.AGENT) as connection:
        screen, seconds = _capture(adb, connection)
        windows = sum(map(len, screen.windows))
        found = f"{windows} windows and {len(screen.elements)} nodes of the app, {seconds:.1f} s after the start"
        yield Step("agent", bool(screen.elements), found)
        yield Step("pace", True, f"{_dump_milliseconds(adb, connection):.0f} ms a tree")
        size = "{} x {}".format(*screen.image.size) if screen.image else "None was usable. Leave any secure screen."
        yield Step("picture", screen.image is not None, size)
        yield Step("settings", screen.dpi is not None, f"{screen.dpi} dpi, font scale {screen.state.font_scale}")
        yield _try_events(adb, connection)
        yield _compare_ports(ports, _ports(adb))
        if services:
            still = (read_bound_services(adb) or frozenset()) & services
            yield Step("services", still == services, f"{len(still)} of {len(services)} stayed on.")
        else:
            yield Step("services", None, "None is on. Turn on TalkBack to try this.")
    folder, _, name = DEVICE_PATH.rpartition("/")
    clean = read_holder(adb) is None and name not in adb.text(f"ls {folder}")
    yield Step("clean-up", clean, "The agent and its file are gone." if clean else "The agent or its file is left.")


def _try_plain(adb: Adb) -> Iterator[Step]:
    if read_services(adb).screen_reader:
        yield Step("plain", None, "It would interrupt the screen reader.")
        return
    with _connected(adb, Route.PLAIN) as connection:
        screen, seconds = _capture(adb, connection)
    yield Step("plain", bool(screen.elements), f"{len(screen.elements)} nodes of the app in {seconds:.1f} s")


def _try_events(adb: Adb, connection: Connection) -> Step:
    connection.dump(adb)
    try:
        adb.text("cmd statusbar expand-settings")
        woken = connection.wait_for_change(_EVENT_SECONDS)
    finally:
        adb.text("cmd statusbar collapse")
    return Step("events", woken, f"{'An' if woken else 'No'} event came when Quick Settings opened.")


def _compare_ports(before: set[str] | None, during: set[str] | None) -> Step:
    if before is None or during is None:
        return Step("ports", None, "This device does not list them.")
    opened = ", ".join(str(int(port, 16)) for port in sorted(during - before))
    return Step("ports", not opened, f"Opened: {opened}." if opened else "None was opened.")


def _ports(adb: Adb) -> set[str] | None:
    table = adb.text("cat /proc/net/tcp /proc/net/tcp6")
    return set(_LISTENING.findall(table)) if "local_address" in table else None


@contextlib.contextmanager
def _connected(adb: Adb, route: Route) -> Iterator[Connection]:
    connection = Connection(adb, route, notify=lambda _: None)
    try:
        yield connection
    finally:
        connection.release()


def _capture(adb: Adb, connection: Connection) -> tuple[Screen, float]:
    began = time.monotonic()
    screen = ScreenPoller(connection, Camera(adb.serial), SecretFields(), None, None).changed_screen(adb)
    assert screen is not None  # to a new poller, any screen is a change
    return screen, time.monotonic() - began


def _dump_milliseconds(adb: Adb, connection: Connection) -> float:
    times = []
    for _ in range(_TIMED_DUMPS):
        began = time.monotonic()
        connection.dump(adb)
        times.append(time.monotonic() - began)
    return 1000 * statistics.median(times)
