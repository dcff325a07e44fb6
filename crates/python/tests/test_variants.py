"""The seven variants, against python-chess."""

import copy
import io
import pickle
import random
import subprocess

import bitply
import bitply.dask
import chess
import chess.pgn
import chess.variant
import pytest
from bitply import batch

VARIANTS = ["crazyhouse", "atomic", "antichess", "horde", "3check", "kingofthehill", "racingkings"]
COLORS = {chess.WHITE: "white", chess.BLACK: "black", None: None}


def random_game(variant, seed):
    chance, board = random.Random(seed), chess.variant.find_variant(variant)()
    while not board.is_game_over() and board.ply() < 150:
        board.push(chance.choice(sorted(board.legal_moves, key=str)))
    return board


def without_halfmove_clock(fen):
    """In python-chess, a pawn's drop does not reset it."""
    fields = fen.split()
    return fields[:-2] + fields[-1:] if "[" in fen else fields


def refusal(call, *args, **options):
    with pytest.raises(bitply.BitplyError) as caught:
        call(*args, **options)
    return caught.value.code


@pytest.mark.parametrize("variant", VARIANTS)
def test_random_games_are_those_of_python_chess(variant):
    winners = set()
    for seed in range(12):
        played = random_game(variant, seed)
        board, game = played.root(), bitply.Game(variant=variant)
        for move in played.move_stack:
            position = game.position()
            assert sorted(map(str, position.legal_moves())) == sorted(map(str, board.legal_moves))
            assert position.san(move.uci()).replace("P@", "@") == board.san(move).replace("P@", "@")
            assert position.is_check() == board.is_check()
            game.play(move.uci())
            board.push(move)
            assert without_halfmove_clock(game.position().fen()) == without_halfmove_clock(
                board.fen()
            )
            assert game.is_over() == board.is_game_over()
        outcome = board.outcome()
        assert game.winner == game.position().winner == COLORS[outcome and outcome.winner]
        winners.add(game.winner)

        theirs = chess.pgn.read_game(io.StringIO(game.pgn()))
        assert not theirs.errors and theirs.end().board().fen() == board.fen()
        (record,) = bitply.read_pgn(io.StringIO(str(chess.pgn.Game.from_board(board))), strict=True)
        assert (record.variant, record.end()) == (variant, game.position())
    assert winners - {None}


def test_python_chess_reads_a_variant_from_a_chess960_start():
    game = bitply.Game("960:0 moves Ne3 Ne6", variant="atomic")
    board = chess.pgn.read_game(io.StringIO(game.pgn())).end().board()
    assert (board.uci_variant, board.chess960) == ("atomic", True)
    assert board.fen() == game.position().fen()


def test_pockets_drops_and_checks():
    position = bitply.Position("4k3/8/8/8/8/8/8/4K3/NNp w", variant="crazyhouse")
    assert position.pocket("white") == {"pawn": 0, "knight": 2, "bishop": 0, "rook": 0, "queen": 0}
    drop = position.parse_move("N@e4")
    assert (drop.drop, drop.uci, drop.is_null()) == ("knight", "N@e4", False)
    assert len(set(position.legal_moves())) == position.legal_move_count()
    position.make(drop)
    assert drop != position.parse_move("P@d4") and position.pocket("white")["knight"] == 1
    assert eval(repr(position), vars(bitply)) == position
    assert position.checks_left("white") is None
    assert (
        bitply.Position("startpos moves e4 f6 Qh5", variant="threeCheck").checks_left("white") == 2
    )


@pytest.mark.parametrize("variant", VARIANTS)
def test_pickles_keep_the_variant(variant):
    game, position = bitply.Game(variant=variant), bitply.Position(variant=variant)
    for move in random_game(variant, 0).move_stack:
        position.make(game.play(move.uci()))
    for value in [position, bitply.Setup(position), bitply.Record.from_game(game), *game.history]:
        assert pickle.loads(pickle.dumps(value)) == value == copy.deepcopy(value)
    assert pickle.loads(pickle.dumps(game)).position() == position


def test_the_sample_of_version_2_opens(project):
    position, setup, drop = pickle.loads((project / "tests/cases/version-2.pickle").read_bytes())
    assert position == bitply.Position("startpos moves e4 d5 exd5 Qxd5 P@e4", variant="crazyhouse")
    assert (setup.to_position(), drop.drop, position.last_move) == (position, "pawn", drop)


def test_counts(tmp_path):
    horde = bitply.Position(variant="horde")
    assert bitply.perft(4, variant="horde") == bitply.perft(4, horde) == 23_310
    assert sum(bitply.divide(4, variant="atomic").values()) == 197_326
    assert bitply.perft_each(3, variant="antichess")[-1]["nodes"] == 8067
    journal = tmp_path / "journal"
    assert bitply.dask.perft(5, variant="crazyhouse", checkpoint=journal) == 4_888_832
    assert refusal(bitply.dask.perft, 5, checkpoint=journal) == "journal_mismatch"
    command = ["bitply-dask", "4", "--variant", "racingkings"]
    assert "296,242" in subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert refusal(bitply.perft, 1, horde, variant="atomic") == "bad_argument"
    assert refusal(bitply.perft, 1, variant="shogi") == "bad_argument"


def test_what_is_for_standard_chess_says_so():
    position = bitply.Position("k7/8/8/8/8/8/8/K7[N] w", variant="crazyhouse")
    pgn = io.StringIO('[Variant "Atomic"]\n\n1. e4 *')
    for call in [
        position.polyglot_key,
        lambda: bitply.Book(b"").moves(position),
        lambda: bitply.perft(1, position, backend="gpu"),
        lambda: bitply.dask.perft(1, position, backend="gpu"),
        lambda: bitply.unique_positions(1, position),
        lambda: batch.planes([position]),
        lambda: batch.planes([bitply.Game(position)], layout="alphazero"),
        lambda: batch.legal_move_masks([position]),
        lambda: batch.legal_move_counts([position]),
        lambda: batch.move_at(position, 0),
        lambda: batch.move_index(position.parse_move("N@e4")),
        lambda: batch.Env(1, starts=[position]),
        lambda: list(batch.read_pgn(pgn)),
    ]:
        assert refusal(call) == "unsupported_variant"
