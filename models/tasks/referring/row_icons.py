"""Puts one icon on every row or card of a screen. Real screens seldom teach "the bin next to Rent"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from a11y_assist.find.candidates import Candidate, in_row_order
from models.tasks.referring.examples import Scene

_NARROWEST_ROW = 0.25
_ICON_SIZE = 0.11, 0.05
_MOST_ROWS = 8


def scenes_with_row_icons(scenes: Sequence[Scene], random: Random) -> Iterator[Scene]:
    """Yields scenes with an icon added to each row. Only the new icons are their `controls`."""
    donors = [(scene.candidates[index], control) for scene in scenes for index, control in scene.controls.items()]
    donors = [(candidate, control) for candidate, control in donors if not candidate.hidden and not candidate.text]
    for scene in scenes if donors else ():
        if not (rows := _rows(scene.candidates)):
            continue
        icon, control = random.choice(donors)
        across, down = random.choice((0, 1, 1, 1)), random.choice((0, 0.5, 0.5, 1))
        added = [_placed(icon, row, across, down)._replace(node_index=-1 - number) for number, row in enumerate(rows)]
        if random.random() < 0.3:  # beside its row, as in a list of plain texts
            narrowed = {row.node_index: _without(row, across) for row in rows}
            scene = scene._replace(
                candidates=[narrowed.get(candidate.node_index, candidate) for candidate in scene.candidates]
            )
        candidates = in_row_order([*scene.candidates, *added])
        yield Scene(
            scene.app,
            candidates,
            [],
            {index: control for index, candidate in enumerate(candidates) if candidate.node_index < 0},
        )


def _rows(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Returns the largest set of stops that have one size and different texts."""
    by_size: dict[tuple[float, float], dict[str, Candidate]] = defaultdict(dict)
    for candidate in candidates:
        left, top, right, bottom = candidate.node.box
        if (
            candidate.choosable
            and candidate.text
            and candidate.colours
            and not candidate.hidden
            and right - left > _NARROWEST_ROW
        ):
            by_size[round(right - left, 1), round(bottom - top, 2)][candidate.text] = candidate
    rows = max((list(group.values()) for group in by_size.values()), key=len, default=[])
    return rows[:_MOST_ROWS] if len(rows) > 1 else []


def _placed(icon: Candidate, row: Candidate, across: float, down: float) -> Candidate:
    left, top, right, bottom = row.node.box
    width, height = _ICON_SIZE[0], min(_ICON_SIZE[1], bottom - top)
    x, y = left + across * (right - left - width), top + down * (bottom - top - height)
    return icon._replace(node=icon.node._replace(box=(x, y, x + width, y + height)))


def _without(row: Candidate, across: float) -> Candidate:
    left, top, right, bottom = row.node.box
    box = (left + (1 - across) * _ICON_SIZE[0], top, right - across * _ICON_SIZE[0], bottom)
    return row._replace(node=row.node._replace(box=box))
