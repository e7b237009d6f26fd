import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from a11y_assist.adb.touches import Axis, Panel, Touch, parse_panels, parse_touches
from device.touchscreen import DESCRIPTION, PATH

PANELS = {PATH: Panel(Axis(0, 999), Axis(0, 1999))}
FUZZ = settings(max_examples=80, derandomize=True, deadline=None)
X, Y, ID, SLOT, SYNC = "ABS_MT_POSITION_X", "ABS_MT_POSITION_Y", "ABS_MT_TRACKING_ID", "ABS_MT_SLOT", ("SYN_REPORT", 0)
LIFT = (ID, 0xFFFFFFFF)


def lines(*events, path=PATH):
    values = (value if isinstance(value, str) else f"{value:08x}" for _, value in events)
    return [
        f"[   42.407808] {path}: EV_ABS  {code:20} {value}\r\n" for (code, _), value in zip(events, values, strict=True)
    ]


def landings(*events):
    return [touch.on_screen((1000, 2000), 0) for touch in parse_touches(lines(*events), PANELS)]


def test_only_touchscreens_are_panels():
    assert parse_panels(DESCRIPTION.replace("\n", "\r\n")) == {PATH: Panel(Axis(0, 32767), Axis(0, 32767))}
    assert not parse_panels(DESCRIPTION.replace("INPUT_PROP_DIRECT", "INPUT_PROP_POINTER"))
    assert not parse_panels(DESCRIPTION.replace("max 32767", "max 0"))


def test_a_drag_is_one_touch_and_an_unchanged_axis_is_remembered():
    drag = [(ID, 1), (X, 10), (Y, 20), SYNC, (X, 50), SYNC, LIFT, SYNC]
    assert landings(*drag, (ID, 2), (Y, 70), SYNC) == [(10, 20), (50, 70)]


def test_each_finger_has_its_own_slot():
    assert landings((ID, 1), (X, 1), (Y, 2), SYNC, (SLOT, 1), (ID, 2), (X, 3), (Y, 4), SYNC) == [(1, 2), (3, 4)]


def test_a_panel_with_no_tracking_ids():
    tap = [("BTN_TOUCH", "DOWN"), (X, 5), (Y, 6), SYNC, SYNC, ("BTN_TOUCH", "UP"), SYNC]
    assert landings(*tap, *tap) == [(5, 6), (5, 6)]


def test_other_devices_are_ignored():
    assert not list(parse_touches(lines((ID, 1), (X, 1), (Y, 2), SYNC, path="/dev/input/event7"), PANELS))


@pytest.mark.parametrize(("rotation", "pixel"), [(0, (25, 50)), (1, (50, 75)), (2, (75, 350)), (3, (350, 25))])
def test_rotation(rotation, pixel):
    assert Touch(0.25, 0.125).on_screen((100, 400), rotation) == pixel


@FUZZ
@given(
    st.lists(
        st.tuples(
            st.sampled_from([X, Y, ID, SLOT, "SYN_REPORT", "BTN_TOUCH"]),
            st.sampled_from([0, 1, 0xFFFFFFFF, "DOWN", "UP"]) | st.integers(0, 2**40) | st.text(max_size=9),
        ),
        min_size=20,
    ),
    st.integers(0, 3),
)
def test_any_events_land_on_the_screen(events, rotation):
    width, height = (800, 360) if rotation % 2 else (360, 800)
    for touch in parse_touches(lines((ID, 1), (X, 0), (Y, 0), *events, SYNC), PANELS):
        x, y = touch.on_screen((360, 800), rotation)
        assert 0 <= x < width
        assert 0 <= y < height


@FUZZ
@given(st.integers(0, len(DESCRIPTION)), st.integers(0, 40), st.text(max_size=20))
def test_a_damaged_description_gives_only_usable_panels(start, lost, noise):
    for panel in parse_panels(DESCRIPTION[:start] + noise + DESCRIPTION[start + lost :]).values():
        assert all(axis.low < axis.high for axis in panel)
