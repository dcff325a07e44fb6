"""Races the Python package against bulletchess and python-chess, and Dask against the command.

Run it on Python 3.13 with `bitply[dask]`, `bulletchess` and `chess`, and give the path of `bitply`.
"""

import io
import json
import random
import statistics
import subprocess
import sys
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import bitply
import bulletchess
import chess
import chess.pgn
from timing import race

WORK = [("start", "startpos", 4), ("Kiwipete", "kiwipete", 3)]
GAME = """1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. h3 Nb8
10. d4 Nbd7 11. Nbd2 Bb7 12. Bc2 Re8 13. Nf1 Bf8 14. Ng3 g6 15. Nf1 Bg7 16. Ng3 Bf8 *"""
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
]
# Each query that bulletchess lacks, and python-chess's. The names are set in `queries`.
QUERIES = [
    ('position.bitboard("pawn", "white")', "board.pieces_mask(chess.PAWN, chess.WHITE)"),
    ('position.pieces("knight", "white")', "board.pieces(chess.KNIGHT, chess.WHITE)"),
    ('position.king("white")', "board.king(chess.WHITE)"),
    ('position.attacks("d1")', "board.attacks(chess.D1)"),
    ('bitply.between("a1", "e5")', "chess.SquareSet.between(chess.A1, chess.E5)"),
    ("position.mirror()", "board.mirror()"),
    ("position.history", "board.move_stack"),
    ("position.is_game_over()", "board.is_game_over()"),
    ("position.is_repetition()", "board.is_repetition()"),
    ("position.is_legal(move)", "board.is_legal(line[0])"),
    ("position.san_line(moves)", "board.variation_san(line)"),
    ("game.fen()", "board.fen()"),
    ("game.result", "board.result()"),
    ("node.position()", "last.board()"),
    ("root.mainline()", "list(pgn.mainline())"),
    ("root.end()", "pgn.end()"),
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


def queries() -> None:
    record, pgn = next(bitply.read_pgn(io.StringIO(GAME))), chess.pgn.read_game(io.StringIO(GAME))
    assert pgn
    after, board = record.to_game(), pgn.end().board()
    moves = [after.play(text) for text in ["a4", "c5", "d5", "c4"]]
    names = {"bitply": bitply, "position": record.end(), "game": record.to_game(), "moves": moves}
    names |= {"move": moves[0], "root": record.root, "node": record.root.end()}
    names |= {"chess": chess, "board": board, "pgn": pgn, "last": pgn.end()}
    names["line"] = [chess.Move.from_uci(move.uci) for move in moves]
    print("\n| Nanoseconds, at ply 32 | bitply | python-chess | ratio |\n|---|--:|--:|--:|")
    for pair in QUERIES:
        print_row(f"`{pair[0]}`", [timeit.Timer(code, globals=names) for code in pair])


def print_row(title: str, timers: list[timeit.Timer], calls: int = 1) -> float:
    """Prints the nanoseconds of one of a timer's calls, ours and the peer's. Returns the ratio."""
    runs = [max(1, int(0.2 / timer.timeit(10))) for timer in timers]
    rounds = [[t.timeit(n) / n for t, n in zip(timers, runs, strict=True)] for _ in range(9)]
    ours, theirs = (statistics.median(times) * 1e9 / calls for times in zip(*rounds, strict=True))
    print(f"| {title} | {ours:.0f} | {theirs:.0f} | **{theirs / ours:.2f}x** |")
    return float(theirs / ours)


def calls() -> None:
    """Each call is timed over 256 positions of seeded random games."""
    chooser, position, cases = random.Random(1), bitply.Position(), list[tuple[Any, ...]]()
    while len(cases) < 256:
        move, square = chooser.choice(sorted(position.legal_moves(), key=str)), len(cases) % 64
        fen, san, name = position.fen(), position.san(move), bitply.SQUARES[square]
        board, theirs = bulletchess.Board.from_fen(fen), bulletchess.Move.from_uci(move.uci)
        peers = board, theirs, bulletchess.Square.from_str(name)
        cases.append((bitply.Position(fen), move, name, *peers, fen, san))
        position.make(move)
        if position.is_game_over() or position.fullmove_number > 32:
            position = bitply.Position()
    names = {"cases": cases, "Position": bitply.Position, "CHECKMATE": bulletchess.CHECKMATE}
    names |= {"from_fen": bulletchess.Board.from_fen, "from_san": bulletchess.Move.from_san}
    loop = "for position, ours, name, board, theirs, square, fen, san in cases: "
    print("\n| Nanoseconds | bitply | bulletchess | ratio |\n|---|--:|--:|--:|")
    ratios = [
        print_row(title, [timeit.Timer(loop + code, globals=names) for code in codes], len(cases))
        for title, *codes in CALLS
    ]
    print(f"| mean | | | **{statistics.geometric_mean(ratios):.2f}x** |")


def main() -> None:
    print("| Nanoseconds a move | bitply | bulletchess | python-chess |\n|---|--:|--:|--:|")
    for title, name, depth in WORK:
        fen = bitply.Position(name).fen()
        entrants: list[Callable[[], int]] = [
            partial(with_bitply, bitply.Position(fen), depth),
            partial(with_bulletchess, bulletchess.Board.from_fen(fen), depth),
            partial(with_python_chess, chess.Board(fen), depth),
        ]
        leaves, (ours, *peers) = race(entrants, 9)
        cells = " | ".join(f"{peer * 1e9 / leaves:.0f} (**{peer / ours:.1f}x**)" for peer in peers)
        print(f"| {title} {depth} | {ours * 1e9 / leaves:.0f} | {cells} |")
    calls()
    queries()

    if len(sys.argv) > 1:
        dask = str(Path(sys.executable).with_name("bitply-dask"))
        _, (alone, spread) = race(
            [partial(command, sys.argv[1], "perft"), partial(command, dask)], 5
        )
        print("\n| Start, depth 9 | `bitply perft` | `bitply-dask` | ratio |\n|---|--:|--:|--:|")
        print(f"| 4 GiB cache | {alone:.2f} s | {spread:.2f} s | **{spread / alone:.2f}x** |")


if __name__ == "__main__":
    main()
