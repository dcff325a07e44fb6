import io
import pickle

import bitply
import chess
import numpy as np
import pytest
from bitply import BitplyError, Evaluation, Game, PgnError, Position, Record, read_pgn

SHUFFLE = ["Nf3", "Nf6", "Ng1", "Ng8"]


def names(squares):
    return [chess.square_name(square) for square in chess.SquareSet(squares)]


def first(text):
    return next(read_pgn(io.StringIO(text)))


def test_queries_agree_with_python_chess(random_games):
    for finished in random_games[:12]:
        board = finished.root()
        game = Game(board.fen(), chess960=board.chess960)
        for ply, move in enumerate(finished.move_stack):
            board.push(move)
            game.play(move.uci())
            position = game.position()
            for count in range(4):
                assert position.is_repetition(count) == board.is_repetition(count)
            for claim in (False, True):
                assert position.result(claim) == board.result(claim_draw=claim)
            if ply % 7:
                continue
            assert [move.uci for move in position.history] == [str(mv) for mv in board.move_stack]
            assert (game.fen(), position.mirror().fen()) == (board.fen(), board.mirror().fen())
            assert Position.unpack(position.pack()) == position
            for color, side in enumerate(chess.COLOR_NAMES):
                assert position.bitboard(color=side) == board.occupied_co[color]
                assert position.king(side) == chess.square_name(board.king(color))
                for kind, name in enumerate(chess.PIECE_NAMES[1:], 1):
                    assert position.pieces(name, side) == names(board.pieces(kind, color))
            for square, name in enumerate(bitply.SQUARES):
                assert position.attacks(square) == names(board.attacks(square))
                color = board.color_at(square)
                is_pinned = color is not None and board.is_pinned(color, square)
                pin = names(board.pin(color, square)) if is_pinned else []
                assert position.pin_line(name) == pin
        assert game.result == board.result()
        assert game.start().san_line(game.history) == board.root().variation_san(board.move_stack)


def test_the_squares_between_any_two():
    for a, first_name in enumerate(bitply.SQUARES):
        for b, second_name in enumerate(bitply.SQUARES):
            assert bitply.between(first_name, second_name) == names(chess.between(a, b))


def test_a_move_equals_its_uci_text_and_refuses_san():
    position = Position("r3k3/1P6/8/8/8/8/8/4K2R w K - 0 1")
    moves = position.legal_moves()
    for kind in (list, set):
        found = [text in kind(moves) for text in ["e1g1", "b7a8n", "b7a8", "e2e4", "resign"]]
        assert found == [True, True, False, False, False]
    assert {move.uci for move in moves} == set(moves) and moves[0] != 7
    with pytest.raises(BitplyError, match="is_legal"):
        moves.index("O-O")
    castling = Position(position.fen(), chess960=True).parse_move("O-O")
    assert castling == "e1h1" and castling in set(moves)


def test_a_square_may_be_a_number():
    position = Position()
    assert [position.piece_at(square) for square in (0, np.int64(60), "e8")] == ["R", "k", "k"]
    assert position.attackers(48, "white", occupied=0) == ["a1"]
    for square, error in [
        (64, BitplyError),
        (-1, BitplyError),
        (True, BitplyError),
        (None, TypeError),
    ]:
        with pytest.raises(error, match="not a square"):
            position.piece_at(square)


def test_the_key_is_stable_and_ignores_only_the_clocks():
    assert Position().key == Position("startpos moves Nf3 Nf6 Ng1 Ng8").key == 0x463B96181691FC9C
    pinned = "8/8/8/8/k2Pp2R/8/8/4K3 b - {} 0 1"
    assert Position(pinned.format("d3")).key == Position(pinned.format("-")).key
    inner, outer = (Position(f"4k3/8/8/8/8/8/8/4K1RR w {file}") for file in "GH")
    assert inner.key != outer.key == Position("4k3/8/8/8/8/8/8/4K1RR w K").key
    house = [Position(f"4k3/8/8/8/8/8/8/4K3[{pocket}] w", variant="zh").key for pocket in "Qq"]
    assert house == [0x44344F6ADCFC1808, 0xE05154A86FBE45A3]


def test_only_legal_moves_are_legal():
    position = Position()
    texts = ["e4", "g1f3", "e5", "0000", "nonsense", ""]
    assert [position.is_legal(text) for text in texts] == [True, True, *[False] * 4]
    assert not position.is_legal(position.after("e4").parse_move("e5"))


