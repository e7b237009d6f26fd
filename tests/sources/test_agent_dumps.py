"""The attributes that Appium and the on-device agent add to a dump."""

import pytest

from a11y_assist.errors import BadInput
from a11y_assist.screen.element import RangeInfo, RangeType, WindowType
from a11y_assist.sources import build_screen
from a11y_assist.sources.dump import write_dump
from tests.trees import agent_dump, as_appium, dump, node, text, window

BOX = (40, 600, 900, 730)


def read(xml):
    return build_screen("test", xml, None)


def recorded(xml):
    return read(write_dump(read(xml)))


@pytest.mark.parametrize("load", [read, recorded])
def test_the_agents_attributes_are_read_and_recorded(load):
    caption = text("Volume", (40, 500, 900, 590), node_id=0, label_for=1, heading=True, traversal_after=99)
    ranged = {"range_type": 0, "range_min": 0, "range_max": 15, "range_current": 6.0}
    slider = node("SeekBar", BOX, node_id=1, traversal_before=0, custom_actions='["Mute", ""]', **ranged)
    row = node("View", BOX, item_row=0, item_column=2, state_description="On", role_description="Tab", live_region=2)
    grid = node("View", BOX, row, collection_rows=-1, collection_columns=3, input_type=33, a11y_important=False)
    titled = {"window_title": "Sound", "window_type": 1, "window_active": True, "window_layer": 0, "display_id": 2}
    root, caption, slider, grid, row = load(agent_dump(window(caption, slider, grid, **titled))).elements

    assert (root.window_title, root.window_type, root.window_active) == ("Sound", WindowType.APPLICATION, True)
    assert (root.window_layer, root.display_id, row.display_id, row.from_agent) == (0, 2, 2, True)
    assert (caption.label_for, slider.labeled_by, slider.traversal_before) == (slider, caption, caption)
    assert caption.heading and caption.traversal_after is None
    assert (slider.range, slider.custom_actions) == (RangeInfo(RangeType.INT, 0, 15, 6), ["Mute", ""])
    assert (grid.collection_rows, grid.collection_columns, grid.input_type, grid.important) == (-1, 3, 33, False)
    assert (row.item_row, row.item_column, row.live_region) == (0, 2, 2)
    assert (row.state_description, row.role_description) == ("On", "Tab")


@pytest.mark.parametrize("dialect", [bytes, as_appium])
def test_other_dumps_may_hold_them_but_do_not_vouch_for_what_is_absent(dialect):
    _, title = recorded(dialect(dump(text("Sound", BOX, heading=True)))).elements
    assert title.heading and not title.from_agent


@pytest.mark.parametrize("load", [read, recorded])
@pytest.mark.parametrize("flagged", [True, False])
def test_a_password_dropped_on_the_device_keeps_its_length(load, flagged):
    screen = load(agent_dump(window(node("EditText", BOX, password=flagged, text_length=7, clickable=True))))
    assert screen.elements[1].secret and "7 characters" in screen.stops[0].utterance.as_is()


def test_a_password_is_removed_from_every_worded_attribute():
    echoes = dict.fromkeys(("state_description", "role_description"), "is hunter2")
    field = node("EditText", BOX, text="hunter2", input_type=0x91, custom_actions='["Copy hunter2", ""]', **echoes)
    screen = read(agent_dump(window(field, window_title="hunter2")))
    assert b"hunter2" not in write_dump(screen)
    assert screen.elements[1].custom_actions == ["Copy (withheld)", ""]


@pytest.mark.parametrize("actions", ["Mute", '{"a": 1}', "[1]", "[" * 100_000], ids=lambda it: it[:8])
def test_malformed_custom_actions_are_refused(actions):
    with pytest.raises(BadInput, match="custom-actions"):
        read(agent_dump(window(node("View", BOX, custom_actions=actions))))
