"""What a device's settings and system tools say of it. Asking starts and changes nothing."""

import re
from dataclasses import dataclass

from a11y_assist.adb import fast
from a11y_assist.adb.base import UNKNOWN_HOLDER
from a11y_assist.adb.client import Adb
from a11y_assist.screen import DeviceState
from a11y_assist.screen.state import STATE_COMMAND, parse_state

UNKNOWN_NETWORK = "interfaces could not be listed"

# Services that someone may depend on to use the device at all. An unknown screen reader shows in touch exploration.
_ASSISTIVE = re.compile(r"talkback|talkman|screen_?reader|voiceview|brl|braille|switch_?access|voice_?access", re.I)
_PRIVATE_INTERFACE = re.compile(r"lo|dummy\d+")
_AUTOMATION_TOOLS = {
    "io.appium.uiautomator2": "Appium",
    "dev.mobile.maestro": "Maestro",
    "com.github.uiautomator.test": "an old uiautomator2 agent",
    "com.wetest.uia2": "a uiautomator2 server on another port",
    " instrument ": "an instrumented test",
}


@dataclass(frozen=True)
class Survey:
    serial: str
    emulator: bool
    api_level: int | None
    networks: tuple[str, ...]
    """The interfaces through which others could reach a port on it."""
    screen_reader: str | None
    keyboard: str | None
    serving: bool
    """Someone else's uiautomator2 server is up, and can be shared."""
    holder: str | None
    """The tool that has Android's one automation connection."""


def survey(adb: Adb) -> Survey:
    networks = read_networks(adb)
    # Any adbd on local port 5555 is named emulator-5554, a forwarded phone too, so the name alone is not enough.
    emulator = adb.serial.startswith("emulator-") and (
        networks == (UNKNOWN_NETWORK,) or any(adb.text(f"getprop ro.{part}.qemu") == "1" for part in ("kernel", "boot"))
    )
    serving = fast.is_serving(adb)
    level = re.fullmatch(r"\d{1,4}", adb.text("getprop ro.build.version.sdk"))
    return Survey(
        adb.serial,
        emulator,
        int(level[0]) if level else None,
        () if emulator else networks,
        read_screen_reader(adb),
        next(iter(_components(adb, "default_input_method")), None),
        serving,
        "a uiautomator2 server" if serving else _read_holder(adb),
    )


def read_networks(adb: Adb) -> tuple[str, ...]:
    names = re.findall(r"^\d+: ([\w.-]+)\S* +inet", adb.text("ip -o addr show up"), re.MULTILINE)
    if not names:  # even flight mode leaves the loopback
        return (UNKNOWN_NETWORK,)
    return tuple(sorted({name for name in names if not _PRIVATE_INTERFACE.fullmatch(name)}))


def read_screen_reader(adb: Adb) -> str | None:
    services = _components(adb, "enabled_accessibility_services")
    known = next((package for package, service in services.items() if _ASSISTIVE.search(service)), None)
    if services and not known and adb.text("settings get secure touch_exploration_enabled") == "1":
        return ", ".join(services)
    return known


def read_state(adb: Adb) -> DeviceState:
    return parse_state(adb.text(STATE_COMMAND))


def is_notification_showing(adb: Adb) -> bool:
    """Tells whether the window that draws banners, from Android 11 on, is visible."""
    windows = adb.text("dumpsys window windows").split("Window #")
    return any(re.match(r".* NotificationShade}:", window) and "isVisible=true" in window for window in windows)


def _components(adb: Adb, setting: str) -> dict[str, str]:
    """Returns the components in a setting, by package."""
    value = adb.text(f"settings get secure {setting}")
    components = (re.fullmatch(r"([\w.]+)/[\w.$]+", part) for part in value.split(":"))
    return {component[1]: component[0] for component in components if component}


def _read_holder(adb: Adb) -> str | None:
    if "Ui Automation[" not in adb.text("dumpsys accessibility"):
        return None
    processes = adb.text("ps -A -o ARGS")
    return next((tool for mark, tool in _AUTOMATION_TOOLS.items() if mark in processes), UNKNOWN_HOLDER)
