"""Fast, exact chess rules, PGN and perft.

`bitply.batch` makes NumPy arrays for machine learning, and `bitply.dask` counts on a cluster.
"""

from ._errors import BitplyError, FenError, MoveError, PerftError, PgnError
from ._native import Game, Move, Position, Record, __version__, read_pgn
from ._perft import Estimate, divide, estimate, perft, perft_each, unique_positions

__all__ = [
    "BitplyError",
    "Estimate",
    "FenError",
    "Game",
    "Move",
    "MoveError",
    "PerftError",
    "PgnError",
    "Position",
    "Record",
    "__version__",
    "divide",
    "estimate",
    "perft",
    "perft_each",
    "read_pgn",
    "unique_positions",
]
