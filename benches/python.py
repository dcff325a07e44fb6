"""Races the Python package against bulletchess and python-chess, and Dask against the command.

`compare` runs this with the path of `bitply`, and puts what it prints into the manual.
"""

import json
import platform
import random
import statistics
import subprocess
import sys
import timeit
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import bitply
import bulletchess
import chess
from timing import race

WORK = [("start", "startpos", 4), ("Kiwipete", "kiwipete", 3)]
# Each call's name, our code and bulletchess's. The names are set in `calls`.
CALLS = [
    ("legal moves", "position.legal_moves()", "board.legal_moves()"),
    ("read a FEN", "Position(fen)", "from_fen(fen)"),
    ("write a FEN", "position.fen()", "board.fen()"),
    ("read SAN", "position.parse_move(san)", "from_san(san, board)"),
    ("write SAN", "position.san(ours)", "theirs.san(board)"),
    ("copy", "position.copy()", "board.copy()"),
    ("mate test", "position.is_checkmate()", "board in CHECKMATE"),
    ("piece on a square", "position.piece_at(name)", "board[square]"),
    ("a bitboard", 'position.bitboard("pawn", "white")', "board[WHITE, PAWN]"),
    ("game-over test", "played.is_game_over()", "applied in MATE or applied in FORCED_DRAW"),
    ("the moves so far", "played.history", "applied.history"),
]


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


def with_bulletchess(board: Any, depth: int) -> int:
    nodes = 0
    for move in board.legal_moves():
        board.apply(move)
        nodes += with_bulletchess(board, depth - 1) if depth > 1 else 1
        board.undo()
    return nodes


def command(*words: str) -> int:
    output = subprocess.run(
        [*words, "9", "--hash", "4096", "--json"], check=True, stdout=subprocess.PIPE
    )
    return int(json.loads(output.stdout)["nodes"])


def print_row(title: str, timers: list[timeit.Timer], calls: int = 1) -> float:
    """Prints the nanoseconds of one of a timer's calls, ours and the peer's. Returns the ratio."""
    runs = [max(1, int(0.2 / timer.timeit(10))) for timer in timers]
    rounds = [[t.timeit(n) / n for t, n in zip(timers, runs, strict=True)] for _ in range(9)]
    ours, theirs = (statistics.median(times) * 1e9 / calls for times in zip(*rounds, strict=True))
    print(f"| {title} | {ours:.0f} | {theirs:.0f} | **{theirs / ours:.2f}x** |")
    return float(theirs / ours)


def calls() -> None:
    chooser, position, cases = random.Random(1), bitply.Position(), list[tuple[Any, ...]]()
    applied = bulletchess.Board()
    while len(cases) < 256:
        move, square = chooser.choice(sorted(position.legal_moves(), key=str)), len(cases) % 64
        fen, san, name = position.fen(), position.san(move), bitply.SQUARES[square]
        board, theirs = bulletchess.Board.from_fen(fen), bulletchess.Move.from_uci(move.uci)
        peers = board, theirs, bulletchess.Square.from_str(name)
        whole_games = position.copy(), applied.copy()
        cases.append((bitply.Position(fen), move, name, *peers, fen, san, *whole_games))
        position.make(move)
        applied.apply(theirs)
        if position.is_game_over() or position.fullmove_number > 32:
            position, applied = bitply.Position(), bulletchess.Board()
    names = {"cases": cases, "Position": bitply.Position} | vars(bulletchess)
    names |= {"from_fen": bulletchess.Board.from_fen, "from_san": bulletchess.Move.from_san}
    loop = "for position, ours, name, board, theirs, square, fen, san, played, applied in cases: "
    print("""
Each call is timed over 256 positions of random games.

| Nanoseconds | bitply | bulletchess | ratio |
|---|--:|--:|--:|""")
    ratios = [
        print_row(title, [timeit.Timer(loop + code, globals=names) for code in codes], len(cases))
        for title, *codes in CALLS
    ]
    print(f"| mean | | | **{statistics.geometric_mean(ratios):.2f}x** |")


def perft() -> None:
    print(f"""On Python {platform.python_version()}, the peers are bulletchess {version("bulletchess")} and python-chess {version("chess")}. This perft makes and unmakes
every move. bitply checks that each move is legal, and the peers do not.

| Nanoseconds a move | bitply | bulletchess | python-chess | against the fastest |
|---|--:|--:|--:|--:|""")
    for title, name, depth in WORK:
        fen = bitply.Position(name).fen()
        entrants: list[Callable[[], int]] = [
            partial(with_bitply, bitply.Position(fen), depth),
            partial(with_bulletchess, bulletchess.Board.from_fen(fen), depth),
            partial(with_python_chess, chess.Board(fen), depth),
        ]
        leaves, times = race(entrants, 9)
        cells = " | ".join(f"{own * 1e9 / leaves:.0f}" for own in times)
        print(f"| {title}, depth {depth} | {cells} | **{min(times[1:]) / times[0]:.2f}x** |")


def dask(path: str) -> None:
    local_cluster = str(Path(sys.executable).with_name("bitply-dask"))
    entrants: list[Callable[[], int]] = [
        partial(command, path, "perft"),
        partial(command, local_cluster),
    ]
    _, (alone, spread) = race(entrants, 3)
    print(f"""
With a 4 GiB cache, perft 9 takes {spread:.1f} s on a local [Dask cluster](python.md#deep-counts-on-dask), and {alone:.1f} s with the command.""")


if __name__ == "__main__":
    perft()
    calls()
    dask(sys.argv[1])
