"""Reading an Android device: `connect` for its screens and touches, `inspect` for a look that changes nothing."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from a11y_assist.errors import DeviceError
from a11y_assist.phone.base import DEMO_SERIAL, Inspection, Notify, Phone, Route

if TYPE_CHECKING:
    from collections.abc import Callable

    from a11y_assist.screen import Screen

__all__ = ["DEMO_SERIAL", "Inspection", "Notify", "Phone", "Route", "connect", "inspect"]


def connect(
    serial: str | None,
    *,
    capture: Route = Route.AUTO,
    dpi: int | None = None,
    notify: Notify,
    in_sync: Callable[[Screen], bool] | None = None,
) -> Phone:
    """Choose a device and a route to it. Nothing runs on the device until the first screen is asked for.

    `serial` may be None when one device is attached, and "demo" is the built-in recording. `dpi` overrides the
    device's density. `notify` gets one-line messages for the user. When `in_sync` says that a screen's tree and
    picture do not belong together, it is captured again, and in the end given without a picture.
    """
    if serial == DEMO_SERIAL:
        from a11y_assist.phone.demo import DemoPhone

        return DemoPhone(dpi)
    if problem := _server_port_problem():
        raise DeviceError(problem)

    from a11y_assist.phone.live import LivePhone

    return LivePhone(serial, capture, dpi, notify, in_sync)


def inspect(serial: str | None) -> Inspection:
    """What `connect` would find. Starts and changes nothing on the device, and reports problems without raising."""
    if serial == DEMO_SERIAL:
        return Inspection(serial=serial, state="device", route=Route.FAST, reason="the built-in recording needs no adb")
    if problem := _server_port_problem():
        return Inspection(serial=serial, problem=problem)

    from a11y_assist.phone.inspection import inspect_device

    return inspect_device(serial)


def _server_port_problem() -> str | None:
    """adbutils reads the port as it is imported, and fails there on a bad one."""
    port = os.environ.get("ANDROID_ADB_SERVER_PORT", "5037").strip()
    if port.isdecimal() and 0 < int(port) < 2**16:
        return None
    return f"ANDROID_ADB_SERVER_PORT is {port!r}, which is no port number. Mend it or unset it."
