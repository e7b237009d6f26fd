import queue
import threading
from contextlib import ExitStack

import pytest

from a11y_assist.adb import connect
from device.rig import wait_until
from tests.adb.slides import pages


@pytest.fixture
def standin(rig):
    return rig.plug(pages())


@pytest.fixture
def notices():
    return []


@pytest.fixture
def open_phone(rig, notices):
    with ExitStack() as phones:
        yield lambda standin, **options: phones.enter_context(connect(standin.serial, notify=notices.append, **options))


class Watcher:
    """Follows a phone on a thread, as `watch` does."""

    def __init__(self, phone, standin):
        self.phone, self.standin = phone, standin
        self.stop = threading.Event()
        self.seen = queue.Queue()
        self.thread = threading.Thread(target=self._follow)
        self.thread.start()

    def _follow(self):
        for screen in self.phone.screens(self.stop):
            self.seen.put(screen)

    def next(self):
        return self.seen.get(timeout=20)

    def let_dumps_pass(self, count):
        target = self.standin.calls["dump"] + count
        wait_until(lambda: self.standin.calls["dump"] >= target)

    def end(self):
        self.stop.set()
        self.thread.join()


@pytest.fixture
def watch(open_phone):
    with ExitStack() as watchers:

        def start(standin, **options):
            watcher = Watcher(open_phone(standin, **options), standin)
            watchers.callback(watcher.end)
            return watcher

        yield start
