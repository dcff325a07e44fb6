"""PGN as Arrow streams, for pyarrow, Polars and DuckDB.

A table reads its source on every core, as its rows are asked for. It takes the keyword arguments
of `bitply.read_pgn`. A bad game stops the stream, unless `on_error` is given.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ._native import Table
from ._reading import ReadOptions, Source, with_defaults

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Table", "games", "moves"]


def games(
    source: Source,
    tags: Iterable[str] = (),
    *,
    threads: int | None = None,
    **options: Unpack[ReadOptions],
) -> Table:
    """A row for each game: `game`, `variant`, `result`, `plies`, `moves` and the `tags`."""
    return Table(source, None, _names(tags), None, threads, with_defaults(options))


def moves(
    source: Source,
    columns: Iterable[str] = ("game", "ply", "key", "uci", "result"),
    tags: Iterable[str] = (),
    max_plies: int | None = None,
    *,
    threads: int | None = None,
    **options: Unpack[ReadOptions],
) -> Table:
    """A row for each main-line move, up to `max_plies` in a game, with its game's `tags`.

    The `columns` are among `game`, `ply`, `key`, `fen`, `san`, `uci`, `clock`, `centipawns`, `mate`,
    `result` and `variant`. `key` and `fen` are of the position before the move.
    """
    return Table(source, _names(columns), _names(tags), max_plies, threads, with_defaults(options))


def _names(names: Iterable[str]) -> list[str]:
    if isinstance(names, str):
        raise TypeError(f"expected a list of names; write [{names!r}]")
    return list(names)
