"""Shares captures out on a Dask cluster, whose workers need not see this computer's disk."""

import importlib.metadata
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from typing import Any

from a11y_assist import __version__
from a11y_assist.batch.work import Job, Share, in_order
from a11y_assist.errors import AssistError, BadInput, MissingTool
from a11y_assist.results import ScreenResult

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 120


def run_on_cluster(job: Job, shares: Iterable[Share], address: str) -> Iterator[list[ScreenResult]]:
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
            yield from in_order(
                lambda share: client.submit(job.run, [capture.in_memory() for capture in share], pure=False),
                shares,
                ahead=4 * sum(client.nthreads().values()),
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
