"""The reading order of boxes that have no tree."""

from collections.abc import Sequence

from a11y_assist.screen.box import Box

_OVERLAP = 0.25
"""OCR's boxes are loose, so lines that overlap by this share of their height still count as apart."""


def in_reading_order(boxes: Sequence[Box]) -> list[int]:
    """Their places: cut into rows where a gap runs right across, each row into columns, and so on."""
    ordered: list[int] = []
    pending = [list(range(len(boxes)))]
    while pending:
        places = pending.pop()
        parts = max(_cut(boxes, places, 1), _cut(boxes, places, 0), key=lambda parts: len(parts) > 1)
        if len(parts) > 1:
            pending += reversed(parts)
        else:
            ordered += sorted(places, key=lambda place: (boxes[place].top, boxes[place].left))
    return ordered


def _cut(boxes: Sequence[Box], places: list[int], axis: int) -> list[list[int]]:
    parts: list[list[int]] = []
    reach = 0.0
    for place in sorted(places, key=lambda place: boxes[place][axis]):
        box = boxes[place]
        if not parts or box[axis] >= reach:
            parts.append([])
        parts[-1].append(place)
        reach = max(reach, box[axis + 2] - _OVERLAP * min(box.height, box.width))
    return parts
