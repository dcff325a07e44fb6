"""Times programs in turn."""

import statistics
import sys
import time
from collections.abc import Callable


def race(entrants: list[Callable[[], int]], rounds: int) -> tuple[int, list[float]]:
    """Runs the entrants in turn. Returns the count that they agree on, and their median times."""
    counts, times = set(), [list[float]() for _ in entrants]
    for _ in range(rounds):
        for run, own in zip(entrants, times, strict=True):
            started = time.perf_counter()
            counts.add(run())
            own.append(time.perf_counter() - started)
    if len(counts) != 1:
        sys.exit(f"the counts differ: {counts}")
    return counts.pop(), [statistics.median(own) for own in times]
