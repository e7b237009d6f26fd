"""Whether two captures show one screen of an app."""

from collections.abc import Set

from a11y_assist.identity import Layout

_FRAME_UNDER_ONE_TITLE = 0.6
_FRAME_THAT_GREW = 0.8
_FRAME_WITH_REPLACEMENTS = 0.92
_CONTENT = 0.6


def same_screen(first: Layout, second: Layout) -> bool:
    """A title may change like any text, so an equal one counts in favour and another one proves nothing."""
    same_title = bool(first.title) and first.title == second.title
    if same_title:
        needed = _FRAME_UNDER_ONE_TITLE
    elif first.frame <= second.frame or second.frame <= first.frame:  # controls come and go with a screen's state
        needed = _FRAME_THAT_GREW
    else:
        needed = _FRAME_WITH_REPLACEMENTS
    if _dice(first.frame, second.frame) < needed and not _one_control_apart(first.frame, second.frame):
        return False
    return same_title or _overlap(first.content, second.content) >= _CONTENT


def closeness(first: Layout, second: Layout) -> tuple[float, bool, float]:
    """Sorts the screens that are the same as one, the best match last."""
    return _dice(first.frame, second.frame), first.title == second.title, _overlap(first.content, second.content)


def _dice(first: Set[str], second: Set[str]) -> float:
    return 2 * len(first & second) / (len(first) + len(second)) if first or second else 1


def _overlap(first: Set[str], second: Set[str]) -> float:
    """As a share of the smaller, since scrolling shows only a part of each."""
    return len(first & second) / min(len(first), len(second)) if first and second else 1


def _one_control_apart(first: Set[str], second: Set[str]) -> bool:
    """On a small screen, one more control is a large share."""
    return len(first ^ second) == 1 and bool(first & second)
