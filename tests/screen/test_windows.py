"""Which of a dump's windows is the app."""

import pytest

from a11y_assist.sources import build_screen
from tests.trees import DISPLAY, PACKAGE, button, hierarchy, node, text, window

HOME = "com.google.android.apps.nexuslauncher"
SHARE = (900, 300, 1040, 440)


def app(box=DISPLAY, **attributes):
    root = window(text("Cart", (640, 300, 880, 400)), button(SHARE), box=box)
    root.attrib.update({name.replace("_", "-"): str(value) for name, value in attributes.items()})
    return root


def other(*children, box=DISPLAY, package="org.example.other", **attributes):
    root = window(*children, box=box, package=package)
    root.attrib.update({name.replace("_", "-"): str(value) for name, value in attributes.items()})
    return root


MENU = (620, 280, 1060, 480)
LINES = [text(f"Line {n}", (40, 1300 + 100 * n, 900, 1380 + 100 * n)) for n in range(5)]
SITUATIONS = {
    "a dimmer": [app(), other()],
    "a dimmer over a menu": [app(MENU), other(node("View", DISPLAY))],
    "a dimmer that takes touches": [app((0, 60, 1080, 2300)), other(node("View", DISPLAY, clickable=True))],
    "a clear window with one button": [app(), other(button((0, 1200, 140, 1340), desc="Record"))],
    "the taskbar": [
        app(MENU),
        other(node("View", (0, 2200, 1080, 2400), id="taskbar_container"), box=(0, 2200, 1080, 2400), package="a.b"),
    ],
    "the home screen behind": [app(MENU), other(*LINES, package=HOME)],
    "a larger second display": [app(), other(*LINES, box=(0, 0, 2560, 2560), display_id=2)],
    "a larger window that is not active": [
        app((0, 0, 1080, 1000), window_active="true"),
        other(*LINES, box=(0, 1000, 1080, 2400), window_active="false"),
    ],
    "an accessibility overlay": [app(window_type=1), other(*LINES, window_type=4)],
}


@pytest.mark.parametrize("case", SITUATIONS)
@pytest.mark.parametrize("order", [1, -1])
def test_the_app_is_found_and_is_not_taken_for_covered(case, order):
    screen = build_screen("", hierarchy(*SITUATIONS[case][::order]), None)
    assert screen.package == PACKAGE
    assert [screen.visibility.hidden(stop.element) for stop in screen.stops] == [None, None]


def test_a_named_app_is_found_on_another_display():
    screen = build_screen("", hierarchy(*SITUATIONS["a larger second display"]), None, package="org.example.other")
    assert (screen.package, screen.display.width, len(screen.stops)) == ("org.example.other", 2560, 5)


def test_a_game_is_not_mistaken_for_a_dimmer():
    bubble = other(button((0, 1200, 140, 1340), desc="Chat"), box=(0, 1200, 140, 1340))
    assert build_screen("", hierarchy(window(node("SurfaceView", DISPLAY)), bubble), None).package == PACKAGE
