"""Fast, exact chess rules, PGN and perft.

`bitply.batch` makes NumPy arrays for machine learning, and `bitply.dask` counts on a cluster.
"""

from ._errors import BitplyError, FenError, MoveError, PerftError, PgnError
from ._native import Book, Game, Move, Node, Position, Record, Setup, __version__, read_pgn
from ._perft import Estimate, divide, estimate, perft, perft_each, unique_positions
from ._records import Evaluation, Fault

__all__ = [
    "BitplyError",
    "Book",
    "Estimate",
    "Evaluation",
    "Fault",
    "FenError",
    "Game",
    "Move",
    "MoveError",
    "Node",
    "PerftError",
    "PgnError",
    "Position",
    "Record",
    "Setup",
    "__version__",
    "divide",
    "estimate",
    "perft",
    "perft_each",
    "read_pgn",
    "unique_positions",
]
