"""Looks at adb and a device for `doctor`."""

from dataclasses import replace

from a11y_assist.errors import DeviceError
from a11y_assist.phone.adb import Adb, adb_program
from a11y_assist.phone.attached import choose_serial, list_devices, require_ready
from a11y_assist.phone.base import Inspection, Route
from a11y_assist.phone.choice import choose_route
from a11y_assist.phone.survey import survey


def inspect_device(serial: str | None) -> Inspection:
    found = Inspection(serial=serial)
    try:
        found = replace(found, adb=adb_program())
        states = list_devices(Adb())
        serial = choose_serial(serial, states)
        found = replace(found, serial=serial, state=states.get(serial))
        require_ready(serial, states)
        device = survey(Adb(serial))
        found = replace(found, screen_reader=device.screen_reader, conflict=None if device.serving else device.holder)
        choice = choose_route(Route.AUTO, device)
        return replace(found, route=choice.route, reason=choice.reason)
    except DeviceError as problem:
        return replace(found, problem=str(problem))
