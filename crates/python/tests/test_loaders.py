"""What a data loader's workers need: shards of a file, and an `Env` that can be sent."""

import io
import pickle

import numpy as np
import pytest
from bitply import BitplyError, Game, Position, batch


def rows(text, key, **options):
    batches = batch.read_pgn(io.StringIO(text), extras=[key], **options)
    return np.concatenate([each[key] for each in batches])


@pytest.mark.parametrize("threads", [1, 2])
def test_shards_have_each_game_and_each_error_once(threads):
    bad = {5: '[Round "5"]\n\n1. e5 *', 7001: '[Round "7001"]\n[Bad\n\n1. e4 *', 9000: "1. -- *"}
    text = "\n\n".join(bad.get(n, f'[Round "{n}"]\n\n1. e4 e5 *') for n in range(10_000))
    errors, whole_errors = [], []
    options = {"threads": threads, "on_error": errors.append}
    shards = [rows(text, "game", shard=(index, 3), **options) for index in range(3)]
    assert all((games % 3 == index).all() for index, games in enumerate(shards))
    whole = rows(text, "game", threads=threads, on_error=whole_errors.append)
    assert sorted(np.concatenate(shards)) == list(whole)
    for found in (errors, whole_errors):
        facts = sorted((error.game, error.game_number, error.tags.get("Round")) for error in found)
        assert facts == [(5, 6, "5"), (7001, 7002, "7001"), (9000, 9001, None)]


@pytest.mark.parametrize("shard", [(3, 3), (0, 0), (-1, 2)])
def test_a_shard_out_of_range_is_refused(shard):
    with pytest.raises(BitplyError, match="shard"):
        batch.read_pgn(io.StringIO(""), shard=shard)


def test_a_row_has_the_evaluation_of_its_position_for_the_mover():
    text = "1. e4 {[%eval 0.3]} (1. d4 {[%eval 9]}) f6 {[%eval #4]} 2. d4 g5 {[%eval #1]} *"
    expected = [[np.nan] * 2, [-30, np.nan], [np.nan, 4], [np.nan] * 2]
    np.testing.assert_array_equal(rows(text, "evaluation"), expected)
    assert Position.unpack(rows(text, "packed")[1]) == Position().after("e4")


def last_actions(env):
    return np.array([np.flatnonzero(mask)[-1] for mask in env.observe()[1]])


@pytest.mark.parametrize("chess960", [False, True])
def test_a_pickled_env_goes_on_as_the_original_does(chess960):
    game = Game()
    for text in ["Nf3", "Nf6", "Ng1", "Ng8"]:
        game.play(text)
    starts = None if chess960 else [game, "kiwipete"]
    env = batch.Env(9, layout="alphazero", starts=starts, chess960=chess960, max_plies=7, seed=3)
    ended = 0
    for _ in range(30):
        twin = pickle.loads(pickle.dumps(env))
        assert twin.reasons == env.reasons
        np.testing.assert_array_equal(twin.final_observations(), env.final_observations())
        actions = last_actions(env)
        for ours, theirs in zip(env.step(actions), twin.step(actions), strict=True):
            np.testing.assert_array_equal(ours, theirs)
        ended += len(env.final_observations())
    assert ended >= 36


def test_a_stored_env_still_loads(project):
    env = pickle.loads((project / "tests/cases/version-1-env.pickle").read_bytes())
    assert (env.reasons, len(env.final_observations())) == (["checkmate", None], 1)
    assert env.positions()[1] == Position().after("e4")


def test_the_final_observation_is_the_position_after_the_last_move():
    game = Game()
    for text in ["f3", "e5", "g4"]:
        game.play(text)
    env = batch.Env(2, starts=["startpos", game], layout="alphazero")
    assert env.final_observations().shape == (0, 8, 8, 119)
    moves = [Position().parse_move("e4"), game.play("Qh4")]
    done = env.step([batch.move_index(move, layout="alphazero") for move in moves])[3]
    assert list(done) == [False, True]
    np.testing.assert_array_equal(
        env.final_observations(), batch.planes([game], layout="alphazero")
    )
