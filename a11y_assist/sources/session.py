"""Reads a screen through a test's own session, since Android allows only one automation client at a time."""

from typing import Any, NamedTuple, Protocol, runtime_checkable

from a11y_assist.errors import BadInput
from a11y_assist.screen import DeviceState
from a11y_assist.screen.state import STATE_COMMAND, parse_state
from a11y_assist.sources.capture import NOT_TAKEN, Screenshot
from a11y_assist.storage import MAX_DEPTH

_NATIVE = "NATIVE_APP"


@runtime_checkable
class Uiautomator2Device(Protocol):
    def dump_hierarchy(self, *, max_depth: int) -> str: ...

    @property
    def adb_device(self) -> Any: ...


class AppiumDriver(Protocol):
    def get_screenshot_as_png(self) -> bytes: ...

    def get_display_density(self) -> int: ...

    @property
    def page_source(self) -> str: ...

    @property
    def current_context(self) -> str: ...

    @property
    def switch_to(self) -> Any: ...


Session = Uiautomator2Device | AppiumDriver


class Reading(NamedTuple):
    xml: str
    screenshot: Screenshot
    state: DeviceState


def read_session(session: Session) -> Reading:
    """Reads the current screen. The client's errors are left for the test to see."""
    if isinstance(session, Uiautomator2Device):
        return _read_uiautomator2(session)
    if hasattr(session, "get_display_density"):
        return _read_appium(session)
    raise BadInput(f"A {type(session).__name__} is no session. Pass a uiautomator2 device or an Appium driver.")


def _read_uiautomator2(device: Uiautomator2Device) -> Reading:
    # Its own defaults stop at 50 levels, and give a JPEG, whose colours would spoil the contrast checks.
    xml = device.dump_hierarchy(max_depth=MAX_DEPTH - 1)
    png = device.adb_device.screenshot()
    return Reading(xml, png, parse_state(device.adb_device.shell(STATE_COMMAND)))


def _read_appium(driver: AppiumDriver) -> Reading:
    context = driver.current_context
    if context != _NATIVE:  # in a web view's context, the page source is HTML
        driver.switch_to.context(_NATIVE)
    try:
        return Reading(driver.page_source, _appium_screenshot(driver), DeviceState(driver.get_display_density()))
    finally:
        if context != _NATIVE:
            driver.switch_to.context(context)


def _appium_screenshot(driver: AppiumDriver) -> Screenshot:
    from selenium.common.exceptions import WebDriverException  # comes with the test's Appium client

    try:
        return driver.get_screenshot_as_png()
    except WebDriverException:  # as on a secure window
        return NOT_TAKEN
