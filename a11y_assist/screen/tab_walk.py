"""The order in which the Tab key moves through a screen, which only `explore --also keyboard` finds out."""

from typing import NamedTuple

from a11y_assist.screen.element import Element


class TabWalk(NamedTuple):
    """Where the Tab key took the focus, until it came round again."""

    reached: frozenset[Element]
    loop: tuple[Element, ...]
    """Those that it then went round, in order. They are fewer than all where it never came back to the first."""
