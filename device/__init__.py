"""A stand-in phone that real adb talks to, and the demo app that it shows."""

from device.faults import Fault
from device.slides import Slide, load_slides
from device.standin import StandIn

__all__ = ["Fault", "Slide", "StandIn", "load_slides"]
