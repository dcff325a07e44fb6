"""Counting move sequences. Every call releases the GIL, and Ctrl-C stops it."""

import warnings
from typing import Literal, NamedTuple, overload

from ._native import Counter, Position


class Estimate(NamedTuple):
    """The count is within two standard errors of the estimate about 19 times in 20."""

    estimate: float
    standard_error: float


def _warned(counter: Counter) -> Counter:
    """A caller would otherwise take a software adapter's speed for a card's."""
    if counter.is_on_software:
        warnings.warn(f"counting on {counter.adapter}", RuntimeWarning, stacklevel=3)
    return counter


def perft(
    depth: int,
    fen: Position | str | None = None,
    *,
    chess960: bool = False,
    variant: str | None = None,
    threads: int | None = None,
    hash_mib: int | None = None,
    backend: str = "auto",
    adapter: int | str | None = None,
    seed: int = 0,
) -> int:
    """The number of sequences of `depth` legal moves from a FEN, a name or a `Position`.

    `variant` names the rules of a FEN, such as `"atomic"`. A `Position` has its own.
    By default it uses every core, and a cache that suits the work, whose keys `seed` chooses.
    `backend="gpu"` counts on the best graphics card, or on the `adapter` of that number or name.
    """
    return _warned(
        Counter(depth, fen, chess960, variant, threads, hash_mib, backend, adapter, seed)
    ).count()


@overload
def divide(
    depth: int,
    fen: Position | str | None = None,
    *,
    stats: Literal[False] = False,
    chess960: bool = False,
    variant: str | None = None,
    threads: int | None = None,
    hash_mib: int | None = None,
    backend: str = "auto",
    adapter: int | str | None = None,
    seed: int = 0,
) -> dict[str, int]: ...
@overload
def divide(
    depth: int,
    fen: Position | str | None = None,
    *,
    stats: Literal[True],
    chess960: bool = False,
    variant: str | None = None,
    threads: int | None = None,
    hash_mib: int | None = None,
    backend: str = "auto",
    adapter: int | str | None = None,
    seed: int = 0,
) -> dict[str, dict[str, int]]: ...
def divide(
    depth: int,
    fen: Position | str | None = None,
    *,
    stats: bool = False,
    chess960: bool = False,
    variant: str | None = None,
    threads: int | None = None,
    hash_mib: int | None = None,
    backend: str = "auto",
    adapter: int | str | None = None,
    seed: int = 0,
) -> dict[str, int] | dict[str, dict[str, int]]:
    """`perft` for each first move, under its UCI text.

    With `stats`, each move has its `nodes`, `captures` and the other figures of the last ply.
    """
    counter = _warned(
        Counter(depth, fen, chess960, variant, threads, hash_mib, backend, adapter, seed)
    )
    rows = {move: dict(figures) for move, figures in counter.divide(stats)}
    return rows if stats else {move: figures["nodes"] for move, figures in rows.items()}


def perft_each(
    depth: int,
    fen: Position | str | None = None,
    *,
    stats: bool = False,
    chess960: bool = False,
    variant: str | None = None,
    threads: int | None = None,
    hash_mib: int | None = None,
    backend: str = "auto",
    adapter: int | str | None = None,
    seed: int = 0,
) -> list[dict[str, int]]:
    """A row with the `depth` and the `nodes` for every depth from 1, all sharing one cache.

    With `stats`, each row also has `captures` and the other figures of its last ply.
    """
    counter = _warned(
        Counter(depth, fen, chess960, variant, threads, hash_mib, backend, adapter, seed)
    )
    rows = enumerate(counter.each_depth(stats), start=1)
    return [{"depth": number, **dict(figures)} for number, figures in rows]


def unique_positions(
    depth: int,
    fen: Position | str | None = None,
    *,
    chess960: bool = False,
    variant: str | None = None,
    threads: int | None = None,
    hash_mib: int | None = None,
) -> list[int]:
    """The exact number of distinct positions at each ply from 1, found within `hash_mib`."""
    return Counter(
        depth, fen, chess960, variant, threads, hash_mib, "auto", None, 0
    ).unique_positions()


def estimate(
    depth: int,
    fen: Position | str | None = None,
    *,
    samples: int = 100_000,
    chess960: bool = False,
    variant: str | None = None,
    threads: int | None = None,
    seed: int = 0,
) -> Estimate:
    """An unbiased estimate of `perft`, from random lines of play that `seed` chooses."""
    counter = Counter(depth, fen, chess960, variant, threads, 0, "auto", None, seed)
    return Estimate(*counter.estimate(samples))
