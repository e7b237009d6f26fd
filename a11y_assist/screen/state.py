"""The device's settings at the time of a capture, and the layout direction that follows from them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from a11y_assist.language.detection import is_right_to_left
from a11y_assist.screen.element import Element

STATE_COMMAND = "wm density; settings get system font_scale; am get-config"
"""The shell command whose output `parse_state` reads."""

_QUALIFIERS = re.compile(r"^config: (?:mcc\d+-)?(?:mnc\d+-)?(\S+)", re.MULTILINE)
_LOCALE = re.compile(r"b\+([\w+]+)|([a-z]{2})(?:-r([A-Z]{2}))?(?=[-,])")
_FEWEST_MIRRORED_PAIRS = 3  # no left-to-right screen of the 1,376 training screens has this many and no others


class Direction(StrEnum):
    LTR = "ltr"
    RTL = "rtl"


@dataclass(frozen=True, slots=True)
class DeviceState:
    """The settings that change how an app is drawn. Each is None where the source does not say."""

    dpi: int | None = None
    locale: str | None = None
    """A BCP 47 tag, such as `pt-BR`."""
    direction: Direction | None = None
    font_scale: float | None = None
    night_mode: bool | None = None

    @property
    def variant(self) -> tuple[str, ...]:
        """Names the settings that differ from Android's defaults, such as ("rtl", "dark")."""
        font = f"font{self.font_scale:g}" if self.font_scale not in (None, 1) else ""
        return tuple(filter(None, ("rtl" * (self.direction is Direction.RTL), font, "dark" * bool(self.night_mode))))


def parse_state(output: str) -> DeviceState:
    """Parses the output of STATE_COMMAND. `am get-config` prints the resource qualifiers that are in force."""
    densities = re.findall(r"density: ([1-9]\d{1,3})\b", output)
    scale = re.search(r"^(null|[1-9](\.\d+)?|0\.[1-9]\d*)\r?$", output, re.MULTILINE)
    config = found[1] if (found := _QUALIFIERS.search(output)) else ""
    qualifiers, locale = config.split("-"), _LOCALE.match(config)
    return DeviceState(
        dpi=int(densities[-1]) if densities else None,  # an override comes last, and wins
        locale="-".join(filter(None, locale.groups())).replace("+", "-") if locale else None,
        direction=next((direction for direction in Direction if f"ld{direction}" in qualifiers), None),
        font_scale=float(scale[1].replace("null", "1")) if scale else None,
        night_mode="night" in qualifiers if {"night", "notnight"} & set(qualifiers) else None,
    )


def layout_direction(elements: Sequence[Element], device: Direction | None) -> Direction:
    """Works out whether the app's layout is mirrored.

    The device's direction or the text's says that it may be, but an app need not follow either. Android lists
    siblings in the order of their own layout direction, so that order has the last word.
    """
    if device is Direction.RTL or is_right_to_left("".join(it.text[:80] + it.description[:80] for it in elements)):
        mirrored = sum(_sibling_orders(elements)) >= (1 if device is Direction.LTR else 0)
    else:
        mirrored = -1 not in _sibling_orders(elements) and sum(_sibling_orders(elements)) >= _FEWEST_MIRRORED_PAIRS
    return Direction.RTL if mirrored else Direction.LTR


def _sibling_orders(elements: Sequence[Element]) -> Iterator[int]:
    """Yields 1 for each element that is listed after a neighbour on its right, and -1 after one on its left."""
    for element in elements:
        for first, second in pairwise(child.box for child in element.children):
            if first.top < second.bottom and second.top < first.bottom and not (first.empty or second.empty):
                yield (second.right <= first.left) - (first.right <= second.left)
