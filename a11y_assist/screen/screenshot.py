"""Decodes a screenshot, lines it up with the dump's bounds, and answers simple questions about its pixels."""

import codecs
import io
import struct
import warnings
from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np
from kornia_rs import io as kornia_io
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageOps

from a11y_assist.errors import BadInput
from a11y_assist.screen.box import Box
from a11y_assist.storage import MAX_PIXELS

if TYPE_CHECKING:
    from PIL.ImageCms import ImageCmsTransform

_ROUNDING = 2
_SAMPLE_SIDE = 96
_PNG_TRAILER = 20
"""Bytes: a chunk's name and checksum, and the closing chunk."""
# A window may leave the system bars out, so a scaled picture can be this much longer than it.
_BARS_SHARE = 1.15

# Chosen on the training screens' dialogs and menus, at several scales.
_EDGE_WIDTH, _EDGE_STEP = 3, 10
_WIDEST_SHADOW, _OUTLINED, _OFF_CENTRE, _NARROWEST_DIALOG = 0.15, 0.6, 0.06, 0.75

BETWEEN_BARS = 0.05, 0.91
"""Shares of the height. The system bars are in the picture, and seldom in the dump."""

# Material's lightest scrim, 32% black, leaves white at 173. The shares were chosen on the training screens.
_IS_LIT = [int(level > 185) for level in range(256)]
_PANEL_SAMPLE_SIDE = 180
_PANEL_SHARES, _SOLID_SHARE = (0.05, 0.78), 0.6

_KEY = 24
"""A key's width, once the picture is shrunk to ten of them."""
_KEY_BAND = 6
_RHYTHM = 0.3


def decode_screenshot(data: bytes) -> Image.Image:
    if data.startswith(codecs.BOM_UTF16_LE):
        raise BadInput("The screenshot was saved as text, as PowerShell's > does (fetch it with `adb pull`)")
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's, of sizes and of damaged metadata
            opened = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
            if opened.width * opened.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image = _decode_plain_png(opened, data) or opened
            ImageOps.exif_transpose(image, in_place=True)  # also decodes the other kinds
    except Image.DecompressionBombError:
        raise BadInput(f"The screenshot has over {MAX_PIXELS // 10**6} megapixels") from None
    except (OSError, SyntaxError, ValueError, TypeError, struct.error):  # the last two come from damaged EXIF
        raise BadInput("The screenshot is cut off or damaged, or is no PNG, JPEG or WebP") from None
    return image


def _decode_plain_png(opened: Image.Image, data: bytes) -> Image.Image | None:
    """Decodes the kind of PNG that Android writes, in 40% of Pillow's time. Returns None for any other picture."""
    if opened.format != "PNG" or opened.mode not in ("RGB", "RGBA"):
        return None
    last = data.rfind(b"IDAT")
    if last + int.from_bytes(data[last - 4 : last]) + _PNG_TRAILER != len(data):
        return None  # metadata follows the pixels, and may turn them
    try:
        pixels = kornia_io.decode_image_png_u8(data, (opened.height, opened.width), opened.mode.lower())
    except Exception:  # its one error, for 16 bits too, and for slight damage that Pillow can read past
        return None
    image = Image.new("RGB", opened.size, None)  # left unfilled
    image.frombytes(pixels, "raw", opened.mode.replace("A", "X"))
    image.info = opened.info
    return image


def fit_screenshot(image: Image.Image, roots: Sequence[Box]) -> tuple[Image.Image, int]:
    """Scales the picture to the dump's bounds, in RGB, and says by how many pixels it may be out of line."""
    image, shown = _in_rgb(image), [root for root in roots if not root.empty]
    area = reduce(Box.union, shown) if shown else Box(0, 0, *image.size)
    by_dialog = _dialogs_scale(image, area) if image.width < image.height else None
    scale, doubt = (by_dialog, 0.0) if by_dialog else _scale(image.size, area)
    if scale == 1:
        return image, 0
    size = max(1, round(image.width / scale)), max(1, round(image.height / scale))
    if size[0] * size[1] > MAX_PIXELS:
        raise BadInput(f"The dump's bounds cover over {MAX_PIXELS // 10**6} megapixels")
    return image.resize(size, Image.Resampling.BICUBIC), round(doubt * max(size))


