"""Races `bitply.batch` against python-chess, a loop of `Game`s, and pgx.

Run it where `bitply`, `chess` and `pgx` are installed, with the path of a PGN file of real games.
"""

import importlib
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import bitply
import chess
import chess.pgn
import numpy as np
from bitply import batch
from numpy.typing import NDArray

ROUNDS = 7
# bitply reads this many copies of the file, so that its time can be measured.
COPIES = 200
GAMES = 1024
STEPS = 60

Entrant = Callable[[], int]


def race(*entrants: Entrant) -> list[float]:
    """Runs the entrants in turn, and returns the median of each one's items a second."""
    rates = [list[float]() for _ in entrants]
    for _ in range(ROUNDS):
        for run, own in zip(entrants, rates, strict=True):
            started = time.perf_counter()
            items = run()
            own.append(items / (time.perf_counter() - started))
    return [statistics.median(own) for own in rates]


def python_chess_arrays(path: Path) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """The quick way: bitboards are gathered, and NumPy unpacks them all at once."""
    bitboards: list[int] = []
    moves: list[int] = []
    with path.open(encoding="utf-8") as file:
        while game := chess.pgn.read_game(file):
            board = game.board()
            for move in game.mainline_moves():
                for color in (chess.WHITE, chess.BLACK):
                    bitboards += (board.pieces_mask(kind, color) for kind in chess.PIECE_TYPES)
                index = 64 * move.from_square + move.to_square
                if move.promotion and move.promotion != chess.QUEEN:
                    column = move.from_square % 8
                    direction = move.to_square % 8 - column + 1
                    index = 4096 + 9 * column + 3 * direction + move.promotion - chess.KNIGHT
                moves.append(index)
                board.push(move)
    bits = np.unpackbits(np.array(bitboards, "<u8").view(np.uint8), bitorder="little")
    return bits.reshape(-1, 12, 8, 8), np.array(moves, np.int64)


def python_chess_replay(path: Path) -> int:
    """Reading a game plays each of its moves once."""
    moves = 0
    with path.open(encoding="utf-8") as file:
        while game := chess.pgn.read_game(file):
            moves += sum(1 for _ in game.mainline_moves())
    return moves


def count_rows(path: Path, threads: int) -> int:
    return sum(len(rows["move"]) for rows in batch.read_pgn(path, threads=threads))


def report(work: str, ours: float, theirs: float) -> None:
    print(f"| {work} | {ours / 1e3:,.0f} | {theirs / 1e3:,.0f} | **{ours / theirs:.1f}x** |")


def race_pgn(path: Path) -> None:
    planes, moves = python_chess_arrays(path)
    ours = next(batch.read_pgn(path, batch_size=1 << 20))
    if not ((ours["planes"] == planes).all() and (ours["move"] == moves).all()):
        sys.exit("the arrays differ")
    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder, "large.pgn")
        large.write_bytes((path.read_bytes() + b"\n\n") * COPIES)
        one, two, arrays, replay = race(
            lambda: count_rows(large, 1),
            lambda: count_rows(large, 2),
            lambda: len(python_chess_arrays(path)[1]),
            lambda: python_chess_replay(path),
        )
    report("PGN to arrays, against python-chess making the same", one, arrays)
    report("the same, against python-chess only reading the games", one, replay)
    report("the same on two threads, against one", two, one)


def random_script(env: batch.Env) -> list[NDArray[np.intp]]:
    """Actions that are chosen beforehand, so that only the stepping is timed."""
    chance = np.random.default_rng(0)
    script = []
    _, mask = env.reset()
    for _ in range(STEPS):
        script.append((chance.random(mask.shape, np.float32) + mask).argmax(axis=1))
        _, mask, _, _ = env.step(script[-1])
    return script


def with_env(env: batch.Env, script: list[NDArray[np.intp]]) -> int:
    env.reset()
    return sum(len(env.step(actions)[0]) for actions in script)


def with_games(script: list[NDArray[np.intp]]) -> int:
    games = [bitply.Game() for _ in range(GAMES)]
    positions = [game.position() for game in games]
    for actions in script:
        for index, action in enumerate(actions.tolist()):
            move = batch.move_at(positions[index], action)
            assert move is not None
            games[index].play(move)
            if games[index].is_over():
                games[index] = bitply.Game()
            positions[index] = games[index].position()
        batch.planes(positions)
        batch.legal_move_masks(positions)
    return GAMES * len(script)


def pgx_entrant(script: list[NDArray[np.intp]]) -> Entrant:
    # Neither has types.
    jax: Any = importlib.import_module("jax")
    env = importlib.import_module("pgx").make("chess")
    step = jax.jit(jax.vmap(env.step))
    start = jax.vmap(env.init)(jax.random.split(jax.random.PRNGKey(0), GAMES))

    def run() -> int:
        state = start
        for actions in script:
            state = step(state, actions)
        state.observation.block_until_ready()
        return GAMES * len(script)

    run()
    return run


def race_env() -> None:
    one = batch.Env(GAMES, threads=1)
    two = batch.Env(GAMES, threads=2)
    script = random_script(one)
    alone, paired, loop = race(
        lambda: with_env(one, script), lambda: with_env(two, script), lambda: with_games(script)
    )
    report("`Env`, against a loop of `Game`, `planes` and `legal_move_masks`", alone, loop)
    report("the same on two threads, against one", paired, alone)
    alphazero = batch.Env(GAMES, layout="alphazero")
    short = random_script(alphazero)[: STEPS // 6]
    ours, theirs = race(lambda: with_env(alphazero, short), pgx_entrant(short))
    report("`Env` as AlphaZero, against pgx, both on every core", ours, theirs)


if __name__ == "__main__":
    print("| Thousands of rows or steps a second | bitply | other | ratio |\n|---|--:|--:|--:|")
    race_pgn(Path(sys.argv[1]))
    race_env()
