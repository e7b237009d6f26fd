"""What a device's settings and system tools say of it. Asking starts and changes nothing."""

import re
import time
from dataclasses import dataclass
from typing import NamedTuple

from a11y_assist.adb import agent, fast
from a11y_assist.adb.base import UNKNOWN_HOLDER
from a11y_assist.adb.client import Adb
from a11y_assist.screen import DeviceState
from a11y_assist.screen.state import STATE_COMMAND, parse_state

# Services that someone may depend on to use the device at all. An unknown screen reader shows in touch exploration.
_ASSISTIVE = re.compile(
    r"talkback|talkman|screen_?reader|voiceview|brl|braille|switch_?access|universal_?switch|voice_?access", re.I
)
_AUTOMATION_TOOLS = {
    "io.appium.uiautomator2": "Appium",
    "dev.mobile.maestro": "Maestro",
    "com.github.uiautomator.test": "an old uiautomator2 agent",
    "com.wetest.uia2": "a uiautomator2 server on another port",
    agent.MAIN_CLASS: "another run of a11y-assist",
    " instrument ": "an instrumented test",
}
_LETTING_GO_SECONDS = 0.5  # set by judgement: Android lists a client for a moment after its process has ended


class Services(NamedTuple):
    """The enabled accessibility services, each by the name of its class."""

    enabled: tuple[str, ...] = ()
    screen_reader: str | None = None
    """The one that a user may depend on: a screen reader, or a braille, switch or voice access service."""


@dataclass(frozen=True)
class Survey:
    serial: str
    api_level: int | None
    services: Services
    keyboard: str | None
    serving: bool
    """Someone else's uiautomator2 server is up, and can be shared."""
    holder: str | None
    """The tool that has Android's one automation connection."""


def survey(adb: Adb) -> Survey:
    serving = fast.is_serving(adb)
    level = re.fullmatch(r"\d{1,4}", adb.text("getprop ro.build.version.sdk"))
    return Survey(
        adb.serial,
        int(level[0]) if level else None,
        read_services(adb),
        next((package for package, _ in _components(adb, "default_input_method")), None),
        serving,
        "a uiautomator2 server" if serving else read_holder(adb),
    )


def read_services(adb: Adb) -> Services:
    names, known = [], []
    for package, service in _components(adb, "enabled_accessibility_services"):
        names.append(name := service.rpartition(".")[2])
        # TalkBack's package also holds Select to Speak and the Accessibility Menu.
        if _ASSISTIVE.search(name if "talkback" in package else f"{package}/{service}"):
            known.append(name)
    if names and not known and adb.text("settings get secure touch_exploration_enabled") == "1":
        known = [", ".join(names)]
    return Services(tuple(names), next(iter(known), None))


def read_bound_services(adb: Adb) -> frozenset[str] | None:
    """Returns the labels of the accessibility services that are running, or None if Android does not list them."""
    _, listed, services = adb.text("dumpsys accessibility").partition("services:{")
    return frozenset(re.findall(r"Service\[label=(.*?), feedbackType", services)) if listed else None


def read_holder(adb: Adb) -> str | None:
    """Names the tool that holds the automation connection. Android tells of one from API 28 on."""
    deadline = time.monotonic() + _LETTING_GO_SECONDS
    while "Ui Automation[" in adb.text("dumpsys accessibility"):
        processes = adb.text("ps -A -o ARGS")
        tool = next((mark for mark in _AUTOMATION_TOOLS if mark in processes), None)
        if tool not in (None, agent.MAIN_CLASS) or time.monotonic() > deadline:
            return _AUTOMATION_TOOLS.get(tool or "", UNKNOWN_HOLDER)
        adb.pause(0.05)
    return None


def read_state(adb: Adb) -> DeviceState:
    return parse_state(adb.text(STATE_COMMAND))


def is_awake(adb: Adb) -> bool:
    return not re.search(r"mWakefulness=(Asleep|Dozing)", adb.text("dumpsys power"))


def _components(adb: Adb, setting: str) -> list[tuple[str, str]]:
    """Returns the package and class of each component in a setting."""
    value = adb.text(f"settings get secure {setting}")
    components = (re.fullmatch(r"([\w.]+)/([\w.$]+)", part) for part in value.split(":"))
    return [(component[1], component[2]) for component in components if component]
