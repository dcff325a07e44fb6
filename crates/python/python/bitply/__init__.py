"""Fast, exact chess rules, PGN and perft.

`bitply.batch` makes NumPy arrays for machine learning, and `bitply.dask` counts on a cluster.
"""

from ._errors import BitplyError, FenError, MoveError, PerftError, PgnError
from ._native import Game, Move, Position, Record, __version__, divide, perft, read_pgn

__all__ = [
    "BitplyError",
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
    "perft",
    "read_pgn",
]
