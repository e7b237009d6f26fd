"""One captured screen, and what a screen reader makes of it."""

from a11y_assist.screen.box import Box
from a11y_assist.screen.element import Element, Widget
from a11y_assist.screen.screen import Screen
from a11y_assist.screen.speech import Stop
from a11y_assist.screen.state import DeviceState, Direction

__all__ = ["Box", "DeviceState", "Direction", "Element", "Screen", "Stop", "Widget"]
