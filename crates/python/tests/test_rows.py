"""`batch.read_pgn`."""

import _thread
import gzip
import io
import threading

import chess.pgn
import numpy as np
import pytest
from bitply import BitplyError, PgnError, Position, batch

EXTRAS = ["mask", "result", "ratings", "clocks", "ply", "game", "packed"]


@pytest.fixture(scope="module")
def text(random_games):
    games = [chess.pgn.Game.from_board(board) for board in random_games]
    for number, game in enumerate(games):
        game.headers.update(WhiteElo=str(1500 + number), BlackElo="?", Round=str(number))
        for node in game.mainline():
            node.set_clock(1000 - node.ply())
    return "\n\n".join(map(str, games)) + "\n\n"


def rows(text, **options):
    batches = list(batch.read_pgn(io.BytesIO(text.encode()), **options))
    return {key: np.concatenate([one[key] for one in batches]) for key in batches[0]}


def assert_same(first, second):
    assert first.keys() == second.keys()
    for key in first:
        np.testing.assert_array_equal(first[key], second[key], key)


@pytest.mark.parametrize("layout", ["absolute", "alphazero"])
def test_each_row_has_its_move_and_its_game(text, random_games, layout):
    found = rows(text[: text.index('[Round "4"]')], extras=EXTRAS, layout=layout, batch_size=100)
    row = 0
    for number, board in enumerate(random_games[:4]):
        position = Position(board.root().fen(), chess960=board.chess960)
        score = {"1-0": 1, "0-1": -1, "1/2-1/2": 0}[board.result()]
        for ply, move in enumerate(board.move_stack):
            assert (found["planes"][row] == batch.planes([position], layout=layout)[0]).all()
            assert (found["mask"][row] == batch.legal_move_masks([position], layout=layout)).all()
            assert batch.move_at(position, found["move"][row], layout=layout).uci == move.uci()
            assert (found["game"][row], found["ply"][row]) == (number, ply)
            assert found["result"][row] == score * (-1) ** ply
            assert found["ratings"][row][ply % 2] == 1500 + number
            assert found["ratings"][row][1 - ply % 2] == 0
            clocks = [999 - ply, 1000 - ply if ply else np.nan]
            np.testing.assert_array_equal(found["clocks"][row], clocks)
            position.make(move.uci())
            row += 1
    assert found["packed"].shape == (row, 32) and found["packed"].any(axis=1).all()


def test_threads_change_nothing_even_in_awkward_files(text):
    quoted = '1. e4 {as in 1-0\n\n[Event "no new game"]\n\n} e5 *\n\n'
    awkward = "".join(f'[Round "{number}"]\n\n{quoted}' for number in range(5000))
    untagged = "1. d4 d5 *\n" * 250_000
    whole = text + '[Event "bad"]\n\n1. e5 *\n\n' + awkward + "1. e4 -- *\n" + untagged + text
    results = []
    for threads, size in [(1, 1 << 16), (3, 9999)]:
        errors = []
        options = {"threads": threads, "batch_size": size, "on_error": errors.append}
        found = batch.read_pgn(io.StringIO(whole), extras=["game"], **options)
        kept = [(one["move"], one["game"], one["planes"].sum(axis=(1, 2, 3))) for one in found]
        assert all(len(moves) == size for moves, _, _ in kept[:-1])
        results.append(dict(enumerate(map(np.concatenate, zip(*kept, strict=True)))))
        line = text.count("\n") + 3
        assert [(error.game, error.line) for error in errors] == [(60, line), (5061, line + 40_002)]
    assert_same(*results)


@pytest.mark.parametrize("threads", [1, 2])
def test_where_chooses_before_the_moves_are_read(text, threads):
    unwanted = '[Round "x"]\n[Variant "Atomic"]\n\n1. e5 Ke9 *\n\n'
    options = {"extras": ["game"], "threads": threads}
    chosen = rows(unwanted + text, where=lambda tags: tags["Round"] in ("3", "59"), **options)
    every = rows(text, **options)
    every["game"] += 1
    assert_same(chosen, {key: every[key][np.isin(every["game"], [4, 60])] for key in every})
    with pytest.raises(KeyError):
        rows(text, where=lambda tags: tags["Absent"], **options)


def test_a_bad_game_raises_after_the_rows_before_it():
    batches = batch.read_pgn(io.StringIO("1. e4 *\n1. e5 *\n1. d4 d5 *"))
    assert len(next(batches)["move"]) == 1
    with pytest.raises(PgnError, match="line 2"):
        next(batches)
    assert len(next(batches)["move"]) == 2


@pytest.mark.parametrize("threads", [1, 2])
def test_an_archive_reads_like_its_text_until_it_is_cut(text, tmp_path, threads):
    path = tmp_path / "games.pgn.gz"
    packed = gzip.compress(text.encode("utf-16"))
    path.write_bytes(packed)
    assert_same(next(batch.read_pgn(path, threads=threads, batch_size=1 << 17)), rows(text))
    path.write_bytes(packed[:-5000])
    batches = batch.read_pgn(path, threads=threads, batch_size=1 << 17, on_error=print)
    assert len(next(batches)["move"]) > 1000
    with pytest.raises(OSError):
        next(batches)


@pytest.mark.parametrize(
    "options", [{"threads": 0}, {"batch_size": 0}, {"extras": ["elo"]}, {"layout": "lc0"}]
)
def test_a_bad_option_is_refused_at_once(options):
    with pytest.raises(BitplyError):
        batch.read_pgn(io.StringIO(""), **options)


def test_ctrl_c_stops_a_search_that_finds_nothing():
    class Endless:
        def read(self, size):
            return '[Event "x"]\n\n*\n\n' * 1000

    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        next(batch.read_pgn(Endless()))
