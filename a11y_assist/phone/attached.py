"""Picks one of the devices that adb lists, or says why none will do."""

import os
import time
from collections.abc import Mapping

from a11y_assist.phone.adb import Adb
from a11y_assist.phone.failures import Lost, Refused

_ARRIVING = {"offline", "connecting", "authorizing"}
_ARRIVAL_SECONDS = 1.5


def list_devices(adb: Adb) -> dict[str, str]:
    """Each device's state, once those that are just arriving have had time to."""
    new_server = adb.start_server()
    deadline = time.monotonic() + _ARRIVAL_SECONDS
    while True:
        states = adb.states()
        arriving = _ARRIVING.issuperset(states.values()) if states else new_server
        if not arriving or time.monotonic() > deadline:
            return states
        adb.pause(0.05)


def choose_serial(serial: str | None, states: Mapping[str, str]) -> str:
    if serial := serial or os.environ.get("ANDROID_SERIAL"):
        return serial
    candidates = _online(states) or sorted(states)
    if not candidates:
        raise Lost(
            "No device is attached. Start an emulator or plug in a phone with USB debugging on, or try --device demo."
        )
    if len(candidates) > 1:
        raise Refused(f"Several devices are attached ({', '.join(candidates)}). Choose with --device SERIAL.")
    return candidates[0]


def require_ready(serial: str, states: Mapping[str, str]) -> None:
    match states.get(serial):
        case "device":
            return
        case None if others := _online(states):
            raise Lost(f"{serial} is not attached. Plug it in, or pass one of: {', '.join(others)}.")
        case None:
            raise Lost(f"{serial} is not attached, and nor is any other device. Start it or plug it in.")
        case "unauthorized":
            raise Refused(f'{serial} is unauthorized. Unlock it and accept "Allow USB debugging?" on its screen.')
        case "no":  # "no permissions (...)"
            raise Refused(
                f"This user may not open {serial}. Install the udev rules (`apt install android-sdk-platform-tools-"
                "common`), join the plugdev group and plug it in again."
            )
        case state if state in _ARRIVING:
            raise Lost(f"{serial} is {state}. Wait for it to start, or plug it in again.")
        case state:
            raise Refused(f"{serial} is in {state} mode. Start Android on it.")


def _online(states: Mapping[str, str]) -> list[str]:
    """adb goes on listing an emulator as offline for a while after it has gone."""
    return sorted(serial for serial, state in states.items() if state != "offline")
