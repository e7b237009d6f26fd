"""WCAG's contrast arithmetic."""

from bisect import bisect_left
from functools import lru_cache

Colour = tuple[int, int, int]

_LINEAR = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in (level / 255 for level in range(256))]


def luminance(colour: Colour) -> float:
    return 0.2126 * _LINEAR[colour[0]] + 0.7152 * _LINEAR[colour[1]] + 0.0722 * _LINEAR[colour[2]]


def contrast(first: Colour, second: Colour) -> float:
    darker, lighter = sorted((luminance(first), luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def as_hex(colour: Colour) -> str:
    return "#{:02X}{:02X}{:02X}".format(*colour)


@lru_cache(maxsize=256)
def passing_colour(colour: Colour, against: Colour, ratio: float) -> Colour | None:
    """The nearest shade or tint of `colour` that has this ratio with `against`, and stays on its own side of it."""
    end = 0 if luminance(colour) <= luminance(against) else 255

    def shifted(step: int) -> Colour:
        red, green, blue = (round(level + (end - level) * step / 255) for level in colour)
        return red, green, blue

    step = bisect_left(range(256), ratio, key=lambda step: contrast(shifted(step), against))
    return shifted(step) if step < 256 else None


def mend(foreground: Colour, background: Colour, ratio: float) -> tuple[str, Colour]:
    """Which colour to change, and to what. White on a pale button can only be mended by darkening the button."""
    if colour := passing_colour(foreground, background, ratio):
        return "foreground", colour
    if colour := passing_colour(background, foreground, ratio):
        return "background", colour
    return "foreground", max((0, 0, 0), (255, 255, 255), key=lambda colour: contrast(colour, background))
