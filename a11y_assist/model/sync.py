"""Whether a screenshot shows the screen that its dump describes.

The head reads how the ink in each node's box fits the node. It needs no encoder pass, so it can come before one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from a11y_assist.model.encoder import Encoder
from a11y_assist.model.nodes import WIDGET_NUMBERS
from a11y_assist.screen import Element, Screen, Widget
from a11y_assist.screen.widgets import IMAGES, TOGGLES

HEAD = "sync"
NODE_FACTS, SCREEN_FACTS = 31, 8
_SIDE = 360
_EDGE = 20
"""The step in grey between two pixels that counts as ink."""
_MOST_NODES = 28
_BARS = 0.05, 0.91
"""The system bars are in the picture, and seldom in the dump."""
_NARROW, _WIDE = "iljtfrI1.,:;'!| ", "mwMW@%"
_EMS = {**dict.fromkeys("ABCDEFGHJKLNOPQRSTUVXYZ", 0.64), **dict.fromkeys(_NARROW, 0.28), **dict.fromkeys(_WIDE, 0.85)}
_FIRST_WIDE_SCRIPT = "\u2e80"
_LONGEST_TEXT = 120

Ink = NDArray[np.bool_]


class Evidence(NamedTuple):
    nodes: NDArray[np.float32]
    """[nodes, NODE_FACTS]"""
    widgets: NDArray[np.int64]
    screen: NDArray[np.float32]
    """[SCREEN_FACTS]"""


def in_sync(screen: Screen, encoder: Encoder) -> bool:
    """True also where there is nothing to judge by."""
    if screen.image is None or screen.in_sync:
        return True
    head = encoder.head(HEAD)
    if head is None or (evidence := gather_evidence(screen)) is None:
        return True
    return bool(head(evidence._asdict())["mismatch"].item() < 0)


def gather_evidence(screen: Screen) -> Evidence | None:
    if screen.image is None:
        return None
    leaves = [node for node in screen.elements if (node.text or not node.children) and node.visible]
    leaves = [node for node in leaves if not node.box.intersection(screen.display).empty]
    drawing = [node for node in leaves if node.text or node.widget in IMAGES or node.widget in TOGGLES]
    step = -(-len(drawing) // _MOST_NODES) or 1
    witnesses = [node for node in drawing[::step] if not screen.visibility.hidden(node)]
    witnesses = [node for node in witnesses if screen.visibility.is_app_showing(node.box)]
    if not witnesses:
        return None
    scale = max(1.0, min(screen.image.size) / _SIDE)
    ink = _upright_strokes(screen.image, scale)
    return Evidence(
        _node_facts(screen, witnesses, ink, scale),
        np.array([WIDGET_NUMBERS[node.widget] for node in witnesses], np.int64),
        _screen_facts(screen, leaves, len(witnesses) / len(drawing[::step]), ink, scale),
    )


def _upright_strokes(image: Image.Image, scale: float) -> Ink:
    """Only steps from left to right count, so that dividers and underlines do not."""
    width, height = (max(2, round(side / scale)) for side in image.size)
    grey = np.asarray(image.resize((2 * width, height), Image.Resampling.NEAREST).convert("L").reduce((2, 1)), np.int16)
    ink: Ink = np.abs(grey[:, 1:] - grey[:, :-1]) > _EDGE
    return ink


def _scaled(screen: Screen, nodes: list[Element], scale: float) -> list[list[int]]:
    boxes = np.array([node.box.intersection(screen.display) for node in nodes]).reshape(-1, 4)
    scaled: list[list[int]] = np.rint(boxes / scale).astype(int).tolist()
    return scaled


def _node_facts(screen: Screen, nodes: list[Element], ink: Ink, scale: float) -> NDArray[np.float32]:
    rows = []
    for node, (left, top, right, bottom) in zip(nodes, _scaled(screen, nodes, scale), strict=True):
        text = node.text[:_LONGEST_TEXT].strip()
        ems = sum(_EMS.get(letter, 0.54) if letter < _FIRST_WIDE_SCRIPT else 1 for letter in text)
        ems *= max(1, len(node.text) / _LONGEST_TEXT)
        flags = node.tappable, text.isascii(), text.isupper(), bool(screen.visibility.obscured(node)), not node.enabled
        rows.append((ems, right - left, bottom - top, *_ink_facts(ink, left, top, right, bottom), top, *flags))
    facts = np.array(rows, np.float32)
    ems, width, height, strokes, ink_width, ink_height, inked_rows, lines, before, after, above, below = facts.T[:12]
    line_height = inked_rows / np.maximum(1, lines)
    ratios = (
        (strokes + 1) / (ems * line_height + 1),
        (ink_width * lines + 1) / (ems * line_height + 1),
        (ink_width * lines + 1) / (ems + 1) / 12,
        (before + 2) / (after + 2),
        (above + 2) / (below + 2),
        (ink_width + 1) / (width + 1),
        (ink_height + 1) / (height + 1),
    )
    return np.concatenate((np.log1p(facts), np.log(np.stack(ratios, 1))), 1)


def _ink_facts(ink: Ink, left: int, top: int, right: int, bottom: int) -> tuple[float, ...]:
    """How much ink a box holds, its extent, its margins, and how much of it runs across each edge."""
    inside = ink[top:bottom, left + 1 : max(0, right - 2)]
    # Counts fit in 16 bits, which numpy sums faster than it does booleans.
    by_row = inside.view(np.uint8).sum(1, np.uint16)
    if not (strokes := int(by_row.sum())):
        return (0,) * 15
    rows = (by_row > by_row.max() // 10).tobytes()
    columns = inside.any(0).tobytes()
    above, below = rows.find(1), len(rows) - 1 - rows.rfind(1)
    before, after = columns.find(1), len(columns) - 1 - columns.rfind(1)
    return (
        strokes,
        len(columns) - before - after,
        len(rows) - above - below,
        rows.count(1),
        rows.count(b"\0\1") + rows[0],
        before,
        after,
        above,
        below,
        by_row[0],
        by_row[-1],
        int(np.count_nonzero(ink[top:bottom, max(0, left - 5) : max(0, left - 2)])),
        int(np.count_nonzero(ink[top:bottom, right + 1 : right + 4])),
        columns.count(1),
        columns.count(b"\1\0\0\0"),
    )


def _screen_facts(
    screen: Screen, leaves: list[Element], uncovered: float, ink: Ink, scale: float
) -> NDArray[np.float32]:
    """Chiefly, how much ink lies where the dump has nothing."""
    stray = np.zeros_like(ink)
    window = screen.windows.app[-1]
    ((left, top, right, bottom),) = _scaled(screen, [window], scale)
    top, bottom = max(top, int(_BARS[0] * len(ink))), min(bottom, int(_BARS[1] * len(ink)))
    stray[top:bottom, left:right] = ink[top:bottom, left:right]
    in_window = int(np.count_nonzero(stray))
    small = [node for node in leaves if node.box.area < screen.display.area / 4]
    amounts = []
    for nodes in (small, [node for node in leaves if node.box.area >= screen.display.area / 4]):
        for left, top, right, bottom in _scaled(screen, nodes, scale):
            stray[top:bottom, max(0, left - 1) : right + 1] = False
        amounts.append(int(np.count_nonzero(stray)))
    typing = any(node.widget is Widget.FIELD for node in leaves)
    counts = np.log1p([in_window, *amounts, len(leaves)]) / 4
    shares = amounts[0] / (in_window + 1), window.box.area / max(1, screen.display.area), uncovered, typing
    return np.array([*counts, *shares], np.float32).clip(0, 4)
