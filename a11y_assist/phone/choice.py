"""Which route a device gets, and what the user should hear of it."""

from typing import NamedTuple

from a11y_assist.phone.base import Route
from a11y_assist.phone.failures import Refused, held_by
from a11y_assist.phone.survey import Survey

_FIRST_API_WITH_DONT_SUPPRESS = 24
_EXPOSURE = "anyone on its network can read and tap its screen through port 9008"


class Choice(NamedTuple):
    route: Route
    reason: str
    notices: tuple[str, ...] = ()


def choose_route(asked: Route, device: Survey) -> Choice:
    """Raises Refused rather than disturb another tool, or a screen reader unasked."""
    if device.holder and (asked is Route.PLAIN or not device.serving):
        raise held_by(device.holder, device.serial)
    choice = _safest(device) if asked is Route.AUTO else _as_asked(asked, device)
    if device.serving:
        shared = f"Another tool's uiautomator2 server holds {device.serial}. It is shared, and will be left running."
        choice = choice._replace(notices=(shared,))
    if not device.screen_reader:
        return choice
    return choice._replace(notices=(*choice.notices, _screen_reader_notice(asked, choice.route, device)))


def _safest(device: Survey) -> Choice:
    if device.serving:
        return Choice(Route.FAST, "a uiautomator2 server is already running")
    if device.emulator:
        return Choice(Route.FAST, "an emulator's ports cannot be reached from the network")
    if not device.networks:
        return Choice(Route.FAST, "the phone has no network up")
    networks = ", ".join(device.networks)
    notice = (
        f"{device.serial} has a network up ({networks}), so it is read by the plain route, seconds a screen. "
        f"--capture fast keeps up with the screen, but while it runs {_EXPOSURE}."
    )
    return Choice(
        Route.PLAIN, f"the phone has a network up ({networks}), where the fast route is open to all", (notice,)
    )


def _as_asked(asked: Route, device: Survey) -> Choice:
    exposed = asked is Route.FAST and device.networks
    notices = (f"While the fast route runs on {device.serial}, {_EXPOSURE}.",) if exposed else ()
    return Choice(asked, f"--capture {asked} was given", notices)


def _screen_reader_notice(asked: Route, route: Route, device: Survey) -> str:
    reader = f"A screen reader or access service ({device.screen_reader}) is on"
    too_old = device.api_level is not None and device.api_level < _FIRST_API_WITH_DONT_SUPPRESS
    if route is Route.FAST and not too_old:
        return f"{reader}. It is asked to stay on, but may fall silent for a moment each time capture starts."
    if asked is not Route.AUTO:
        return f"{reader}, and capture will silence it while it runs. `watch --on-demand` captures only on a key press."
    if too_old:
        raise Refused(f"{reader}, and before Android 7 any capture silences it. To allow that, pass --capture plain.")
    raise Refused(
        f"{reader}, and the plain route would silence it. Turn on flight mode (Wi-Fi off too) to get the fast route, "
        f"which keeps it on; or pass --capture fast, where {_EXPOSURE}; "
        "or pass --capture plain (with `watch --on-demand`) to silence it only during each capture."
    )