@pytest.mark.parametrize(
    "code, call",
    [
        ("bad_argument", lambda: Position().bitboard("N")),
        ("bad_argument", lambda: Position().is_repetition(-1)),
        ("bad_packed", lambda: Position.unpack(b"short")),
        ("bad_packed", lambda: Position.unpack(bytes(32))),
        ("unsupported_variant", lambda: Position(variant="horde").mirror()),
        ("unsupported_variant", lambda: Position(variant="atomic").pack()),
        ("path_blocked", lambda: Position().san_line(["e4", "a8a6"])),
        ("bad_argument", lambda: setattr(Record().root, "clock", float("nan"))),
        ("bad_argument", lambda: setattr(Record().root, "evaluation", Evaluation(1, 1))),
        ("bad_comment", lambda: setattr(Record().root.add("e4"), "starting_comment", "Or")),
    ],
)
def test_refusals(code, call):
    with pytest.raises(BitplyError) as raised:
        call()
    assert raised.value.code == code


def test_a_variant_is_mirrored_with_all_that_it_adds():
    house = Position("4k3/8/8/8/8/8/8/Q~3K3[Pnn] w", variant="crazyhouse").mirror()
    assert house.fen() == "q~3k3/8/8/8/8/8/8/4K3[NNp] b - - 0 1"
    checks = Position("4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1", variant="3check").mirror()
    assert (checks.checks_left("white"), checks.checks_left("black")) == (3, 1)


def test_a_position_keeps_its_history_when_its_source_changes():
    record = first("1. e4 e5 (1... c5 2. Nf3) *")
    from_text = record.end()
    sicilian = record.root.children[0].children[1]
    position = sicilian.end().position()
    assert from_text.history == record.end().history == record.main_line()
    sicilian.remove()
    position.make("d6")
    copy = pickle.loads(pickle.dumps(position))
    for each in (position, copy):
        assert Position().san_line(each.history) == "1. e4 c5 2. Nf3 d6"
        for _ in range(4):
            each.unmake()
        assert each == Position()


def test_every_node_of_a_long_game_can_keep_its_position():
    # With a copy of the history in each, these would take 800 GB.
    node, positions = Record().root, []
    for text in SHUFFLE * 50_000:
        node = node.add(text)
        positions.append(node.position())
    assert positions[-1].is_repetition(50_001) and not positions[-1].is_repetition(50_002)
    assert len(positions[-1].history) == 200_000


def test_an_engines_line_stays_a_variation():
    record = first("1. e4 e5 *")
    line = record.root.add_variation("e4", starting_comment="Best:", nags=[1])
    line.add_variation("c5", starting_comment="Or", comment="this")
    assert str(record) == "1. e4 ({Best:} 1. e4 $1 c5 {Or this}) 1... e5 *\n\n"
    line.end().promote_to_main()
    assert first(str(record)) == record and record.root.end().san == "e5"


def test_commands_are_written_in_place():
    record = first("1. e4 {Good [%clk 0:03:00] move} (1. d4) *")
    node, other = record.root.children
    for clock, text in [(3725.25, "1:02:05.25"), (0, "0:00:00"), (59.9996, "0:01:00")]:
        node.clock = clock
        assert node.comment == f"Good [%clk {text}] move"
    for evaluation in [Evaluation(-5), Evaluation(0), Evaluation(-(2**31)), Evaluation(mate=-3)]:
        node.evaluation = evaluation
        assert first(str(record)).root.children[0].evaluation == evaluation
    node.clock = node.evaluation = None
    other.starting_comment = "a } 1. c4"
    again = first(str(record)).root.children
    assert (again[0].comment, again[1].starting_comment) == ("Good move", "a } 1. c4")


def test_games_are_chosen_by_their_tags_and_numbered():
    games = [("Bo", "e5"), ("Ann", "e4"), ("Ann", "e5"), ("Bo", "d4"), ("Ann", "c4")]
    text = "".join(f'[White "{name}"]\n\n1. {move} *\n\n' for name, move in games)
    errors = []
    chosen = read_pgn(
        io.StringIO(text), where=lambda tags: tags["White"] == "Ann", on_error=errors.append
    )
    assert [pickle.loads(pickle.dumps(record)).game_number for record in chosen] == [2, 5]
    (error,) = pickle.loads(pickle.dumps(errors))
    assert isinstance(error, PgnError)
    assert (error.game_number, error.tags, error.line) == (3, {"White": "Ann"}, 11)
    with pytest.raises(KeyError):
        next(read_pgn(io.StringIO(text), where=lambda tags: tags["Elo"]))
    assert Record().game_number is None
