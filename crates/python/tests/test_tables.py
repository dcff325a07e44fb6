import io

import bitply
import chess.pgn
import chess.polyglot
import duckdb
import polars
import pyarrow
import pytest
from bitply import tables

GAMES = """[White "Ann"] [WhiteElo "2600"]
1. Nf3 {[%clk 0:01:00] [%eval 0.25]} d5 {[%eval #-3]} (1... e6) 2. d4 e6 1-0
[White "Bob"] [WhiteElo "?"] 1. d4 d5 2. Nf3 c5 1/2-1/2
[Variant "Crazyhouse"] 1. e4 d5 2. exd5 Qxd5 3. P@e4 *
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games.pgn").write_text(GAMES)
    return tmp_path / "games.pgn"


def columns(table):
    return pyarrow.table(table).to_pydict()


def test_a_game_has_a_row(path):
    found = columns(tables.games(path, tags=["White", "WhiteElo"]))
    assert found.pop("moves")[2] == ["e2e4", "d7d5", "e4d5", "d8d5", "P@e4"]
    assert found == {
        "game": [0, 1, 2],
        "variant": ["chess", "chess", "crazyhouse"],
        "result": ["1-0", "1/2-1/2", "*"],
        "plies": [4, 4, 5],
        "White": ["Ann", "Bob", None],
        "WhiteElo": [2600, None, None],
    }


def test_a_move_has_the_remarks_that_follow_it(path):
    names = ["game", "ply", "san", "clock", "centipawns", "mate"]
    assert columns(tables.moves(path, names, ["WhiteElo"], 2, tag="White=Ann")) == {
        "game": [0, 0],
        "ply": [0, 1],
        "san": ["Nf3", "d5"],
        "clock": [60.0, None],
        "centipawns": [25, None],
        "mate": [None, -3],
        "WhiteElo": [2600, 2600],
    }


@pytest.mark.parametrize("threads", [1, 3])
def test_moves_agree_with_python_chess(random_games, tmp_path, threads):
    boards = [board for board in random_games if not board.chess960][:12]
    wanted = []
    for ended in boards:
        board = chess.Board()
        for move in ended.move_stack:
            key = bitply.Position(board.fen()).key
            assert key == chess.polyglot.zobrist_hash(chess.Board(board.fen()))
            wanted.append((key, board.board_fen(), board.san(move), move.uci()))
            board.push(move)
    text = "".join(f"{chess.pgn.Game.from_board(board)}\n\n" for board in boards)
    (tmp_path / "many.pgn").write_text(text * 20)
    table = tables.moves(
        tmp_path / "many.pgn", ["game", "key", "fen", "san", "uci"], threads=threads
    )
    rows = polars.DataFrame(table).rows()
    assert [(key, fen.split()[0], *rest) for _, key, fen, *rest in rows] == wanted * 20
    assert list(dict.fromkeys(row[0] for row in rows)) == list(range(240))


def test_duckdb_finds_a_transposition_and_can_ask_again(path):
    moves = tables.moves(path)  # noqa: F841 (the query names it)
    query = (
        "select list(uci order by uci) from moves where ply = 3 group by key having count(*) > 1"
    )
    assert duckdb.sql(query).fetchall() == duckdb.sql(query).fetchall() == [(["c7c5", "e7e6"],)]


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        ({"tag": ["WhiteElo>2000", "White~n"]}, [0]),
        ({"position": bitply.Position("startpos moves d4 d5 Nf3")}, [0, 1]),
        ({"material": "KQRRBBNNPPPPPPPvKQRRBBNNPPPPPPPP"}, [2]),
        ({"shard": (0, 2)}, [0, 2]),
        ({"where": lambda tags: "White" not in tags}, [2]),
    ],
)
def test_every_reader_takes_the_filters(path, options, wanted):
    assert columns(tables.games(path, **options))["game"] == wanted
    assert [record.game_number - 1 for record in bitply.read_pgn(path, **options)] == wanted


def test_a_bad_game_stops_the_stream_unless_it_is_handled():
    text = "1. e4 *\n1. e5 *\n1. d4 *"
    with pytest.raises(pyarrow.ArrowException, match="line 2"):
        columns(tables.games(io.StringIO(text)))
    errors = []
    table = tables.games(io.StringIO(text), on_error=errors.append)
    assert columns(table)["game"] == [0, 2]
    assert [(error.line, error.game_number) for error in errors] == [(2, 2)]
    with pytest.raises(pyarrow.ArrowException, match="only once"):
        columns(table)


def test_wrong_arguments_are_refused_at_once(path):
    for options, words in [
        ({"columns": ["move"]}, "no column"),
        ({"columns": ["ply", "ply"]}, "two columns"),
        ({"tag": "White"}, "needs one of"),
        ({"threads": 0}, "threads"),
        ({"shard": (2, 2)}, "shard"),
    ]:
        with pytest.raises(bitply.BitplyError, match=words):
            tables.moves(path, **options)
    with pytest.raises(FileNotFoundError):
        tables.games(path.with_name("none.pgn"))
    with pytest.raises(TypeError, match="list"):
        tables.games(path, tags="White")
