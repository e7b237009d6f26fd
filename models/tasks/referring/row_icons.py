"""Puts one icon on every row or card of a screen. Real screens seldom teach "the bin next to Rent"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from a11y_assist.model.referring.scene import Thing, in_reading_order
from models.tasks.referring.examples import Scene

_NARROWEST_ROW = 0.25
_ICON_SIZE = 0.11, 0.05
_MOST_ROWS = 8


def scenes_with_row_icons(scenes: Sequence[Scene], random: Random) -> Iterator[Scene]:
    """Only the new icons are its `controls`."""
    donors = [(scene.things[place], control) for scene in scenes for place, control in scene.controls.items()]
    donors = [(thing, control) for thing, control in donors if not thing.hidden and not thing.text]
    for scene in scenes if donors else ():
        if not (rows := _rows(scene.things)):
            continue
        icon, control = random.choice(donors)
        across, down = random.choice((0, 1, 1, 1)), random.choice((0, 0.5, 0.5, 1))
        added = [_placed(icon, row, across, down)._replace(place=-1 - number) for number, row in enumerate(rows)]
        if random.random() < 0.3:  # beside its row, as in a list of plain texts
            narrowed = {row.place: _without(row, across) for row in rows}
            scene = scene._replace(things=[narrowed.get(thing.place, thing) for thing in scene.things])
        things = in_reading_order([*scene.things, *added])
        yield Scene(scene.app, things, [], {place: control for place, thing in enumerate(things) if thing.place < 0})


def _rows(things: Sequence[Thing]) -> list[Thing]:
    """The largest set of stops that have one size and different texts."""
    by_size: dict[tuple[float, float], dict[str, Thing]] = defaultdict(dict)
    for thing in things:
        left, top, right, bottom = thing.node.box
        if thing.choosable and thing.text and thing.colours and not thing.hidden and right - left > _NARROWEST_ROW:
            by_size[round(right - left, 1), round(bottom - top, 2)][thing.text] = thing
    rows = max((list(group.values()) for group in by_size.values()), key=len, default=[])
    return rows[:_MOST_ROWS] if len(rows) > 1 else []


def _placed(icon: Thing, row: Thing, across: float, down: float) -> Thing:
    left, top, right, bottom = row.node.box
    width, height = _ICON_SIZE[0], min(_ICON_SIZE[1], bottom - top)
    x, y = left + across * (right - left - width), top + down * (bottom - top - height)
    return icon._replace(node=icon.node._replace(box=(x, y, x + width, y + height)))


def _without(row: Thing, across: float) -> Thing:
    left, top, right, bottom = row.node.box
    box = (left + (1 - across) * _ICON_SIZE[0], top, right - across * _ICON_SIZE[0], bottom)
    return row._replace(node=row.node._replace(box=box))
