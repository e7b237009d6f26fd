"""Where a report draws on a screenshot: number tags that never overlap, and crops."""

from itertools import product

from a11y_assist.screen import Box

# Set by judgement, for a screenshot that is shown about 300 px wide.
_TAGS_ACROSS = 17
_CROP_MARGIN = 0.02
_CROP_ASPECT = 1.5
# In half tag heights across and tag heights down, nearest first. Further off, a tag would seem to be another's.
_SHIFTS = sorted(
    product(range(-10, 11), range(-3, 4)), key=lambda shift: (shift[0] ** 2 + 8 * shift[1] ** 2, -shift[0])
)


class TagLayout:
    """Places a screen's tags on a grid, so that each costs the same however many there are."""

    def __init__(self, display: Box) -> None:
        self._step = max(1, min(display.width, display.height) // _TAGS_ACROSS // 2)
        self.height = 2 * self._step
        self._columns, self._rows = display.width // self._step, display.height // self.height
        self._taken: set[tuple[int, int]] = set()

    def place(self, box: Box, number: int) -> Box | None:
        """Returns the free spot nearest to a box's top edge: on a wide one at the right, clear of its text."""
        length, step = max(2, len(str(number)) + 1), self._step
        wanted = box.right // step - 2 * length if box.width > self._columns * step // 2 else box.left // step - 1
        column = max(0, min(wanted, self._columns - length))
        row = max(0, min((box.top - step // 2) // self.height, self._rows - 1))
        for across, down in _SHIFTS:
            left, top = column + across, row + down
            cells = [(left + offset, top) for offset in range(length)]
            if 0 <= left <= self._columns - length and 0 <= top < self._rows and self._taken.isdisjoint(cells):
                self._taken.update(cells)
                return Box(left * step, top * self.height, (left + length) * step, (top + 1) * self.height)
        return None


def crop_around(box: Box, display: Box) -> Box | None:
    """Returns the part of a screenshot that shows a box with a little of its surroundings, if it is on the display."""
    shown = box.intersection(display)
    if shown.empty:
        return None
    padded = shown.grown(round(_CROP_MARGIN * min(display.width, display.height))).intersection(display)
    width = max(padded.width, round(padded.height * _CROP_ASPECT))
    height, (x, y) = round(width / _CROP_ASPECT), shown.centre
    left, top = _start(x, width, display.width), _start(y, height, display.height)
    return Box(left, top, left + width, top + height)


def _start(centre: int, length: int, room: int) -> int:
    """Centres a stretch on a point as far as the room allows."""
    return max(0, min(centre - length // 2, room - length)) if length <= room else (room - length) // 2
