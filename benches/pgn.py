"""Races the PGN filters against pgn-extract, and the tables against rust-pgn-reader-python-binding.

Give the path of `bitply`, and then PGN files of some tens of megabytes. `pgn-extract` must be on the path.
"""

import importlib
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from bitply import tables
from timing import race

ROUNDS = 3
FEN = "rnbqkbnr/pp2pppp/3p4/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 3"
# Our flag and its value, and pgn-extract's flag and the text of its file.
FILTERS = [
    ("--tag", "WhiteElo>=2700", "-t", 'WhiteElo >= "2700"'),
    ("--position", FEN, "-t", f'FEN "{FEN}"'),
    ("--material", "KRPvKR", "-z", "0 rp r"),
]


def printed_games(*words: str | Path) -> int:
    return subprocess.run(words, check=True, capture_output=True).stdout.count(b"[Event ")


def print_row(title: str, entrants: list[Callable[[], int]]) -> None:
    _, (ours, theirs) = race(entrants, ROUNDS)
    print(f"| {title} | {ours * 1e3:.0f} | {theirs * 1e3:.0f} | **{theirs / ours:.2f}x** |")


def race_command(bitply: str, path: Path) -> None:
    ours = partial(printed_games, bitply, "pgn", path, "--threads")
    print_row("replay on two threads, against one", [partial(ours, n, "--quiet") for n in "21"])
    with tempfile.TemporaryDirectory() as folder:
        for flag, value, their_flag, text in FILTERS:
            Path(folder, "filter").write_text(text + "\n")
            theirs = partial(
                printed_games, "pgn-extract", "-s", f"{their_flag}{folder}/filter", path
            )
            print_row(
                f"`{flag}`, against pgn-extract",
                [partial(ours, "1", "--rewrite", flag, value), theirs],
            )


def race_tables(path: Path) -> None:
    # Neither has types.
    pyarrow: Any = importlib.import_module("pyarrow")
    peer: Any = importlib.import_module("rust_pgn_reader_python_binding")
    # The peer takes games that have been told apart already, and that is not timed.
    texts = path.read_text(encoding="latin-1").split("[Event ")[1:]
    games = pyarrow.chunked_array([["[Event " + text for text in texts]])

    def ours(threads: int) -> int:
        return len(pyarrow.table(tables.moves(path, ["uci", "key", "clock"], threads=threads)))

    def theirs(threads: int) -> int:
        return int(peer.parse_games(games, num_threads=threads).num_moves)

    for threads in (1, 2):
        title = f"`tables.moves`, `threads={threads}`, against rust-pgn-reader-python-binding"
        print_row(title, [partial(ours, threads), partial(theirs, threads)])


if __name__ == "__main__":
    for file in map(Path, sys.argv[2:]):
        print(f"\n| Milliseconds for {file.name} | bitply | other | ratio |\n|---|--:|--:|--:|")
        race_command(sys.argv[1], file)
        race_tables(file)
