"""What servers and bots need: clocks, claims, an editor and a book."""

import io
import pickle
import struct

import chess
import chess.polyglot
import pytest
from bitply import BitplyError, Book, FenError, Game, MoveError, Position, Setup, read_pgn

SHUFFLE = ["Nf3", "Nf6", "Ng1", "Ng8"]


def test_a_game_may_go_on_past_an_automatic_draw():
    record = next(read_pgn(io.StringIO(" ".join(SHUFFLE * 5) + " e4 *")))
    assert len(record.to_game().history) == len(record.to_game(automatic_draws=False).history) == 21


def test_a_timeout_is_a_draw_whenever_python_chess_says_so(random_games):
    winners = set()
    for board in random_games:
        board = board.copy()
        for _ in range(min(40, len(board.move_stack)) // 8):
            for _ in range(8):
                board.pop()
            for side, other in [("white", chess.BLACK), ("black", chess.WHITE)]:
                game = Game(board.fen(), chess960=board.chess960, automatic_draws=False)
                game.time_out(side)
                again = pickle.loads(pickle.dumps(game))
                assert (again.status, again.winner) == ("timeout", game.winner)
                assert game.winner is None or not board.has_insufficient_material(other)
                winners.add(game.winner)
    assert winners == {"white", "black", None}


@pytest.mark.parametrize(
    ("fen", "winner"),
    [
        ("7k/6Q1/8/8/8/8/8/K7 b", None),
        ("7k/8/6Q1/8/8/8/p7/K7 w", "white"),
        ("4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 b", None),
    ],
)
def test_a_timeout_looks_past_the_material(fen, winner):
    game = Game(fen)
    game.time_out("black")
    assert game.winner == winner


def test_a_draw_is_claimed_with_the_move_that_brings_it_about():
    game = Game()
    for move in (SHUFFLE * 2)[:-1]:
        game.play(move)
    with pytest.raises(MoveError, match="no draw"):
        game.claim_draw("e5")
    assert len(game.history) == 7
    assert (game.claim_draw("Ng8"), game.status) == ("threefold_repetition", "draw_claimed")


def test_a_setup_lists_all_its_faults():
    setup = Setup("P6p/8/8/8/8/8/8/KK6 w q e3")
    assert [(fault.code, fault.square) for fault in setup.faults()] == [
        ("extra_king", "b1"),
        ("no_king", None),
        ("pawn_on_back_rank", "a8"),
        ("pawn_on_back_rank", "h8"),
        ("castling_without_rook", "a8"),
        ("en_passant_rank", "e3"),
    ]
    assert setup.fen() == "P6p/8/8/8/8/8/8/KK6 w q e3 0 1"
    assert pickle.loads(pickle.dumps(setup)) == setup
    with pytest.raises(FenError, match="more than one king"):
        setup.to_position()
    setup.remove("b1")
    setup.put("a8", "r")
    setup.put("e8", "k")
    setup.remove("h8")
    setup.en_passant = None
    assert setup.faults() == []
    assert setup.to_position() == Position("r3k3/8/8/8/8/8/8/K7 w q")


def test_a_book_agrees_with_python_chess(tmp_path):
    boards = [chess.Board(), chess.Board("r3k2r/1P6/8/8/8/8/8/R3K2R w KQkq - 0 1")]
    entries = []
    for board in boards:
        key = chess.polyglot.zobrist_hash(board)
        # The last is illegal. In Chess960's spelling, castling is as a book has it.
        moves = [*chess.Board(board.fen(), chess960=True).legal_moves, chess.Move(0, 63)]
        for weight, move in enumerate(moves):
            code = move.to_square | move.from_square << 6 | ((move.promotion or 1) - 1) << 12
            entries.append(struct.pack(">QHHI", key, code, weight, 0))
    data = b"".join(sorted(entries))
    path = tmp_path / "book.bin"
    path.write_bytes(data)
    with chess.polyglot.open_reader(path) as theirs:
        for board in boards:
            expected = [(entry.move.uci(), entry.weight) for entry in theirs.find_all(board)]
            assert [
                (str(move), weight) for move, weight in Book(path).moves(board.fen())
            ] == expected
    assert "e1g1" in dict(expected) and "b7a8n" in dict(expected)
    assert Book(data).moves("kiwipete") == []
    # The last entry comes first, and none is lost.
    assert sorted(map(str, Book(data[-16:] + data[:-16]).moves(board.fen()))) == sorted(
        map(str, Book(data).moves(board.fen()))
    )
    for damaged, words in [(data[:-3], "cut short"), (bytes(range(255, -1, -1)), "byte 16")]:
        with pytest.raises(BitplyError, match=words) as raised:
            Book(damaged)
        assert raised.value.code == "bad_book"
