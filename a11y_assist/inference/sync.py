"""Whether a screenshot shows the screen that its dump describes.

The head reads how the ink in each node's box fits the node. It needs no encoder pass, so it can come before one.
Where it is in doubt, OCR reads some of the dump's texts from the picture. A faint picture is looked at more closely.
"""

import math
from difflib import SequenceMatcher
from functools import cache
from statistics import median
from typing import NamedTuple
from unicodedata import name as character_name

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from a11y_assist.inference.crops import cut_line
from a11y_assist.inference.encoder import Encoder
from a11y_assist.inference.inputs import WIDGET_NUMBERS
from a11y_assist.inference.model_folder import HEADS_FOLDER, SHIPPED_MODEL
from a11y_assist.language.words import letters
from a11y_assist.ocr.engine import read_line
from a11y_assist.onnx_session import Network
from a11y_assist.screen import Box, Element, Screen, Widget
from a11y_assist.screen.element import IMAGES, TOGGLES
from a11y_assist.screen.screenshot import BETWEEN_BARS, colour_range

HEAD = "sync"
# The head was trained with these values, which were set by judgement. Changing one means retraining it.
NODE_FACTS, SCREEN_FACTS = 31, 8
_SIDE = 360
_EDGE = 20
"""The step in grey between two pixels that counts as ink."""
_MOST_NODES = 28
_NARROW, _WIDE = "iljtfrI1.,:;'!| ", "mwMW@%"
_EMS = {**dict.fromkeys("ABCDEFGHJKLNOPQRSTUVXYZ", 0.64), **dict.fromkeys(_NARROW, 0.28), **dict.fromkeys(_WIDE, 0.85)}
_FIRST_WIDE_SCRIPT = "\u2e80"
_LONGEST_TEXT = 120

# Chosen on the training screens. Of 460 faded by 80% or 90%, the lower steps leave 3 refused in place of 238.
_FAINT_RANGE = 100
_FAINT_EDGES = 10, 5, 2
_BLANK_RANGE = 3
# No right pair there scores over 3. From -2 up lie 1% of them, and 2 in 3 of the wrong pairs that passed the head and
# changed a finding. Reading from -3 up would stop a quarter more of those, but slow an audit by 2%.
_SURELY_RIGHT, _SURELY_WRONG = -2, 3.5
_MOST_READ, _FEWEST_READ, _CLEAR_LEAD = 12, 3, 2
_READ_OF_ALL = 0.5
_SAME_WORDS = 0.7
_READ_SCRIPTS = ("LATIN", "CJK", "HIRAGANA", "KATAKANA")
_LONGEST_LINE = 40

Ink = NDArray[np.bool_]


class Evidence(NamedTuple):
    nodes: NDArray[np.float32]
    """[nodes, NODE_FACTS]"""
    widgets: NDArray[np.int64]
    screen: NDArray[np.float32]
    """[SCREEN_FACTS]"""


def in_sync(screen: Screen, encoder: Encoder | None = None) -> bool:
    """Tells whether the screenshot shows the dump's screen. It does where there is nothing to judge by.

    Without a model, or with one that has no head for this, the shipped head judges.
    """
    if screen.image is None or screen.in_sync:
        return True
    head = (encoder and encoder.head(HEAD)) or _shipped_head()

    def mismatch(edge: int) -> float:
        evidence = gather_evidence(screen, edge)
        return -math.inf if evidence is None else float(head(evidence._asdict())["mismatch"].item())

    if (score := mismatch(_EDGE)) < _SURELY_RIGHT:
        return True
    texts = [it for it in screen.elements if it.text.strip() and it.visible and not screen.visibility.obscured(it)]
    faint = score >= 0 and _is_faint(screen.image, texts[:_MOST_NODES])
    if score < 0 or (faint and any(mismatch(edge) < 0 for edge in _FAINT_EDGES)):
        return not _words_gainsay(screen.image, _lines_to_read(texts))
    return (faint or score < _SURELY_WRONG) and _words_are_there(screen.image, _lines_to_read(texts))


@cache
def _shipped_head() -> Network:
    return Network(SHIPPED_MODEL / HEADS_FOLDER / f"{HEAD}.onnx", "cpu")


def _shown(element: Element, image: Image.Image) -> Box:
    return element.box.intersection(Box(0, 0, *image.size))


def _is_faint(image: Image.Image, texts: list[Element]) -> bool:
    ranges = (colour_range(image, _shown(text, image)) for text in texts)
    return median([each for each in ranges if each > _BLANK_RANGE] or [0]) < _FAINT_RANGE


