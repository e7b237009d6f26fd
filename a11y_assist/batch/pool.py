"""Shares captures out among this computer's cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

from a11y_assist.batch.work import Job, Share, in_order
from a11y_assist.errors import AssistError
from a11y_assist.results import ScreenResult


def run_in_pool(job: Job, shares: Iterable[Share], workers: int) -> Iterator[list[ScreenResult]]:
    pool = ProcessPoolExecutor(workers, initializer=_follow_parent)
    try:
        yield from in_order(lambda share: pool.submit(job.run, share), shares, ahead=4 * workers)
    except BrokenProcessPool:
        raise AssistError("A worker process was killed, perhaps for lack of memory. Try fewer with --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leaves Ctrl-C to the parent, and ends with it, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
