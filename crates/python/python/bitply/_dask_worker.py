"""What runs on a Dask worker."""

import threading
import time
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from distributed import Worker, get_worker
from distributed.core import Status

from ._errors import PerftError
from ._native import Counter, card_count

_MIB = 1 << 20
# What a worker may grow by beside its cache: its threads' stacks and batches, and Dask's own logs.
_HEADROOM = 64 * _MIB


@dataclass(frozen=True)
class Job:
    """One whole count, of which each task does some units."""

    fen: str
    variant: str
    depth: int
    unit_depth: int
    hash_mib: int | None
    backend: str
    seed: int


_lock = threading.Lock()
_counters: WeakKeyDictionary[Worker, tuple[tuple[Job, int], Counter]] = WeakKeyDictionary()


def count(job: Job, fens: list[str], seats: dict[str, int]) -> tuple[list[int], float, str | None]:
    """Returns each unit's nodes, the seconds that they took, and the adapter if there is one.

    `seats` numbers the workers of each machine, so that each takes a card of its own.
    """
    worker = get_worker()
    key = worker.get_current_task()

    def stop_if_unwanted() -> None:
        task = worker.state.tasks.get(key)
        is_closing = worker.status in (Status.closing, Status.closed)
        if is_closing or task is None or task.state == "cancelled":
            raise PerftError("the count was cancelled", "cancelled")

    # A worker that has just joined learns its seat with a later task.
    counter = _counter(worker, job, seats.get(worker.address, 0))
    started = time.monotonic()
    nodes = counter.count_each(fens, job.unit_depth, stop_if_unwanted)
    return nodes, time.monotonic() - started, counter.adapter


def release(dask_worker: Worker) -> None:
    """Frees the worker's cache."""
    with _lock:
        _counters.pop(dask_worker, None)


def _counter(worker: Worker, job: Job, seat: int) -> Counter:
    """All of a worker's tasks share one cache and one pool of threads."""
    with _lock:
        if worker not in _counters or _counters[worker][0] != (job, seat):
            # The old cache must not count against the free memory.
            _counters.pop(worker, None)
            _counters[worker] = (job, seat), _new_counter(worker, job, seat)
        return _counters[worker][1]


def _new_counter(worker: Worker, job: Job, seat: int) -> Counter:
    def counter(card: int | None = None, most_mib: int | None = None) -> Counter:
        threads = worker.state.nthreads
        root = job.fen, True, job.variant
        return Counter(
            job.depth, *root, threads, job.hash_mib, job.backend, card, job.seed, most_mib
        )

    if job.backend == "gpu":
        return counter(card=seat % max(card_count(), 1))
    limit = worker.memory_manager.memory_limit
    if not limit:
        return counter()
    room_mib = _room_for_cache(worker, limit) // _MIB
    if job.hash_mib is None:
        return counter(most_mib=min(room_mib, limit // 2 // _MIB))
    if job.hash_mib > room_mib:
        raise PerftError(
            f"a cache of {job.hash_mib} MiB would make Dask pause a worker with a limit of "
            f"{limit // _MIB} MiB; at most {room_mib} MiB fit",
            "cache_too_large",
        )
    return counter()


def _room_for_cache(worker: Worker, limit: int) -> int:
    """Dask pauses a worker at a share of its limit, and one with a full cache would never go on."""
    pause = worker.memory_manager.memory_pause_fraction or 0.8
    in_use = worker.monitor.get_process_memory()
    return max(int(limit * pause) - in_use - _HEADROOM, 0)
