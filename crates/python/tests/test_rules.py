import chess
import chess.polyglot
import pytest
from bitply import BitplyError, FenError, Game, MoveError, Position


def test_random_games_agree_with_python_chess(random_games):
    for finished in random_games:
        board = finished.root()
        position = Position(board.fen(), chess960=board.chess960)
        game = Game(position)
        for move in finished.move_stack:
            assert position.fen() == board.fen()
            assert position.polyglot_key() == chess.polyglot.zobrist_hash(board)
            assert position.checkers() == [chess.square_name(at) for at in board.checkers()]
            ours = {move.uci: position.san(move) for move in position.legal_moves()}
            assert ours == {board.uci(move): board.san(move) for move in board.legal_moves}
            assert ("threefold_repetition" in game.claimable_draws()) == board.is_repetition(3)
            position.make(game.play(board.san(move)))
            board.push(move)
        outcome = board.outcome()
        assert game.status.replace("_five", "five") == outcome.termination.name.lower()
        assert game.winner == {True: "white", False: "black", None: None}[outcome.winner]
        for _ in finished.move_stack:
            position.unmake()
        assert position == game.start()


def test_a_move_tells_all_that_it_does():
    position = Position("r3k3/1P6/8/3pP3/8/8/8/4K2R w K d6")
    castles, passes_by, promotes = map(position.parse_move, ["O-O", "exd6", "bxa8=N"])
    assert (str(castles), castles.rook_from, castles.rook_to) == ("e1g1", "h1", "f1")
    assert (passes_by.to_square, passes_by.captured, passes_by.captured_on) == ("d6", "pawn", "d5")
    assert (promotes.uci, promotes.piece, promotes.promotion) == ("b7a8n", "pawn", "knight")
    assert position.parse_move("--").is_null() and position.after("--").turn == "black"
    assert len({*position.legal_moves(), castles, promotes}) == position.legal_move_count()


def test_a_refusal_carries_its_code_and_changes_nothing():
    position = Position("4r1k1/8/8/8/8/8/4N3/4K3 w")
    with pytest.raises(MoveError, match="pinned by the rook on e8") as raised:
        position.make("Nc3")
    error = raised.value
    assert (error.code, error.origin, error.culprit) == ("king_in_check", "e2", "e8")
    assert position == Position("4r1k1/8/8/8/8/8/4N3/4K3 w")


@pytest.mark.parametrize(
    ("call", "kind", "code"),
    [
        (lambda: Position("8/8"), FenError, "bad_fen"),
        (lambda: Position().unmake(), MoveError, "nothing_to_undo"),
        (lambda: Position().make(Position("kiwipete").parse_move("Nxf7")), MoveError, "no_piece"),
        (lambda: Position().piece_at("e9"), BitplyError, "bad_argument"),
        (lambda: Position.chess960(-1), BitplyError, "bad_argument"),
        (lambda: Game().play("e4", player="black"), MoveError, "wrong_turn"),
        (lambda: Game().play("--"), MoveError, "bad_notation"),
        (lambda: Game("k7/8/8/8/8/8/8/K7 w").play("Kb1"), MoveError, "game_over"),
        (lambda: Game().claim_draw(), MoveError, "no_draw_to_claim"),
    ],
)
def test_bad_input_has_a_code(call, kind, code):
    with pytest.raises(kind) as raised:
        call()
    assert raised.value.code == code


def test_a_wrong_type_is_a_type_error():
    with pytest.raises(TypeError, match="a Move or its text, not int"):
        Position().make(3)


def test_a_game_is_resigned_undone_and_drawn():
    game = Game(white="Ann")
    move = game.play("e4")
    game.resign("black")
    assert (game.status, game.winner, game.legal_moves()) == ("resigned", "white", [])
    assert '[White "Ann"]' in game.pgn() and game.pgn().endswith("1. e4 1-0\n\n")
    assert (game.undo(), game.undo(), game.redo(), game.can_redo()) == (None, move, move, True)
    game.agree_draw()
    assert game.is_over() and game._repr_svg_().startswith("<svg ")
