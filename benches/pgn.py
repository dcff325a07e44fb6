"""Races the tables and the arrays of PGN against rust-pgn-reader-python-binding.

`compare` runs this with the paths of PGN files, and puts what it prints into the manual.
"""

import importlib
import os
import sys
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from bitply import batch, tables
from timing import race

PEER = "rust-pgn-reader-python-binding"
ROUNDS = 9
# Neither has types.
pyarrow: Any = importlib.import_module("pyarrow")
peer: Any = importlib.import_module(PEER.replace("-", "_"))


def table_rows(path: Path, threads: int) -> int:
    return len(pyarrow.table(tables.moves(path, ["uci", "key", "clock"], threads=threads)))


def array_rows(path: Path, threads: int) -> int:
    return sum(len(rows["move"]) for rows in batch.read_pgn(path, threads=threads))


def peer_rows(games: Any, threads: int) -> int:
    return int(peer.parse_games(games, num_threads=threads).num_moves)


def main() -> None:
    print(f"""In Python, `tables.moves` makes the columns `uci`, `key` and `clock`, and `batch.read_pgn` makes planes and moves.
The peer is {PEER} {version(PEER)}, which makes arrays of boards, moves and clocks. It is given the games in
memory and already told apart, and bitply reads the file.

| Milliseconds | the peer | `tables.moves` | `batch.read_pgn` |
|---|--:|--:|--:|""")
    for path in map(Path, sys.argv[1:]):
        texts = path.read_text(encoding="latin-1").split("[Event ")[1:]
        games = pyarrow.chunked_array([["[Event " + text for text in texts]])
        for title, threads in [("one thread", 1), ("every core", os.cpu_count() or 1)]:
            ours = [partial(read, path, threads) for read in (table_rows, array_rows)]
            _, (theirs, *times) = race([partial(peer_rows, games, threads), *ours], ROUNDS)
            cells = " | ".join(f"{own * 1e3:.0f} (**{theirs / own:.2f}x**)" for own in times)
            print(f"| {path.name}, {title} | {theirs * 1e3:.0f} | {cells} |")


if __name__ == "__main__":
    main()
