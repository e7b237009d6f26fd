"""What `getevent` prints about the stand-in's touchscreen."""

import time

from device.handset import Handset

PATH = "/dev/input/event1"
AXIS_MAX = 32767
DESCRIPTION = f"""\
add device 1: /dev/input/event0
  name:     "Power Button"
  events:
    KEY (0001): KEY_POWER
  input props:
    <none>
add device 2: {PATH}
  name:     "standin_multi_touch"
  events:
    ABS (0003): ABS_MT_SLOT           : value 0, min 0, max 9, fuzz 0, flat 0, resolution 0
                ABS_MT_POSITION_X     : value 0, min 0, max {AXIS_MAX}, fuzz 0, flat 0, resolution 0
                ABS_MT_POSITION_Y     : value 0, min 0, max {AXIS_MAX}, fuzz 0, flat 0, resolution 0
                ABS_MT_TRACKING_ID    : value 0, min 0, max 10, fuzz 0, flat 0, resolution 0
  input props:
    INPUT_PROP_DIRECT"""


def touch_events(handset: Handset, x: int, y: int, *, timed: bool, with_path: bool) -> str:
    """Returns a finger going down and up. The panel knows nothing of rotation."""
    width, height = handset.size
    across, down = (x + 0.5) / width, (y + 0.5) / height
    for _ in range(handset.rotation):
        across, down = 1 - down, across
    events = [
        ("EV_ABS", "ABS_MT_TRACKING_ID", 0),
        ("EV_ABS", "ABS_MT_POSITION_X", int(across * (AXIS_MAX + 1))),
        ("EV_ABS", "ABS_MT_POSITION_Y", int(down * (AXIS_MAX + 1))),
        ("EV_SYN", "SYN_REPORT", 0),
        ("EV_ABS", "ABS_MT_TRACKING_ID", 0xFFFFFFFF),
        ("EV_SYN", "SYN_REPORT", 0),
    ]
    prefix = f"[{time.monotonic():15.6f}] " * timed + f"{PATH}: " * with_path
    return "\n".join(f"{prefix}{kind:12} {code:20} {value:08x}" for kind, code, value in events)
