"""Many positions at once, as NumPy arrays for machine learning.

In the default layout, `"absolute"`, nothing is turned round for Black: squares are always numbered
from a1 = 0 and b1 = 1 to h8 = 63. `layout="alphazero"` has the planes and the actions of pgx.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._env import Env, Layout
from ._native import MOVE_SLOTS, Game, Position, move_at, move_index
from ._reading import ReadOptions, Source, with_defaults

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "MOVE_SLOTS",
    "Env",
    "legal_move_counts",
    "legal_move_masks",
    "move_at",
    "move_index",
    "planes",
    "read_pgn",
]

_Positions = Iterable[Game | Position | str]
_Extra = Literal["mask", "result", "ratings", "clocks", "evaluation", "ply", "game", "packed"]


@overload
def planes(positions: _Positions, *, layout: Literal["absolute"] = ...) -> NDArray[np.uint8]: ...
@overload
def planes(positions: _Positions, *, layout: Literal["alphazero"]) -> NDArray[np.float32]: ...
def planes(positions: _Positions, *, layout: Layout = "absolute") -> NDArray[Any]:
    """Ones where pieces stand, as `[position, piece, row, column]` with a1 at row 0, column 0.

    The twelve pieces are in the order `PNBRQKpnbrqk`. With `"alphazero"` the array is
    `[position, row, column, plane]`, and its history is the moves of each `Game` or `Position`.
    """
    return np.asarray(_native.planes(_many(positions), layout))


def legal_move_counts(positions: _Positions) -> NDArray[np.int32]:
    """The number of legal moves of each position, counted in vector lanes."""
    return np.frombuffer(_native.legal_move_counts(_many(positions)), np.int32)


def legal_move_masks(positions: _Positions, *, layout: Layout = "absolute") -> NDArray[np.bool_]:
    """True for each legal move, as `[position, index]` with `MOVE_SLOTS` indices, or AlphaZero's.

    A move's index is `64 * from + to`, with the squares of its UCI text. A promotion to a knight,
    bishop or rook is instead at `4096 + 9 * file + 3 * direction + piece`: the pawn's file from 0,
    then 0, 1 or 2 for towards a, straight or towards h, then 0, 1 or 2 for the piece.
    """
    return np.asarray(_native.legal_move_masks(_many(positions), layout))


def read_pgn(
    path: Source,
    *,
    threads: int | None = None,
    batch_size: int = 4096,
    extras: Iterable[_Extra] = (),
    layout: Layout = "absolute",
    **options: Unpack[ReadOptions],
) -> Iterator[dict[str, NDArray[Any]]]:
    """Yields up to `batch_size` rows at a time, one for each main-line move, in the file's order.

    Each dict has the `planes` before the move, the `move`'s index, and the `extras`. `where` is
    given each game's tags, on any thread and in any order, and says whether to read its moves. A
    bad game raises `PgnError`, or is handed to `on_error` and skipped. The other arguments are those
    of `bitply.read_pgn`.

    `shard=(index, count)` reads every `count`-th game, beginning with game `index` from 0. Give
    each worker of a data loader its own index, and together they read each game once.
    """
    if isinstance(extras, str):
        raise TypeError("expected the names of extras; put a single one in a list")
    keys = list(dict.fromkeys(["planes", "move", *extras]))
    batches = _native.RowReader(path, keys, layout, batch_size, threads, with_defaults(options))

    def named(arrays: list[_native.Memory]) -> dict[str, NDArray[Any]]:
        return dict(zip(keys, map(np.asarray, arrays), strict=True))

    # Unlike a generator, this can go on after an exception.
    return map(named, batches)


def _many(positions: _Positions) -> _Positions:
    if isinstance(positions, str):
        raise TypeError("expected many positions; put a single FEN in a list")
    return positions
