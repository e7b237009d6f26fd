"""One captured screen, and what a screen reader makes of it."""

from a11y_assist.screen.box import Box
from a11y_assist.screen.build import build_screen
from a11y_assist.screen.element import Element
from a11y_assist.screen.screen import Screen
from a11y_assist.screen.stops import Stop
from a11y_assist.screen.widgets import Widget

__all__ = ["Box", "Element", "Screen", "Stop", "Widget", "build_screen"]
