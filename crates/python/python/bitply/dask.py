"""Deep counts on a Dask cluster. This module needs `pip install "bitply[dask]"`."""

import logging
import os
import tempfile
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, closing, contextmanager, suppress

from distributed import Client, LocalCluster
from distributed.comm.addressing import get_address_host_port

from . import _dask_worker
from ._dask_tasks import Tasks
from ._dask_worker import Job
from ._errors import PerftError
from ._native import Journal, Position, card_count, check_count

__all__ = ["perft"]


def perft(
    depth: int,
    fen: Position | str | None = None,
    *,
    chess960: bool = False,
    variant: str | None = None,
    scheduler: Client | str | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    hash_mib: int | None = None,
    progress: Callable[[int, int], object] | None = None,
    backend: str = "auto",
    seed: int = 0,
) -> int:
    """Counts as `bitply.perft` does, with the work units spread over a Dask cluster.

    `scheduler` is a `Client` or an address; without one, a local cluster uses every core. Each
    worker needs bitply, counts on all its threads, and keeps a cache of `hash_mib` between units,
    whose keys `seed` chooses.
    `checkpoint` is the journal of `bitply perft --checkpoint`, so either resumes the other.
    `progress` is called about every second with the finished units and all units.
    With `backend="gpu"` the workers of each machine take a graphics card each, and the local
    cluster has a worker for each card.
    """
    root = check_count(fen, chess960, variant, backend)
    with ExitStack() as stack:
        if checkpoint is None:
            checkpoint = os.path.join(stack.enter_context(tempfile.TemporaryDirectory()), "journal")
        journal = stack.enter_context(closing(Journal(checkpoint, root, depth)))
        if not journal.is_locked():
            message = f"{checkpoint} is on a file system with no locks; let only one run use it"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        units = journal.units()
        pending = journal.pending()
        finished = units - len(pending)
        report = progress or (lambda finished, units: None)
        report(finished, units)
        if pending:
            job = Job(
                root.fen(), root.variant, depth, journal.unit_depth(), hash_mib, backend, seed
            )
            client = stack.enter_context(_connect(scheduler, backend))
            tasks = stack.enter_context(closing(Tasks(client, job, pending)))
            while finished < units:
                counts = tasks.advance()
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
            except Exception as error:
                # Each protocol has its own errors for an address that it cannot use.
                cause = " ".join(str(error).split())
                message = f"cannot reach the scheduler {scheduler}: {cause}"
                raise PerftError(message, "cluster_failed") from error
        else:
            client = scheduler
        try:
            yield client
        except (CancelledError, OSError) as error:
            cause = " ".join(str(error).split()).partition(" Futures: ")[0]
            raise PerftError(f"the cluster failed: {cause}", "cluster_failed") from error
        finally:
            # A cluster that has gone has freed its memory anyway.
            with suppress(Exception):
                if client.status == "running":
                    client.run(_dask_worker.release, on_error="ignore")
