"""The tests run on the installed package, and need the `bitply` command on the path."""

import random
import signal
from pathlib import Path

import chess
import pytest

# A background job starts with Ctrl-C ignored, and would pass that on to its children.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def project():
    return Path(__file__).parents[3]


@pytest.fixture(scope="session")
def random_games():
    """python-chess boards at the ends of seeded games, a third of them Chess960."""
    chance, games = random.Random(7), []
    for number in range(60):
        board = chess.Board() if number % 3 else chess.Board.from_chess960_pos(number * 16)
        while not board.is_game_over():
            moves = sorted(board.legal_moves, key=str)
            special = [move for move in moves if board.is_castling(move)]
            board.push(chance.choice(special or moves))
        games.append(board)
    return games
