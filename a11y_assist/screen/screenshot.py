"""Decodes a screenshot and lines it up with the dump's bounds."""

import io
from collections.abc import Sequence
from typing import Any

from PIL import Image

from a11y_assist.errors import BadInput
from a11y_assist.limits import MAX_PIXELS
from a11y_assist.screen.box import Box

_ROUNDING = 2
_SAMPLE_SIDE = 96
# A window may leave the system bars out, so a scaled picture can be this much longer than it.
_BARS_SHARE = 1.15


def decode_screenshot(data: bytes) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        image.load()
    except Image.DecompressionBombError:
        raise BadInput(f"The screenshot has over {MAX_PIXELS // 10**6} megapixels") from None
    except (OSError, SyntaxError, ValueError):
        raise BadInput("The screenshot is cut off, or is no PNG, JPEG or WebP") from None
    return image


def fit_screenshot(image: Image.Image, roots: Sequence[Box]) -> Image.Image:
    """The picture in RGB, at the scale of the dump's bounds."""
    if image.mode != "RGB":
        image = image.convert("RGB")
    scale = _scale(image.size, [root for root in roots if not root.empty])
    if scale == 1:
        return image
    size = round(image.width / scale), round(image.height / scale)
    if size[0] * size[1] > MAX_PIXELS:
        raise BadInput(f"The dump's bounds cover over {MAX_PIXELS // 10**6} megapixels")
    return image.resize(size, Image.Resampling.BICUBIC)


def _scale(size: tuple[int, int], roots: Sequence[Box]) -> float:
    if not roots:
        return 1
    width, height = size
    right, bottom = max(root.right for root in roots), max(root.bottom for root in roots)
    left, top = min(root.left for root in roots), min(root.top for root in roots)
    if right <= 0 or bottom <= 0:
        return 1
    if right <= width + _ROUNDING and bottom <= height + _ROUNDING:
        enlarged = left == top == 0 and width > 1.2 * right and abs(height * right / width - bottom) <= _ROUNDING
        return width / right if enlarged else 1
    # A dialog is centred, so the display reaches as far past it as it starts from the corner.
    for display_width, display_height in ((right, bottom), (right + left, bottom + top)):
        low, high = sorted((width / display_width, height / display_height))
        if high / low <= _BARS_SHARE and (left <= 0 or top <= 0 or display_width > right):
            return width / display_width if high / low < 1.01 or (left > 0 and top > 0) else low
    raise BadInput(f"The screenshot ({width} x {height}) does not match the dump ({right} x {bottom})")


def is_blank(image: Image.Image, window: Box) -> bool:
    """A secure window or a failed capture comes back black."""
    inner = window.intersection(Box(0, image.height // 16, image.width, image.height - image.height // 12))
    if inner.empty:
        return False
    # A coarse look rules nearly every screen out, and spares it the full one.
    return not image.resize((32, 32), Image.Resampling.NEAREST, inner).getbbox() and not image.crop(inner).getbbox()


def colour_range(image: Image.Image, box: Box) -> int:
    """How far apart the colours in a box are, from 0 to 255. A sample is enough, and keeps a large box cheap."""
    sample = image.resize((min(box.width, _SAMPLE_SIDE), min(box.height, _SAMPLE_SIDE)), Image.Resampling.NEAREST, box)
    bands: Any = sample.getextrema()
    return int(max(high - low for low, high in bands))
