"""Fast, exact chess rules, PGN and perft.

`bitply.engine` asks a UCI engine, `bitply.tables` turns PGN into Arrow tables, `bitply.batch` makes
NumPy arrays for machine learning, and `bitply.dask` counts on a cluster.
"""

from . import engine, tables
from ._errors import BitplyError, EngineError, FenError, MoveError, PerftError, PgnError
from ._native import Book, Game, Move, Node, Position, Record, Setup, __version__, between, read_pgn
from ._perft import Estimate, divide, estimate, perft, perft_each, unique_positions
from ._records import Evaluation, Fault

SQUARES = tuple(file + rank for rank in "12345678" for file in "abcdefgh")
"""The names of the squares by number, which is also their bit in a bitboard."""

__all__ = [
    "SQUARES",
    "BitplyError",
    "Book",
    "EngineError",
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
    "between",
    "divide",
    "engine",
    "estimate",
    "perft",
    "perft_each",
    "read_pgn",
    "tables",
    "unique_positions",
]
