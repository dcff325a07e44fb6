"""Keeps a cluster's workers supplied with units, whichever of them die."""

# `Future` takes a type parameter only from distributed 2025.11 on.
from __future__ import annotations

import asyncio
import warnings
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

from distributed import Client, Future, KilledWorker, wait
from distributed.comm.addressing import get_address_host

from . import _dask_worker
from ._dask_worker import Job
from ._errors import PerftError

# Long enough to hide the scheduler's work, and short enough that a lost task costs little.
_TASK_SECONDS = 1.0
# A card merges positions only within a task.
_GPU_TASK_SECONDS = 20.0
# Dask gives a task up after a few deaths of its workers. A unit is given up once that has happened
# this often with nothing else running.
_MOST_LONE_FAILURES = 3

# Its index in the journal, and its FEN.
_Unit = tuple[int, str]


@dataclass
class _Task:
    units: list[_Unit]
    is_alone: bool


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


class Tasks:
    """Dask blames a death on every task that the worker had. So the units of a task that it gives
    up are suspects, and are tried again by themselves: first all together, and then one by one."""

    def __init__(self, client: Client, job: Job, units: Iterable[_Unit]) -> None:
        self._client = client
        self._job = job
        self._pending = deque(units)
        self._suspects: deque[list[_Unit]] = deque()
        self._lone_failures: dict[_Unit, int] = {}
        self._running: dict[Future[Any], _Task] = {}
        self._task_size = 1
        self._seats: dict[str, int] = {}
        self._adapters: set[str] = set()

    def advance(self) -> list[tuple[int, int]]:
        """Waits up to a second, and returns the units that have finished with their nodes."""
        self._top_up()
        with suppress(asyncio.TimeoutError), self._client.as_current():
            wait(list(self._running), timeout=1, return_when="FIRST_COMPLETED")
        done = [future for future in self._running if future.done()]
        return [result for future in done for result in self._collect(future)]

    def close(self) -> None:
        for future in self._running:
            future.release()

    def _top_up(self) -> None:
        # Workers may come and go. Each has more tasks than it needs, so that none waits for us.
        workers = self._client.nthreads()
        slots = 3 * max(1, len(workers))
        if self._job.backend == "gpu":
            self._seats = _seated(self._seats, workers)
        if self._suspects and not self._running:
            self._submit(_Task(self._suspects.popleft(), is_alone=True))
        if self._suspects or any(task.is_alone for task in self._running.values()):
            return
        while self._pending and len(self._running) < slots:
            share = min(self._task_size, len(self._pending) // slots + 1)
            self._submit(_Task([self._pending.popleft() for _ in range(share)], is_alone=False))

    def _submit(self, task: _Task) -> None:
        fens = [fen for _, fen in task.units]
        future = self._client.submit(_dask_worker.count, self._job, fens, self._seats, pure=False)
        self._running[future] = task

    def _collect(self, future: Future[Any]) -> list[tuple[int, int]]:
        task = self._running.pop(future)
        try:
            nodes, seconds, adapter = future.result()
        except KilledWorker as error:
            self._suspect(task, error)
            return []
        except PerftError as error:
            # A worker that is told to close stops its count.
            if error.code != "cancelled":
                raise
            self._pending.extendleft(task.units)
            return []
        finally:
            # The scheduler keeps a task for as long as its future is held.
            future.release()
        if adapter and adapter.endswith("(software adapter)") and adapter not in self._adapters:
            self._adapters.add(adapter)
            warnings.warn(f"a worker counts on {adapter}", RuntimeWarning, stacklevel=2)
        wanted_seconds = _GPU_TASK_SECONDS if self._job.backend == "gpu" else _TASK_SECONDS
        fitting = int(len(nodes) * wanted_seconds / max(seconds, 1e-3))
        self._task_size = max(1, min(fitting, 4 * self._task_size))
        return [(index, total) for (index, _), total in zip(task.units, nodes, strict=True)]

    def _suspect(self, task: _Task, error: KilledWorker) -> None:
        if task.is_alone and len(task.units) > 1:
            self._suspects.extendleft([unit] for unit in task.units)
            return
        if task.is_alone:
            index, fen = unit = task.units[0]
            self._lone_failures[unit] = self._lone_failures.get(unit, 0) + 1
            if self._lone_failures[unit] >= _MOST_LONE_FAILURES:
                name = f"unit {index}, depth {self._job.unit_depth} from {fen},"
                message = f"{name} kills each worker that counts it, even by itself"
                raise PerftError(message, "cluster_failed") from error
        self._suspects.appendleft(task.units)
