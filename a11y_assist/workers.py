"""Runs a function over chunks of captures, in order: in this process, on all cores or on a Dask cluster."""

import importlib.metadata
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from typing import Any, TypeVar

from a11y_assist.errors import AssistError, BadInput, MissingTool
from a11y_assist.version import __version__

Chunk = TypeVar("Chunk")
Item = TypeVar("Item")
Work = Callable[[Chunk], list[Item]]

_FEW_CHUNKS = 3
"""A worker that would get fewer takes longer to start than it saves."""
_AHEAD = 12
"""Chunks sent out for each worker: enough to keep the others busy while one spends a second on OCR."""
_CONNECT_SECONDS = 10
_WORKER_SECONDS = 120


def map_chunks(work: Work[Chunk, Item], chunks: Sequence[Chunk], jobs: int | None) -> Generator[list[Item], None, None]:
    """Yields what `work` makes of each chunk. `jobs` is the most processes to use, and None is one for each core."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    workers = min(jobs or cores, len(chunks) // _FEW_CHUNKS)
    if workers > 1:
        yield from _run_in_pool(work, chunks, workers)
    else:
        yield from map(work, chunks)


def _in_order(submit: Callable[[Chunk], Any], chunks: Iterable[Chunk], ahead: int) -> Iterator[list[Item]]:
    """Yields each chunk's results. `submit` gives a future; only `ahead` are out at once, so memory stays flat."""
    pending: deque[Any] = deque()
    for chunk in chunks:
        pending.append(submit(chunk))
        if len(pending) >= ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _run_in_pool(work: Work[Chunk, Item], chunks: Iterable[Chunk], workers: int) -> Iterator[list[Item]]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_follow_parent)
    try:
        yield from _in_order(lambda chunk: pool.submit(work, chunk), chunks, ahead=_AHEAD * workers)
    except BrokenProcessPool:
        raise AssistError("A worker process was killed, perhaps for lack of memory. Try fewer with --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leaves Ctrl-C to the parent, and ends with it, even if it is killed."""
    import multiprocessing

    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def map_on_cluster(work: Work[Chunk, Item], chunks: Iterable[Chunk], address: str) -> Generator[list[Item], None, None]:
    """Yields what `work` makes of each chunk on a Dask cluster. A chunk is taken only when it is about to be sent."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise MissingTool("--scheduler needs Dask. Install a11y-assist with its `cluster` extra.") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError):
        raise BadInput(f"No Dask scheduler answers at {address}. Give the address that it printed.") from None
    with client:
        _require_workers(client, address)
        # The bytes go in the task and are not scattered, so that the scheduler can redo the work of a lost worker.
        try:
            yield from _in_order(
                lambda chunk: client.submit(work, chunk, pure=False),
                chunks,
                ahead=_AHEAD * sum(client.nthreads().values()),
            )
        except (KilledWorker, CancelledError, OSError):
            raise AssistError(f"The cluster at {address} failed midway. See its logs, then run again.") from None


def _require_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError:
        raise MissingTool(f"The cluster has no workers. Start some with `dask worker {address}`.") from None
    versions = client.run(importlib.metadata.version, "a11y-assist", on_error="return")
    if others := [worker for worker, version in versions.items() if version != __version__]:
        raise MissingTool(f"The worker {others[0]} lacks a11y-assist {__version__}. Install that release on it.")


def with_progress_bar(done: Iterator[list[Item]], total: int) -> Iterator[list[Item]]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # Refreshed here and not by a thread, as workers are forked while it shows.
    bar = Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False)
    with bar:
        task = bar.add_task("Reading screens", total=total)
        for results in done:
            bar.update(task, advance=len(results), refresh=True)
            yield results
