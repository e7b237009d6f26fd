import threading

from a11y_assist.watch.keys import poll_console
from device.rig import wait_until


def test_the_windows_console_tells_an_arrow_from_a_letter():
    waiting, pressed, done = [], [], threading.Event()
    reader = threading.Thread(target=poll_console, args=(lambda: waiting, lambda: waiting.pop(0), done, pressed.append))
    reader.start()
    for keys in ([b"\xe0", b"H"], [b"\xe0"], [b"P"], [b"\r"], [b"\x03"]):
        waiting.extend(keys)
        wait_until(lambda: not waiting)
        done.wait(0.05)
    done.set()
    reader.join()
    assert pressed == ["up", "p", "enter", "q"]
