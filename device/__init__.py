"""A stand-in phone that real adb talks to, and the demo app that it shows.

It speaks adb's wire protocol on a loopback port, so unmodified adb, adbutils and uiautomator2 work with it, and it
imitates the agent. Tests and benchmarks start it through `rig.py`. By hand:

    python -m device                            # the demo app as emulator-5554
    python -m device shots/ --interval 0        # your own captures; each tap shows the next
    python -m device --fault talkback           # `faults.py` lists the faults
    python -m device --draw-demo a11y_assist/data/demo      # needs the Roboto font

The demo's trees and pixels are both drawn from `demo/screens.py`, whose comments mark the faults planted in it.
"""

from device.faults import Fault
from device.slides import Slide, load_slides
from device.standin import StandIn

__all__ = ["Fault", "Slide", "StandIn", "load_slides"]