def _in_rgb(image: Image.Image) -> Image.Image:
    """Converts to sRGB. Alpha is dropped, not blended: the colours under it are what the display showed."""
    if image.mode.startswith("I"):  # Pillow clips 16-bit grey, where it scales 16-bit colour
        image = image.point(lambda level: level / 256)
    image.info.pop("transparency", None)
    profile = image.info.get("icc_profile")
    image = image if image.mode == "RGB" else image.convert("RGB")
    if profile and (transform := _to_srgb(profile)):
        image = transform.point(image)
        del image.info["icc_profile"]
    return image


@lru_cache(maxsize=4)
def _to_srgb(profile: bytes) -> "ImageCmsTransform | None":
    """Returns what converts a profile's colours, such as Display P3's, to the sRGB in which WCAG defines contrast.

    Returns None for a profile that is sRGB already, is damaged, or is not for RGB.
    """
    from PIL import ImageCms

    try:
        intent = ImageCms.Intent.RELATIVE_COLORIMETRIC
        transform = ImageCms.buildTransform(io.BytesIO(profile), ImageCms.createProfile("sRGB"), "RGB", "RGB", intent)
    except ImageCms.PyCMSError:
        return None
    probes = np.array([list(product((40, 128, 215), repeat=3))], np.uint8)
    moved = np.abs(np.asarray(transform.point(Image.fromarray(probes)), np.int16) - probes)
    return transform if moved.max() > 1 else None


def _scale(size: tuple[int, int], area: Box) -> tuple[float, float]:
    """Returns the picture's pixels to a pixel of the dump, and the share by which that may be wrong."""
    width, height = size
    left, top, right, bottom = area
    if right <= 0 or bottom <= 0:
        return 1, 0
    if right <= width + _ROUNDING and bottom <= height + _ROUNDING:
        # Of the window's own shape, or longer by a navigation bar.
        longest = bottom * _BARS_SHARE if width < height else bottom + _ROUNDING
        fits = bottom - _ROUNDING <= height * right / width <= longest
        # On its side, a window may leave room for a navigation bar at its right.
        spans = left == 0 and (width > right + _ROUNDING if width < height else top == 0 and width > 1.2 * right)
        return width / right if spans and fits else 1, 0
    floats = left > 0 and top > 0
    # A dialog is centred, so the display reaches as far past it as it starts from the corner.
    for display_width, display_height in ((right, bottom), (right + max(0, left), bottom + max(0, top))):
        low, high = sorted((width / display_width, height / display_height))
        if high / low > _BARS_SHARE or (floats and display_width == right):
            continue
        if high / low < 1.01:
            return width / display_width, 0
        # On its side, a display has bars on both axes, so a dialog is centred on neither.
        return (width / display_width, high / low - 1 if width > height else 0) if floats else (low, 0)
    raise BadInput(f"The screenshot ({width} x {height}) does not match the dump ({right} x {bottom})")


def _dialogs_scale(image: Image.Image, window: Box) -> float | None:
    """Returns the picture's scale if it shows this window as a centred dialog, and not as a menu at full size."""
    across = window.left + window.right
    if window.left < 0 or window.top <= 0 or abs(across - image.width) <= _ROUNDING:
        return None
    scale = image.width / across
    if window.bottom * scale > image.height + _ROUNDING:
        return None
    if window.left:
        as_menu, as_dialog = (_outline(image, window, each) for each in (1, scale))
        if max(as_menu, as_dialog) >= _OUTLINED:
            return scale if as_dialog > as_menu else None
    halfway_down = abs((window.top + window.bottom) * scale / image.height - 1) <= _OFF_CENTRE
    too_wide = window.right > image.width + _ROUNDING
    return scale if (halfway_down or too_wide) and window.width > _NARROWEST_DIALOG * across else None


def _outline(image: Image.Image, window: Box, scale: float) -> float:
    """Returns the share of a window's rows that have an edge at one distance inside both its sides, as a card's do."""
    left, top, right, bottom = (round(edge * scale) for edge in window)
    reach = max(2 * _ROUNDING, round(_WIDEST_SHADOW * (right - left)))
    rows = top + (bottom - top) // 4, bottom - (bottom - top) // 4
    if right > image.width + _ROUNDING or bottom > image.height + _ROUNDING or rows[0] >= rows[1]:
        return 0
    sides = []
    for start, way in ((left - _EDGE_WIDTH, 1), (right - reach, -1)):
        strip = image.crop((start, rows[0], start + reach + _EDGE_WIDTH, rows[1])).convert("L")
        levels = np.asarray(strip, np.int16)[:, ::way]
        sides.append(np.abs(levels[:, _EDGE_WIDTH:] - levels[:, :-_EDGE_WIDTH]) > _EDGE_STEP)
    return float((sides[0] & sides[1]).mean(axis=0).max())


