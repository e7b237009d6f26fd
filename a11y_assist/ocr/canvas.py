"""Finds where an app draws what its dump says nothing of: a game, a canvas, a WebView that exposes no content."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from PIL import Image

from a11y_assist.language.words import spoken
from a11y_assist.screen import Box, Element, Screen, Widget
from a11y_assist.screen.element import IMAGES
from a11y_assist.screen.speech import own_text
from a11y_assist.screen.windows import overlay_box

# Set by judgement, not fitted.
_CANVAS_SHARE = 0.5
"""Of the window, at least."""
_EXPLAINED_SHARE = {Widget.WEB: 0.1, Widget.SURFACE: 0.03, Widget.VIEW: 0.005}
"""How much of a canvas may lie under the app's other views. Under more, a surface is a map or a video with its
controls, and a plain view is a backdrop or a scrim."""
_SAMPLE_SIDE = 360
_STROKE_CONTRAST, _FAINT_STROKE_CONTRAST = 48, 6
_STROKE_PIXELS = 60
"""In the sample: about one short word."""
_BAR_SHARE = 0.07
_MARGIN = 4
_MOST_REGIONS = 8


def canvas_region(screen: Screen) -> Box | None:
    """Finds the canvas, if any. OCR is slow, so the tree rules out most screens, and a look for ink most others."""
    if screen.image is None or not screen.windows.app:
        return None
    for region, explained in _silent_regions(screen):
        if _has_ink(screen.image, region, [*explained, *screen.masked]):
            return region
    return None


def drawn_regions(screen: Screen) -> list[Box]:
    """Returns every region that may draw words which the dump lacks: the canvas, and smaller web views and surfaces."""
    if screen.image is None:
        return []
    canvas = canvas_region(screen)
    smaller = (
        element.box.intersection(screen.display)
        for element in screen.elements
        if element.widget in (Widget.WEB, Widget.SURFACE)
        and element.visible
        and not (canvas and canvas.contains(element.box.intersection(screen.display)))
        and not any(_has_words(inner) and not _may_draw(inner) for inner in element.walk())
    )
    inked = [box for box in islice(smaller, _MOST_REGIONS) if _has_ink(screen.image, box, screen.masked)]
    regions = dict.fromkeys(filter(None, (canvas, *inked)))
    # A web view holds its page, whose bounds may differ from its own by a pixel. Only the larger is read.
    return [
        box
        for box in regions
        if not any(other != box and other.contains(box) and box.grown(_MARGIN).contains(other) for other in regions)
    ]


def shows_ink(screen: Screen) -> bool:
    """Tells whether the app's windows show anything that could be a word, outside what is masked."""
    covers = [*screen.masked, *(overlay_box(window, screen.display) for window in screen.windows.others)]
    image = screen.image
    return bool(image and any(_has_ink(image, window.box, covers, strict=True) for window in screen.windows.app))


def worded_boxes(screen: Screen, region: Box) -> list[Box]:
    """Returns the boxes whose words the tree has. A name for the whole region, such as "Web View", is left out."""
    return [
        element.box
        for element in screen.elements
        if element.visible and _has_words(element) and not (_may_draw(element) and _fills(element, region))
    ]


def _silent_regions(screen: Screen) -> Iterator[tuple[Box, list[Box]]]:
    """Yields each region that the tree says little of, with the boxes in it that the tree explains."""
    window = screen.windows.app[0].box.intersection(screen.display)
    canvases = [
        element for element in screen.elements if _may_draw(element) and element.visible and _fills(element, window)
    ]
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
            and not any(_has_words(element) and not _may_draw(element) for element in canvas.walk())
            and not screen.visibility.hidden(canvas)
        ):
            yield region, explained


def _may_draw(element: Element) -> bool:
    return element.widget in _EXPLAINED_SHARE and not (
        element.widget is Widget.VIEW and (element.children or element.text)
    )


def _fills(element: Element, box: Box) -> bool:
    return element.box.intersection(box).area > _CANVAS_SHARE * box.area


def _has_words(element: Element) -> bool:
    return bool(own_text(element) or element.hint or spoken(element.description))


def _pictures(screen: Screen) -> list[Box]:
    return [element.box for element in screen.elements if element.widget in IMAGES and element.visible]


def _has_ink(image: Image.Image, region: Box, ignored: Sequence[Box], *, strict: bool = False) -> bool:
    """Counts sharp steps in brightness along rows, which a plain or shaded background lacks.

    `strict` counts faint steps too, and the rows where system bars may be.
    """
    bar = 0 if strict else round(_BAR_SHARE * max(image.size))
    region = region.intersection(Box(0, bar, image.width, image.height - bar))
    step = max(1, min(image.size) // _SAMPLE_SIDE)
    if min(region.width, region.height) < 2 * step:
        return False
    sample = image.resize((region.width // step, region.height // step), Image.Resampling.NEAREST, region)
    contrast = _FAINT_STROKE_CONTRAST if strict else _STROKE_CONTRAST
    strokes = np.abs(np.diff(np.asarray(sample.convert("L"), np.int16), axis=1)) > contrast
    for box in ignored:
        left, top, right, bottom = (
            max(0, (edge - origin) // step) for edge, origin in zip(box.grown(_MARGIN), 2 * region[:2], strict=True)
        )
        strokes[top:bottom, left:right] = False
    return int(strokes.sum()) >= _STROKE_PIXELS
