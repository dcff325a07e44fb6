"""Races the Python package against python-chess and rust-chess, and Dask against the command.

Run it where `bitply[dask]`, `chess` and `rust-chess` are installed, with the path of `bitply`.
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import bitply
import chess
import rust_chess

WORK = [("start", "startpos", 4), ("Kiwipete", "kiwipete", 3)]


def with_bitply(position: bitply.Position, depth: int) -> int:
    nodes = 0
    for move in position.legal_moves():
        position.make(move)
        nodes += with_bitply(position, depth - 1) if depth > 1 else 1
        position.unmake()
    return nodes


def with_python_chess(board: chess.Board, depth: int) -> int:
    nodes = 0
    for move in list(board.legal_moves):
        board.push(move)
        nodes += with_python_chess(board, depth - 1) if depth > 1 else 1
        board.pop()
    return nodes


def with_rust_chess(board: Any, depth: int) -> int:
    """It has no unmake, so each move is made on a copy."""
    nodes = 0
    board.reset_move_generator()
    for move in list(board.generate_legal_moves()):
        child = board.make_move_new(move, check_legality=False)
        nodes += with_rust_chess(child, depth - 1) if depth > 1 else 1
    return nodes


def race(entrants: list[Callable[[], int]], rounds: int) -> tuple[int, list[float]]:
    """Runs the entrants in turn. Returns the count that they agree on, and their median times."""
    counts, times = set(), [list[float]() for _ in entrants]
    for _ in range(rounds):
        for run, own in zip(entrants, times, strict=True):
            started = time.perf_counter()
            counts.add(run())
            own.append(time.perf_counter() - started)
    if len(counts) != 1:
        sys.exit(f"the counts differ: {counts}")
    return counts.pop(), [statistics.median(own) for own in times]


def command(*words: str) -> int:
    output = subprocess.run(
        [*words, "9", "--hash", "4096", "--json"], check=True, stdout=subprocess.PIPE
    )
    return int(json.loads(output.stdout)["nodes"])


def main() -> None:
    print("| Nanoseconds a move | bitply | python-chess | rust-chess |\n|---|--:|--:|--:|")
    for title, name, depth in WORK:
        fen = bitply.Position(name).fen()
        entrants: list[Callable[[], int]] = [
            partial(with_bitply, bitply.Position(fen), depth),
            partial(with_python_chess, chess.Board(fen), depth),
            partial(with_rust_chess, rust_chess.Board(fen), depth),
        ]
        leaves, (ours, *peers) = race(entrants, 9)
        cells = " | ".join(f"{peer * 1e9 / leaves:.0f} (**{peer / ours:.1f}x**)" for peer in peers)
        print(f"| {title} {depth} | {ours * 1e9 / leaves:.0f} | {cells} |")

    if len(sys.argv) > 1:
        dask = str(Path(sys.executable).with_name("bitply-dask"))
        _, (alone, spread) = race(
            [partial(command, sys.argv[1], "perft"), partial(command, dask)], 5
        )
        print("\n| Start, depth 9 | `bitply perft` | `bitply-dask` | ratio |\n|---|--:|--:|--:|")
        print(f"| 4 GiB cache | {alone:.2f} s | {spread:.2f} s | **{spread / alone:.2f}x** |")


if __name__ == "__main__":
    main()