def is_blank(image: Image.Image, window: Box) -> bool:
    """Tells whether the window is black, as that of a secure app or a failed capture is."""
    inner = window.intersection(Box(0, image.height // 16, image.width, image.height - image.height // 12))
    if inner.empty:
        return False
    # A coarse look rules nearly every screen out, and spares it the full one.
    return not image.resize((32, 32), Image.Resampling.NEAREST, inner).getbbox() and not image.crop(inner).getbbox()


def colour_range(image: Image.Image, box: Box, side: int = _SAMPLE_SIDE) -> int:
    """Returns how far apart the colours in a box are, from 0 to 255. A sample keeps a large box cheap."""
    sample = image.resize((min(box.width, side), min(box.height, side)), Image.Resampling.NEAREST, box)
    bands: Any = sample.getextrema()
    return int(max(high - low for low, high in bands))


def is_dim(image: Image.Image, box: Box) -> bool:
    """Tells whether nothing in a box is as bright as white is under a scrim."""
    return not _lit_pixels(image, box)[0].getbbox()


def _lit_pixels(image: Image.Image, box: Box) -> tuple[Image.Image, int, int]:
    """Samples the part of a box that is between the system bars. Also returns its top, and the sample's step."""
    top, bottom = (round(share * image.height) for share in BETWEEN_BARS)
    box, step = box.intersection(Box(0, top, image.width, bottom)), max(1, min(image.size) // _PANEL_SAMPLE_SIDE)
    if box.empty:
        return Image.new("L", (1, 1)), top, step
    size = max(1, box.width // step), max(1, box.height // step)
    return image.resize(size, Image.Resampling.NEAREST, box).convert("L").point(_IS_LIT), box.top, step


def lit_panel(image: Image.Image) -> Box | None:
    """Finds a light dialog, sheet or drawer around which all is dim, as it is under a scrim."""
    lit, top, step = _lit_pixels(image, Box(0, 0, *image.size))
    if not (found := lit.getbbox()):
        return None
    panel = Box(*found)
    heads_the_page = panel.top == 0 and panel.width == lit.width
    if heads_the_page or not _PANEL_SHARES[0] < panel.area / (lit.width * lit.height) < _PANEL_SHARES[1]:
        return None
    if lit.histogram()[1] < _SOLID_SHARE * panel.area:
        return None
    upper = top + panel.top * step if panel.top else 0
    lower = top + panel.bottom * step if panel.bottom < lit.height else image.height
    return Box(panel.left * step, upper, panel.right * step, lower)


def find_keyboard(image: Image.Image) -> Box | None:
    """Looks low on an upright screen for three rows of marks that are a tenth of its width apart."""
    width, height = image.size
    if not 10 * _KEY <= width < height <= 4 * width:
        return None
    scale, top = width / (10 * _KEY), height * 2 // 5
    lower = image.resize((10 * _KEY, round((height - top) / scale)), Image.Resampling.NEAREST, (0, top, width, height))
    edges = np.abs(np.diff(np.asarray(lower.convert("L"), np.float32), axis=1, prepend=np.float32(0)))
    # Three stretches of two keys each must all keep the beat, which tabs and words do only by chance.
    stretches = edges[:, 2 * _KEY : 8 * _KEY].reshape(len(edges), 3, 2 * _KEY)
    beat = np.cos(2 * np.pi * np.arange(2 * _KEY, dtype=np.float32) / _KEY)
    in_step, total = (
        sliding_window_view(rows, _KEY_BAND, axis=0).mean(axis=2) for rows in (stretches @ beat, stretches.sum(axis=2))
    )
    rhythm = in_step / np.maximum(total, 2 * _KEY)
    # The lower two rows of letters are set half a key to the side, which turns their beat over.
    first, shifted = (-rhythm).min(axis=1) > _RHYTHM, rhythm.min(axis=1) > _RHYTHM
    for pitch in range(_KEY, 2 * _KEY) if first.any() else ():
        rows = np.flatnonzero(first[: -2 * pitch] & shifted[pitch:-pitch] & shifted[2 * pitch :])
        if rows.size:
            return Box(0, top + round((int(rows[0]) - pitch) * scale), width, height)
    return None
