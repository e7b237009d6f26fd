"""The colours that people would say a control has."""

import numpy as np
from PIL import Image

from a11y_assist.screen import Box

COLOURS = ("black", "grey", "white", "red", "orange", "yellow", "green", "blue", "purple", "pink")
COLOUR_WORDS = {
    **{colour: (colour,) for colour in COLOURS},
    **{"gray": ("grey",), "dark": ("black",), "gold": ("yellow", "orange"), "golden": ("yellow", "orange")},
    **{"brown": ("orange",), "teal": ("green", "blue"), "cyan": ("blue",), "violet": ("purple",)},
    **dict.fromkeys(("colourful", "colorful"), COLOURS[3:]),
}
_HUE_ENDS = np.array([14, 42, 68, 172, 255, 295, 345]) * 255 / 360
_SAMPLES = 24


def colour_shares(image: Image.Image, box: Box) -> dict[str, float]:
    """How much of the box each colour fills. That of the page around it counts for little."""
    if box.empty:
        return {}
    sampled = image.resize((_SAMPLES, _SAMPLES), Image.Resampling.NEAREST, box).convert("HSV")
    hue, saturation, value = np.asarray(sampled).transpose(2, 0, 1)
    tinted = 3 + np.searchsorted(_HUE_ENDS, hue) % len(_HUE_ENDS)
    names = np.where((saturation > 70) & (value > 70), tinted, np.searchsorted([70, 215], value))
    shares = np.bincount(names.ravel(), minlength=len(COLOURS)) / names.size
    corners = names[:: _SAMPLES - 1, :: _SAMPLES - 1]
    if (corners == corners[0, 0]).all():
        shares[corners[0, 0]] *= 0.05 if corners[0, 0] < 3 else 0.5
    return {colour: float(share / shares.sum()) for colour, share in zip(COLOURS, shares, strict=True) if share}
