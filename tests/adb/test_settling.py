"""When a screen counts as new, on a made-up clock."""

import pytest

from a11y_assist.adb.settling import Settler
from a11y_assist.identity.screens import node_states
from a11y_assist.screen.windows import sort_windows
from a11y_assist.sources.dump import parse_dump
from tests.adb.slides import SIZE, line
from tests.trees import dump, node

ROWS = [line("Row", 300 + 40 * row) for row in range(12)]


def captures(part_at, seconds, step=0.1):
    """The times at which a watcher that dumps every `step` would take a screenshot."""
    settler, times = Settler(), []
    for tick in range(round(seconds / step)):
        xml = dump(*ROWS, part_at(tick * step), box=(0, 0, *SIZE))
        settler.observe(node_states(sort_windows(parse_dump(xml))), tick * step)
        if settler.is_new and settler.steady:
            settler.accept()
            times.append(round(tick * step, 1))
    return times


@pytest.mark.parametrize(
    "part_at",
    [
        lambda t: line(f"0:{int(t):02}"),
        lambda t: line(f"{int(t * 3)}% done"),
        lambda t: line("Loading" + "." * (int(t * 2) % 4)),
        lambda t: node("SeekBar", (0, 100, 360, 140), text=f"{t:.1f}"),
        lambda t: node("ImageView", (int(t * 30), 100, 900, 140)),
        lambda t: node("FrameLayout", (0, 100, 360, 140), *[line("REC")] * (int(t * 2) % 2)),
        lambda t: line("abcdefg"[round(t * 10) % 7]),
    ],
    ids=["timer", "percent", "dots", "progress", "drifting", "blinking", "ticker"],
)
def test_what_moves_by_itself_is_captured_only_at_first(part_at):
    times = captures(part_at, 15)
    assert times
    assert max(times) < 2


def test_a_counter_is_captured_once_it_stops():
    assert 5 < captures(lambda t: line(f"Quantity {int(min(t, 5) * 2)}"), 10)[-1] < 7


@pytest.mark.parametrize(
    "part_at",
    [
        lambda t: line("abcdefghij"[int(t * 2)]),
        lambda t: node("Switch", (0, 100, 60, 140), checked=int(t * 2) % 2 == 0),
    ],
    ids=["wording", "switch"],
)
def test_what_a_user_changes_is_captured_every_time(part_at):
    assert captures(part_at, 5) == [round(0.1 + change / 2, 1) for change in range(10)]


def test_a_moving_password_field_is_never_photographed():
    assert not captures(lambda t: node("EditText", (0, round(t * 10), 360, 140), password=True), 5)
