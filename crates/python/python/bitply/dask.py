"""Deep counts on a Dask cluster. This module needs `pip install "bitply[dask]"`."""

import asyncio
import logging
import os
import tempfile
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Any

from distributed import Client, Future, KilledWorker, LocalCluster, wait
from distributed.comm.addressing import get_address_host_port

from . import _dask_worker
from ._dask_worker import Job
from ._errors import PerftError
from ._native import Journal, Position

__all__ = ["perft"]

# Long enough to hide the scheduler's work, and short enough that a lost task costs little.
_TASK_SECONDS = 1.0


def perft(
    depth: int,
    fen: Position | str | None = None,
    *,
    chess960: bool = False,
    scheduler: Client | str | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    hash_mib: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> int:
    """Counts as `bitply.perft` does, with the work units spread over a Dask cluster.

    `scheduler` is a `Client` or an address; without one, a local cluster uses every core. Each
    worker needs bitply, counts on all its threads, and keeps a cache of `hash_mib` between units.
    `checkpoint` is the journal of `bitply perft --checkpoint`, so either resumes the other.
    `progress` is called about every second with the finished units and all units.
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
            job = Job(root.fen(), depth, journal.unit_depth(), hash_mib)
            client = stack.enter_context(_connect(scheduler))
            for counts in stack.enter_context(closing(_count(client, job, pending))):
                for unit, nodes in counts:
                    journal.record(unit, nodes)
                finished += len(counts)
                report(finished, units)
        return journal.finish()


def _local_cluster() -> LocalCluster:
    """One worker in this process starts soonest, and lets all cores share one cache."""
    # Dask serves status pages even without a dashboard, and by default on every interface.
    private = "127.0.0.1:0"
    return LocalCluster(
        n_workers=1,
        processes=False,
        memory_limit=0,
        dashboard_address=None,
        worker_dashboard_address=private,
        silence_logs=logging.CRITICAL,
        scheduler_kwargs={"dashboard_address": private},
    )


@contextmanager
def _connect(scheduler: Client | str | None) -> Iterator[Client]:
    with ExitStack() as stack:
        if scheduler is None:
            local = stack.enter_context(_local_cluster())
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


def _count(
    client: Client, job: Job, pending: deque[tuple[int, str]]
) -> Generator[list[tuple[int, int]], None, None]:
    """Yields the units that have finished with their nodes, at least once a second."""
    running: dict[Future[Any], list[int]] = {}
    size = 1
    try:
        while pending or running:
            # Workers may come and go. Each has one task more than it needs, so none waits for us.
            slots = 3 * max(1, len(client.nthreads()))
            while pending and len(running) < slots:
                share = min(size, len(pending) // slots + 1)
                units, fens = zip(*(pending.popleft() for _ in range(share)), strict=True)
                running[client.submit(_dask_worker.count, job, list(fens), pure=False)] = [*units]
            with suppress(asyncio.TimeoutError), client.as_current():
                wait(list(running), timeout=1, return_when="FIRST_COMPLETED")
            counts: list[tuple[int, int]] = []
            for future in [future for future in running if future.done()]:
                nodes, seconds = future.result()
                counts += zip(running.pop(future), nodes, strict=True)
                fitting = int(len(nodes) * _TASK_SECONDS / max(seconds, 1e-3))
                size = max(1, min(fitting, 4 * size))
            yield counts
    finally:
        for future in running:
            future.release()