def _lines_to_read(texts: list[Element]) -> list[Element]:
    """Picks texts from all over the screen, the longest first, as those tell most."""
    lines = [it for it in texts if len(it.text) <= _LONGEST_LINE and _can_be_read(letters(it.text))]
    return sorted(lines[:: -(-len(lines) // _MOST_READ) or 1], key=lambda line: -len(line.text))


def _can_be_read(text: str) -> bool:
    return len(text) > 1 and all(it.isdigit() or character_name(it, "").startswith(_READ_SCRIPTS) for it in text)


def _words_gainsay(image: Image.Image, lines: list[Element]) -> bool:
    """Tells whether other words stand where the dump has its texts, at least as often as its own do."""
    same = other = 0
    for line in lines:
        agrees = _agrees(image, line)
        same, other = same + (agrees is True), other + (agrees is False)
        if abs(same - other) >= _CLEAR_LEAD:
            break
    return other >= max(1, same)


def _words_are_there(image: Image.Image, lines: list[Element]) -> bool:
    """Tells whether most texts are read and none differs. Views that lie unseen under a sheet mislead the head."""
    same = 0
    for line in lines:
        if (agrees := _agrees(image, line)) is False:
            return False
        same += bool(agrees)
    return same >= max(_FEWEST_READ, _READ_OF_ALL * len(lines))


def _agrees(image: Image.Image, line: Element) -> bool | None:
    """Reads a text where the dump puts it. Returns None if nothing there can be read."""
    box = _shown(line, image)
    if colour_range(image, box) <= _BLANK_RANGE:
        return None
    crop = ImageOps.autocontrast(image.crop(box).convert("L")).convert("RGB")
    read, known = letters(read_line(cut_line(crop, Box(0, 0, *crop.size)))), letters(line.text)
    shared = sum(run.size for run in SequenceMatcher(None, read, known).get_matching_blocks())
    return shared >= _SAME_WORDS * min(len(read), len(known)) if read else None


def gather_evidence(screen: Screen, edge: int = _EDGE) -> Evidence | None:
    if screen.image is None:
        return None
    leaves = [element for element in screen.elements if (element.text or not element.children) and element.visible]
    leaves = [element for element in leaves if not element.box.intersection(screen.display).empty]
    drawing = [element for element in leaves if element.text or element.widget in IMAGES or element.widget in TOGGLES]
    step = -(-len(drawing) // _MOST_NODES) or 1
    witnesses = [element for element in drawing[::step] if not screen.visibility.hidden(element)]
    witnesses = [element for element in witnesses if screen.visibility.is_app_showing(element.box)]
    if not witnesses:
        return None
    scale = max(1.0, min(screen.image.size) / _SIDE)
    ink = _upright_strokes(screen.image, scale, edge)
    return Evidence(
        _node_facts(screen, witnesses, ink, scale),
        np.array([WIDGET_NUMBERS[element.widget] for element in witnesses], np.int64),
        _screen_facts(screen, leaves, len(witnesses) / len(drawing[::step]), ink, scale),
    )


def _upright_strokes(image: Image.Image, scale: float, edge: int) -> Ink:
    """Marks the sharp steps from left to right, so that dividers and underlines do not count as ink."""
    width, height = (max(2, round(side / scale)) for side in image.size)
    grey = np.asarray(image.resize((2 * width, height), Image.Resampling.NEAREST).convert("L").reduce((2, 1)), np.int16)
    ink: Ink = np.abs(grey[:, 1:] - grey[:, :-1]) > edge
    return ink


def _scaled(screen: Screen, elements: list[Element], scale: float) -> list[list[int]]:
    boxes = np.array([element.box.intersection(screen.display) for element in elements]).reshape(-1, 4)
    scaled: list[list[int]] = np.rint(boxes / scale).astype(int).tolist()
    return scaled


def _node_facts(screen: Screen, elements: list[Element], ink: Ink, scale: float) -> NDArray[np.float32]:
    rows = []
    for element, (left, top, right, bottom) in zip(elements, _scaled(screen, elements, scale), strict=True):
        text = element.text[:_LONGEST_TEXT].strip()
        ems = sum(_EMS.get(letter, 0.54) if letter < _FIRST_WIDE_SCRIPT else 1 for letter in text)
        ems *= max(1, len(element.text) / _LONGEST_TEXT)
        flags = (
            element.tappable,
            text.isascii(),
            text.isupper(),
            bool(screen.visibility.obscured(element)),
            not element.enabled,
        )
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
    """Returns how much ink a box holds, its extent, its margins, and how much of it runs across each edge."""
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
    """Measures the whole screen: chiefly, how much ink lies where the dump has nothing."""
    stray = np.zeros_like(ink)
    window = screen.windows.app[-1]
    ((left, top, right, bottom),) = _scaled(screen, [window], scale)
    top, bottom = max(top, int(BETWEEN_BARS[0] * len(ink))), min(bottom, int(BETWEEN_BARS[1] * len(ink)))
    stray[top:bottom, left:right] = ink[top:bottom, left:right]
    in_window = int(np.count_nonzero(stray))
    small = [element for element in leaves if element.box.area < screen.display.area / 4]
    amounts = []
    for elements in (small, [element for element in leaves if element.box.area >= screen.display.area / 4]):
        for left, top, right, bottom in _scaled(screen, elements, scale):
            stray[top:bottom, max(0, left - 1) : right + 1] = False
        amounts.append(int(np.count_nonzero(stray)))
    typing = any(element.widget is Widget.FIELD for element in leaves)
    counts = np.log1p([in_window, *amounts, len(leaves)]) / 4
    shares = amounts[0] / (in_window + 1), window.box.area / max(1, screen.display.area), uncovered, typing
    return np.array([*counts, *shares], np.float32).clip(0, 4)
