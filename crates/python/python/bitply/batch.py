"""Many positions at once, as NumPy arrays for machine learning.

Each call takes an iterable of `Position`s or FENs. Nothing is turned round for Black: squares are
always numbered from a1 = 0 and b1 = 1 to h8 = 63.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import MOVE_SLOTS, Position, move_at, move_index

__all__ = ["MOVE_SLOTS", "legal_move_counts", "legal_move_masks", "move_at", "move_index", "planes"]


def planes(positions: Iterable[Position | str]) -> NDArray[np.uint8]:
    """Ones where pieces stand, as `[position, piece, row, column]` with a1 at row 0, column 0.

    The twelve pieces are in the order `PNBRQKpnbrqk`.
    """
    return np.frombuffer(_native.planes(_many(positions)), np.uint8).reshape(-1, 12, 8, 8)


def legal_move_counts(positions: Iterable[Position | str]) -> NDArray[np.int32]:
    """The number of legal moves of each position, counted in vector lanes."""
    return np.frombuffer(_native.legal_move_counts(_many(positions)), np.int32)


def legal_move_masks(positions: Iterable[Position | str]) -> NDArray[np.bool_]:
    """True for each legal move, as `[position, index]` with `MOVE_SLOTS` indices.

    A move's index is `64 * from + to`, with the squares of its UCI text. A promotion to a knight,
    bishop or rook is instead at `4096 + 9 * file + 3 * direction + piece`: the pawn's file from 0,
    then 0, 1 or 2 for towards a, straight or towards h, then 0, 1 or 2 for the piece.
    """
    masks = np.frombuffer(_native.legal_move_masks(_many(positions)), np.bool_)
    return masks.reshape(-1, MOVE_SLOTS)


def _many(positions: Iterable[Position | str]) -> Iterable[Position | str]:
    if isinstance(positions, str):
        raise TypeError("expected many positions; put a single FEN in a list")
    return positions
