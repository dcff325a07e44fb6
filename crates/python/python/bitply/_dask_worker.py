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


@dataclass(frozen=True)
class Job:
    """One whole count, of which each task does some units."""

    fen: str
    depth: int
    unit_depth: int
    hash_mib: int | None
    backend: str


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
    threads, limit = worker.state.nthreads, worker.memory_manager.memory_limit
    if job.backend == "gpu":
        card = seat % max(card_count(), 1)
        return Counter(job.fen, job.depth, threads, job.hash_mib, job.backend, card)
    counter = Counter(job.fen, job.depth, threads, job.hash_mib, job.backend, None)
    # Dask pauses a worker that nears its memory limit, and it would never go on.
    if not limit or counter.hash_mib * _MIB <= limit * (0.5 if job.hash_mib is None else 0.75):
        return counter
    if job.hash_mib is None:
        return Counter(job.fen, job.depth, threads, limit // 2 // _MIB, job.backend, None)
    raise PerftError(
        f"a cache of {job.hash_mib} MiB is over 75% of a worker's limit of {limit // _MIB} MiB",
        "cache_too_large",
    )
