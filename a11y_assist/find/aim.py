"""Where a tap would reach a control and nothing else."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from a11y_assist.screen import Box, Element, Screen

_CENTRE_FIRST = (0.5, 0.3, 0.7, 0.12, 0.88)
_FINGERTIP = 6


class Aim(NamedTuple):
    point: tuple[int, int] | None = None
    obstacle: str | None = None


def aim_at(screen: Screen, element: Element) -> Aim:
    if reason := screen.visibility.hidden(element):
        return Aim(obstacle=f"it is {reason}")
    if any(node.tappable for window in _windows_in_front(screen, element) for node in window.walk()):
        return Aim(obstacle="it is covered by a menu or pop-up")  # which a tap outside it would only dismiss
    receiver = next((node for node in (element, *element.ancestors()) if node.tappable or node.checkable), None)
    if receiver is None:
        return Aim(obstacle="it takes no taps")
    if not (element.enabled and receiver.enabled):
        return Aim(obstacle="it is disabled")
    box = element.box.intersection(screen.display)
    in_front = screen.visibility.in_front_of(element)
    # Its own buttons, and those that float over it, would take the tap instead.
    rivals = [node.box for node in in_front if node.tappable and not box.intersection(node.box).empty]
    for down, across in product(_CENTRE_FIRST, repeat=2):
        x, y = box.left + int(across * box.width), box.top + int(down * box.height)
        touched = Box(x, y, x + 1, y + 1)
        if not any(rival.contains(touched) for rival in rivals) and screen.visibility.shows(
            element, touched.grown(_FINGERTIP)
        ):
            return Aim((x, y))
    return Aim(obstacle="it is covered by other controls")


def _windows_in_front(screen: Screen, element: Element) -> Sequence[Element]:
    *_, own = element, *element.ancestors()
    return screen.windows.app[screen.windows.app.index(own) + 1 :]
