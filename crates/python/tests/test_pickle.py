import copy
import io
import pickle

import numpy as np
import pytest
from bitply import BitplyError, Game, MoveError, Position, batch, read_pgn

MOVE_FACTS = "uci from_square to_square piece promotion captured captured_on rook_from rook_to"
COPIERS = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


def samples():
    position = Position("1r2k3/P7/8/3pP3/8/8/8/6KR w H d6")
    moves = sorted([*position.legal_moves(), position.parse_move("--")], key=str)
    position.make("O-O")
    game = Game(white="Ann")
    game.play("e4")
    game.resign("black")
    game.undo()
    return position, moves, game, next(read_pgn(io.StringIO("1. e4 {a} (1. d4) *")))


def assert_equals_the_samples(position, moves, game, record):
    expected = samples()
    assert (position, moves, record) == (expected[0], expected[1], expected[3])
    for ours, theirs in zip(moves, expected[1], strict=True):
        assert all(getattr(ours, fact) == getattr(theirs, fact) for fact in MOVE_FACTS.split())
    position.unmake()
    game.redo()
    assert (position.en_passant, game.white, game.status) == ("d6", "Ann", "resigned")


@pytest.mark.parametrize("duplicate", COPIERS)
def test_copies_are_whole_and_independent(duplicate):
    position, moves, game, record = samples()
    assert_equals_the_samples(
        duplicate(position), [*map(duplicate, moves)], duplicate(game), duplicate(record)
    )
    assert (position.turn, game.status) == ("black", "ongoing")


@pytest.mark.parametrize(
    "name", ["version-1.pickle", "0.1.0/samples.pickle", "0.1.1/samples.pickle"]
)
def test_pickles_of_version_1_still_load(project, name):
    stored = (project / "tests/cases" / name).read_bytes()
    assert_equals_the_samples(*pickle.loads(stored))


def test_the_variants_that_0_2_0_pickled_still_load(project):
    stored = (project / "tests/cases/0.2.0/variants.pickle").read_bytes()
    position, moves, promotion, setup, record, game = pickle.loads(stored)
    assert setup.to_position() == position
    assert [move.uci for move in position.history] == ["b7a8n", "Q@e4"]
    for _ in range(2):
        position.unmake()
    assert position == Position("r3k3/1P6/8/3pP3/8/8/8/4K2R[Nq] w Kq d6", variant="crazyhouse")
    for ours, theirs in zip(moves, sorted(position.legal_moves(), key=str), strict=True):
        assert all(getattr(ours, fact) == getattr(theirs, fact) for fact in MOVE_FACTS.split())
    assert (promotion.uci, promotion.captured) == ("a7b8k", "king")
    assert (game.variant, game.status, game.pgn()) == ("atomic", "variant_end", str(record))
    assert "1. Nf3 {best} 1... a6 (1... f6) 2. Ne5 a5 3. Nxf7# 1-0" in str(record)


def test_the_env_that_0_2_0_pickled_goes_on(project):
    env = pickle.loads((project / "tests/cases/0.2.0/env.pickle").read_bytes())
    games = [Game(), Game("kiwipete")]
    for game, line in zip(games, ["Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", "a3 b3 O-O"], strict=True):
        for text in line.split():
            game.play(text)
    moves = [game.play(text) for game, text in zip(games, ["Ng8", "O-O"], strict=True)]
    planes = env.step([batch.move_index(move, layout="alphazero") for move in moves])[0]
    assert env.reasons == ["threefold_repetition", None]
    expected = batch.planes(games, layout="alphazero")
    np.testing.assert_array_equal([env.final_observations()[0], planes[1]], expected)


def test_a_later_version_is_refused():
    restore, ((_, *state),) = Position().__reduce__()
    with pytest.raises(BitplyError, match="version 3"):
        restore((3, *state))


def test_an_error_crosses_processes_whole():
    with pytest.raises(MoveError) as raised:
        Position().make("Ra3")
    error = pickle.loads(pickle.dumps(raised.value))
    assert (str(error), error.code, error.culprit) == (str(raised.value), "path_blocked", "a2")
