"""`batch.Env`, against `Game` and against pgx."""

from collections import Counter

import numpy as np
import pytest
from bitply import BitplyError, Game, MoveError, Position, batch


def random_actions(chance, mask):
    return (chance.random(mask.shape, np.float32) + mask).argmax(axis=1)


@pytest.mark.parametrize("layout", ["absolute", "alphazero"])
@pytest.mark.parametrize("claim_draws", [True, False])
def test_games_go_and_end_as_refereed_ones_do(layout, claim_draws):
    chance = np.random.default_rng(1)
    options = {"layout": layout, "claim_draws": claim_draws, "max_plies": 400}
    env = batch.Env(16, chess960=True, seed=3, **options)
    observation, mask = env.reset()
    games = [Game(position) for position in env.positions()]
    reasons = Counter()
    for step in range(900):
        if step % 50 == 0:
            assert (observation == batch.planes(games, layout=layout)).all()
        assert (mask == batch.legal_move_masks(games, layout=layout)).all()
        actions = random_actions(chance, mask)
        observation, mask, reward, done = env.step(actions)
        for index, game in enumerate(games):
            game.play(batch.move_at(game.position(), actions[index], layout=layout))
            endings = [game.status] * game.is_over() + game.claimable_draws() * claim_draws
            endings += ["max_plies"] * (len(game.history) == 400) + [None]
            assert (env.reasons[index], done[index]) == (endings[0], len(endings) > 1)
            assert reward[index] == (game.status == "checkmate")
            if done[index]:
                reasons[endings[0]] += 1
                games[index] = Game(env.positions()[index])
    assert {"checkmate", "insufficient_material", "max_plies"} <= reasons.keys()


def test_the_seed_and_not_the_threads_chooses_the_starts():
    def play(seed, threads):
        env = batch.Env(
            700, starts=["startpos", "kiwipete"], max_plies=3, seed=seed, threads=threads
        )
        _, mask = env.reset()
        assert env.positions()[:2] == [Position(), Position("kiwipete")]
        for _ in range(4):
            observation, mask, _, _ = env.step(mask.argmax(axis=1))
        return observation

    assert (play(1, 1) == play(1, 3)).all() and (play(1, 1) != play(2, 1)).any()


def test_an_illegal_action_changes_no_game():
    env = batch.Env(3)
    observation, mask = env.reset()
    for action in [0, -1, 1 << 40]:
        with pytest.raises(MoveError, match="at index 2"):
            env.step([80, 80, action])
    with pytest.raises(BitplyError, match="3 games"):
        env.step([80])
    with pytest.raises(TypeError):
        env.step([80.0] * 3)
    assert env.positions() == [Position()] * 3
    kept = observation.copy()
    for _ in range(5):
        _, mask, _, _ = env.step(mask.argmax(axis=1))
    assert (observation == kept).all()


def test_exactly_the_masked_actions_are_legal():
    fens = ["r3k2r/1P4P1/8/3pP3/8/8/p6p/R3K2R w KQkq d6", "r3k2r/8/8/8/8/8/pp4p1/RN2K2R b KQkq -"]
    for layout in ["absolute", "alphazero"]:
        for position in [
            Position(fen, chess960=is_960) for fen in fens for is_960 in (False, True)
        ]:
            mask = batch.legal_move_masks([position], layout=layout)[0]
            moves = [batch.move_at(position, index, layout=layout) for index in range(len(mask))]
            assert [move is not None for move in moves] == mask.tolist()
            assert mask.sum() == position.legal_move_count()


def test_copies_keep_their_history():
    env = batch.Env(2, layout="alphazero")

    def play(env, *texts):
        for text in texts:
            move = env.positions()[0].parse_move(text)
            env.step([batch.move_index(move, layout="alphazero")] * len(env))

    play(env, "Nf3", "Nf6", "Ng1", "Ng8", "Nf3", "Nf6", "Ng1")
    saved = env.copy([1])
    play(env, "e5")
    env.restore(saved, [0])
    assert (env.observe()[0][0] == saved.observe()[0][0]).all()
    assert env.positions()[1].piece_at("e5") == "p"
    play(saved, "Ng8")
    assert saved.reasons == ["threefold_repetition"]
    with pytest.raises(BitplyError, match="index 2"):
        env.copy([2])


