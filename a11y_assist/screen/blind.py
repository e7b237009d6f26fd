"""Finds where an app draws what its dump says nothing of: a game, a canvas, a WebView that exposes no content."""

from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image

from a11y_assist.screen.box import Box
from a11y_assist.screen.element import Element
from a11y_assist.screen.names import own_text
from a11y_assist.screen.screen import Screen
from a11y_assist.screen.widgets import IMAGES, Widget
from a11y_assist.screen.words import spoken

_CANVAS_SHARE = 0.5
"""Of the window, at least."""
_EXPLAINED_SHARE = {Widget.WEB: 0.1, Widget.SURFACE: 0.03, Widget.VIEW: 0.005}
"""How much of a canvas may lie under the app's other views. Under more, a surface is a map or a video with its
controls, and a plain view is a backdrop or a scrim."""
_SAMPLE_SIDE = 360
_STROKE_CONTRAST = 48
_STROKE_PIXELS = 60
"""In the sample: about one short word."""
_BAR_SHARE = 0.07
_MARGIN = 4


def blind_region(screen: Screen) -> Box | None:
    """OCR is dear, so the tree rules out most screens, and a look for ink most of the rest."""
    if screen.image is None or not screen.windows.app:
        return None
    for region, explained in _silent_regions(screen):
        if _has_ink(screen.image, region, [*explained, *screen.masked]):
            return region
    return None


def worded_boxes(screen: Screen, region: Box) -> list[Box]:
    """Where the tree has the words already. A name for the whole region, such as "Web View", explains none of it."""
    return [
        node.box
        for node in screen.elements
        if node.visible and _has_words(node) and not (_may_draw(node) and _fills(node, region))
    ]


def _silent_regions(screen: Screen) -> Iterator[tuple[Box, list[Box]]]:
    """Each with the boxes in it that the tree explains."""
    window = screen.windows.app[0].box.intersection(screen.display)
    canvases = [node for node in screen.elements if _may_draw(node) and node.visible and _fills(node, window)]
    if not any(stop.label for stop in screen.stops):
        yield window, [] if canvases else _pictures(screen)  # a splash screen's logo is no canvas
        return
    # A real screen has a few at most, and each costs a pass over the tree.
    for canvas in canvases[:4]:
        region = canvas.box.intersection(window)
        in_front = [box for box in _pictures(screen) if not box.contains(region)]
        explained = worded_boxes(screen, region) + in_front
        allowed = _EXPLAINED_SHARE[canvas.widget] * region.area
        if (
            sum(box.intersection(region).area for box in explained) <= allowed
            and not any(_has_words(node) and not _may_draw(node) for node in canvas.walk())
            and not screen.visibility.hidden(canvas)
        ):
            yield region, explained


def _may_draw(node: Element) -> bool:
    return node.widget in _EXPLAINED_SHARE and not (node.widget is Widget.VIEW and (node.children or node.text))


def _fills(node: Element, box: Box) -> bool:
    return node.box.intersection(box).area > _CANVAS_SHARE * box.area


def _has_words(node: Element) -> bool:
    return bool(own_text(node) or node.hint or spoken(node.description))


def _pictures(screen: Screen) -> list[Box]:
    return [node.box for node in screen.elements if node.widget in IMAGES and node.visible]


def _has_ink(image: Image.Image, region: Box, ignored: Sequence[Box]) -> bool:
    """Counts sharp steps in brightness along rows, which a plain or shaded background lacks."""
    bar = round(_BAR_SHARE * max(image.size))
    region = region.intersection(Box(0, bar, image.width, image.height - bar))
    step = max(1, min(image.size) // _SAMPLE_SIDE)
    if min(region.width, region.height) < 2 * step:
        return False
    sample = image.resize((region.width // step, region.height // step), Image.Resampling.NEAREST, region)
    strokes = np.abs(np.diff(np.asarray(sample.convert("L"), np.int16), axis=1)) > _STROKE_CONTRAST
    for box in ignored:
        left, top, right, bottom = (
            max(0, (edge - origin) // step) for edge, origin in zip(box.grown(_MARGIN), 2 * region[:2], strict=True)
        )
        strokes[top:bottom, left:right] = False
    return int(strokes.sum()) >= _STROKE_PIXELS
