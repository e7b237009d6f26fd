"""Reading an Android device: `connect` for its screens and touches, `inspect` for a look that changes nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from a11y_assist.adb.base import DEMO_SERIAL, Device, Inspection, Notify, Route

if TYPE_CHECKING:
    from collections.abc import Callable

    from a11y_assist.screen import Screen


__all__ = ["DEMO_SERIAL", "Device", "Inspection", "Notify", "Route", "connect", "inspect"]


def connect(
    serial: str | None,
    *,
    capture: Route = Route.AUTO,
    dpi: int | None = None,
    notify: Notify,
    in_sync: Callable[[Screen], bool] | None = None,
) -> Device:
    """Chooses a device and a route to it. Nothing runs on the device until the first screen is asked for.

    `serial` may be None when one device is attached, and "demo" is the built-in recording. `dpi` overrides the
    device's density. `notify` gets one-line messages for the user. When `in_sync` says that a screen's tree and
    picture do not belong together, it is captured again, and in the end given without a picture.
    """
    if serial == DEMO_SERIAL:
        from a11y_assist.adb.demo import DemoDevice

        return DemoDevice(dpi)

    from a11y_assist.adb.live import AdbDevice

    return AdbDevice(serial, capture, dpi, notify, in_sync)


def inspect(serial: str | None) -> Inspection:
    """Reports what `connect` would find, problems too, without starting or changing anything on the device."""
    if serial == DEMO_SERIAL:
        return Inspection(serial=serial, state="device", route=Route.AGENT, reason="the recording needs no adb")

    from a11y_assist.adb.live import inspect_device

    return inspect_device(serial)