@pytest.mark.parametrize("options", [{"n": 0}, {"n": 1, "starts": "k7/8/8/8/8/8/8/K7 w"}])
def test_what_cannot_be_played_is_refused(options):
    with pytest.raises(BitplyError):
        batch.Env(**options)


def test_the_alphazero_layout_is_that_of_pgx():
    import jax
    import pgx

    games = 48
    theirs = pgx.make("chess")
    step = jax.jit(jax.vmap(theirs.step))
    state = jax.vmap(theirs.init)(jax.random.split(jax.random.PRNGKey(0), games))
    env = batch.Env(games, layout="alphazero")
    observation, mask = env.reset()
    chance = np.random.default_rng(2)
    alive = np.ones(games, bool)
    seen = Counter()
    played = [[None] * 2 for _ in range(games)]
    while alive.any():
        np.testing.assert_array_equal(mask[alive], np.asarray(state.legal_action_mask)[alive])
        np.testing.assert_allclose(observation[alive], np.asarray(state.observation)[alive], 1e-6)
        seen["repetition"] += observation[alive, 0, 0, 13].sum()
        actions = random_actions(chance, mask)
        for index, position in enumerate(env.positions()):
            # Rare moves are favoured, and so is going back once the start is left behind.
            last = played[index][-2]
            for move in position.legal_moves() if alive[index] else []:
                kind = move.promotion or move.rook_to and move.rook_to[0]
                if move.captured and move.captured_on != move.to_square:
                    kind = "en passant"
                is_return = position.fullmove_number > 9 and move.uci[2:] + move.uci[:2] == last
                if kind and chance.random() < 0.3 or is_return and chance.random() < 0.2:
                    actions[index] = batch.move_index(move, layout="alphazero")
                    seen[kind] += 1
                    break
            played[index].append(batch.move_at(position, actions[index], layout="alphazero").uci)
        movers = np.asarray(state.current_player)
        state = step(state, actions)
        observation, mask, reward, done = env.step(actions)
        is_repetition = np.array([reason == "threefold_repetition" for reason in env.reasons])
        ended = np.asarray(state.terminated)
        # pgx misses a repetition whose first occurrence followed a double push.
        assert ((done == ended) | is_repetition)[alive].all()
        assert (reward == np.asarray(state.rewards)[np.arange(games), movers])[alive].all()
        seen["threefold"] += (is_repetition & ended & alive).sum()
        alive &= ~done
    kinds = ["queen", "rook", "bishop", "knight", "d", "f", "en passant", "repetition", "threefold"]
    assert all(seen[kind] for kind in kinds), seen


@pytest.mark.parametrize("chess960", [False, True])
@pytest.mark.parametrize("kind", [Position, Game])
def test_a_start_keeps_its_history(kind, chess960):
    start = kind()
    for move in ["Nf3", "Nf6", "Ng1", "Ng8", "Nf3", "Nf6", "Ng1"]:
        (start.play if kind is Game else start.make)(move)
    env = batch.Env(1, starts=start, layout="alphazero", chess960=chess960, max_plies=2)
    expected = batch.planes([start], layout="alphazero")
    assert np.array_equal(env.reset()[0], expected)

    def step(text):
        move = env.positions()[0].parse_move(text)
        return env.step([batch.move_index(move, layout="alphazero")])[0], env.reasons[0]

    observation, reason = step("Ng8")
    assert reason == "threefold_repetition" and np.array_equal(observation, expected)
    assert [step(text)[1] for text in ["e5", "e4"]] == [None, "max_plies"]
