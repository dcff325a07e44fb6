"""Deep counts on a Dask cluster. This module needs `pip install "bitply[dask]"`."""

import asyncio
import logging
import os
import tempfile
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from typing import Any

from distributed import Client, Future, KilledWorker, LocalCluster, wait
from distributed.comm.addressing import get_address_host, get_address_host_port

from . import _dask_worker
from ._dask_worker import Job
from ._errors import PerftError
from ._native import Journal, Position, card_count

__all__ = ["perft"]

# Long enough to hide the scheduler's work, and short enough that a lost task costs little.
_TASK_SECONDS = 1.0
# A card merges positions only within a task.
_GPU_TASK_SECONDS = 20.0


def perft(
    depth: int,
    fen: Position | str | None = None,
    *,
    chess960: bool = False,
    scheduler: Client | str | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    hash_mib: int | None = None,
    progress: Callable[[int, int], object] | None = None,
    backend: str = "auto",
) -> int:
    """Counts as `bitply.perft` does, with the work units spread over a Dask cluster.

    `scheduler` is a `Client` or an address; without one, a local cluster uses every core. Each
    worker needs bitply, counts on all its threads, and keeps a cache of `hash_mib` between units.
    `checkpoint` is the journal of `bitply perft --checkpoint`, so either resumes the other.
    `progress` is called about every second with the finished units and all units.
    With `backend="gpu"` the workers of each machine take a graphics card each, and the local
    cluster has a worker for each card.
    """
    if isinstance(fen, Position):
        chess960 = chess960 or fen.is_chess960()
        fen = fen.fen()
    root = Position(fen, chess960=chess960)
    with ExitStack() as stack:
        if checkpoint is None:
            checkpoint = os.path.join(stack.enter_context(tempfile.TemporaryDirectory()), "journal")
        journal = stack.enter_context(closing(Journal(checkpoint, root, depth)))
        units, pending = journal.units(), deque(journal.pending())
        finished, report = units - len(pending), progress or (lambda finished, units: None)
        report(finished, units)
        if pending:
            job = Job(root.fen(), depth, journal.unit_depth(), hash_mib, backend)
            client = stack.enter_context(_connect(scheduler, backend))
            for counts in stack.enter_context(closing(_count(client, job, pending))):
                for unit, nodes in counts:
                    journal.record(unit, nodes)
                finished += len(counts)
                report(finished, units)
        return journal.finish()


def _local_cluster(backend: str) -> LocalCluster:
    """One worker in this process starts soonest, and lets all cores share one cache."""
    # Dask serves status pages even without a dashboard, and by default on every interface.
    private = "127.0.0.1:0"
    return LocalCluster(
        n_workers=max(card_count(), 1) if backend == "gpu" else 1,
        processes=False,
        memory_limit=0,
        dashboard_address=None,
        worker_dashboard_address=private,
        silence_logs=logging.CRITICAL,
        scheduler_kwargs={"dashboard_address": private},
    )


@contextmanager
def _connect(scheduler: Client | str | None, backend: str) -> Iterator[Client]:
    with ExitStack() as stack:
        if scheduler is None:
            local = stack.enter_context(_local_cluster(backend))
            client = stack.enter_context(Client(local, set_as_default=False))
        elif isinstance(scheduler, str):
            try:
                # Given a malformed address, the client would wait a minute and then not say why.
                get_address_host_port(scheduler)
                client = stack.enter_context(Client(scheduler, set_as_default=False))
            except (OSError, ValueError, NotImplementedError) as error:
                message = f"cannot reach the scheduler {scheduler}: {error}"
                raise PerftError(message, "cluster_failed") from error
        else:
            client = scheduler
        try:
            yield client
        except (KilledWorker, CancelledError, OSError) as error:
            cause = " ".join(str(error).split()).partition(" Futures: ")[0]
            raise PerftError(f"the cluster failed: {cause}", "cluster_failed") from error
        finally:
            # A cluster that has gone has freed its memory anyway.
            with suppress(Exception):
                if client.status == "running":
                    client.run(_dask_worker.release, on_error="ignore")


def _seated(seats: dict[str, int], workers: Iterable[str]) -> dict[str, int]:
    """Workers keep their seats, and each new one takes the lowest that is free on its machine."""
    workers = sorted(workers)
    seats = {worker: seats[worker] for worker in workers if worker in seats}
    for worker in workers:
        if worker not in seats:
            host = get_address_host(worker)
            taken = {seat for other, seat in seats.items() if get_address_host(other) == host}
            seats[worker] = next(seat for seat in count() if seat not in taken)
    return seats


def _count(
    client: Client, job: Job, pending: deque[tuple[int, str]]
) -> Generator[list[tuple[int, int]], None, None]:
    """Yields the units that have finished with their nodes, at least once a second."""
    running: dict[Future[Any], list[int]] = {}
    size = 1
    task_seconds = _GPU_TASK_SECONDS if job.backend == "gpu" else _TASK_SECONDS
    seats: dict[str, int] = {}
    adapters: set[str] = set()
    try:
        while pending or running:
            # Workers may come and go. Each has one task more than it needs, so none waits for us.
            workers = client.nthreads()
            slots = 3 * max(1, len(workers))
            if job.backend == "gpu":
                seats = _seated(seats, workers)
            while pending and len(running) < slots:
                share = min(size, len(pending) // slots + 1)
                units, fens = zip(*(pending.popleft() for _ in range(share)), strict=True)
                task = client.submit(_dask_worker.count, job, list(fens), seats, pure=False)
                running[task] = [*units]
            with suppress(asyncio.TimeoutError), client.as_current():
                wait(list(running), timeout=1, return_when="FIRST_COMPLETED")
            counts: list[tuple[int, int]] = []
            for future in [future for future in running if future.done()]:
                nodes, seconds, adapter = future.result()
                if adapter and adapter.endswith("(software adapter)") and adapter not in adapters:
                    adapters.add(adapter)
                    warnings.warn(f"a worker counts on {adapter}", RuntimeWarning, stacklevel=3)
                counts += zip(running.pop(future), nodes, strict=True)
                fitting = int(len(nodes) * task_seconds / max(seconds, 1e-3))
                size = max(1, min(fitting, 4 * size))
            yield counts
    finally:
        for future in running:
            future.release()
