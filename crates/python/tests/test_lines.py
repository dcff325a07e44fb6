"""A start's moves are kept by every entry point, of this package and of the command."""

import copy
import io
import json
import pickle
import subprocess
from pathlib import Path

import numpy as np
import pytest
from bitply import Game, Position, Record, batch, read_pgn

CASES = (Path(__file__).parents[3] / "tests/cases/lines.jsonl").read_text().splitlines()


def command(*words, given=None):
    run = subprocess.run(
        ["bitply", *words], input=given, capture_output=True, text=True, check=True
    )
    return json.loads(run.stdout)


def serve(**params):
    request = {"jsonrpc": "2.0", "id": 1, "method": "new", "params": params}
    return command("serve", given=json.dumps(request))["result"]


@pytest.mark.parametrize("case", map(json.loads, CASES), ids=lambda case: case["kind"])
def test_every_entry_point_gives_the_same_verdict(case):
    text, variant = case["text"], case["variant"]
    position, game, record = (kind(text, variant=variant) for kind in (Position, Game, Record))
    earlier = position.copy()
    earlier.unmake()
    positions = [
        position,
        earlier.after(position.last_move),
        pickle.loads(pickle.dumps(position)),
        game.position(),
        record.end(),
        Record(position).root.end().position(),
        Record.from_game(game).end(),
        next(read_pgn(io.StringIO(game.pgn()))).end(),
    ]
    games = [game, copy.deepcopy(game), Game(position, chess960=True), *map(Game, positions)]
    states = [
        command("show", "--fen", text, "--variant", variant, "--json"),
        serve(fen=text, variant=variant),
    ]
    if "--" not in text:
        games.append(record.to_game())
        states.append(serve(pgn=str(record)))

    verdicts = [(len(game.history), game.status, game.claimable_draws()) for game in games]
    verdicts += [(len(state["history"]), state["status"], state["claimable"]) for state in states]
    assert verdicts == [(case["plies"], case["status"], case["claimable"])] * len(verdicts)
    assert record.status == case["status"]
    is_repetition = bool(case["claimable"]) or case["status"] == "fivefold_repetition"
    assert {position.is_repetition() for position in positions} == {is_repetition}
    if variant == "chess":
        planes = batch.planes([text, game, *positions], layout="alphazero")
        assert np.all(planes == planes[0])
        assert planes[0, 0, 0, 113] * 512 == case["plies"]


def test_an_env_counts_the_repetitions_of_its_start():
    env = batch.Env(1, starts=["startpos moves Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1"], claim_draws=True)
    (position,) = env.positions()
    assert len(position.history) == 7
    env.step([batch.move_index(position.parse_move("Ng8"))])
    assert env.reasons == ["threefold_repetition"]
