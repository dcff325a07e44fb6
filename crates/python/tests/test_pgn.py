import gzip
import io

import chess.pgn
import pytest
from bitply import PgnError, read_pgn

TEXT = '[White "Zoë"]\n1. e4! {best} (1. d4 (1. c4)) e5 1-0\n\n1. e5 *\n\n1. f3 e5 2. g4 Qh4 0-1'


def test_a_bad_game_raises_and_the_next_is_still_read():
    games = read_pgn(io.StringIO(TEXT))
    first = next(games)
    e4, e5 = first.main_line()
    d4, c4 = map(first.start().parse_move, ["d4", "c4"])
    assert first.elements() == [e4, 1, "best", [d4, [c4]], e5]
    assert (first.tags, first.result) == ({"White": "Zoë"}, "1-0")
    assert (first.status, first.to_game().status) == ("ongoing", "resigned")
    with pytest.raises(PgnError, match="line 4: ") as raised:
        next(games)
    assert (raised.value.code, raised.value.line) == ("unreachable", 4)
    assert [game.status for game in games] == ["checkmate"]


def test_paths_and_files_read_alike(tmp_path):
    path, errors = tmp_path / "games.pgn", []
    text = TEXT + "\n" + '[White "é"]\n{' + "é" * 200_000 + "} *"
    path.write_text(text, encoding="utf-16")
    zipped = gzip.GzipFile(fileobj=io.BytesIO(gzip.compress(text.encode("latin-1"))))
    sources = [path, str(path), io.StringIO(text), zipped]
    first, *others = [list(read_pgn(source, on_error=errors.append)) for source in sources]
    assert (len(first), others, len(errors)) == (3, [first] * 3, 4)


def test_a_failing_file_raises_its_own_error(tmp_path):
    with pytest.raises(FileNotFoundError, match="none.pgn"):
        read_pgn(tmp_path / "none.pgn")
    with pytest.raises(gzip.BadGzipFile):
        list(read_pgn(gzip.GzipFile(fileobj=io.BytesIO(b"1. e4 *")), on_error=print))


def test_python_chess_and_bitply_read_each_other(random_games):
    for board in random_games:
        (record,) = read_pgn(io.StringIO(str(chess.pgn.Game.from_board(board))))
        back = chess.pgn.read_game(io.StringIO(record.to_game().pgn()))
        assert record.end().fen() == back.end().board().fen() == board.fen()
        assert back.headers["Result"] == board.result()


def test_files_read_as_they_are_downloaded(tmp_path):
    path = tmp_path / "club.pgn.gz"
    text = '[White "Иван"]\n[Result "1-0"]\n\n1. Sf3 (1. Ke2) 0-1'
    path.write_bytes(gzip.compress(text.encode("cp1251")))
    [record] = read_pgn(path, pieces="KDTLS", encoding="windows-1251", lenient=True)
    assert (record.tags["White"], record.main_line()[0].uci) == ("Иван", "g1f3")
    assert len(record.warnings) == 2 and record.export().startswith('[Event "?"]')
    with (
        pytest.warns(UnicodeWarning, match="encoding="),
        pytest.raises(PgnError, match="pieces="),
    ):
        next(read_pgn(path))
    with pytest.raises(OSError, match=r"line 1: .*not UTF-8.*encoding="):
        next(read_pgn(path, encoding="utf-8"))
    with pytest.raises(OSError, match="unzip -p"):
        next(read_pgn(io.BytesIO(b"PK\x03\x04")))
    with pytest.raises(PgnError, match="Result tag"):
        next(read_pgn(io.StringIO('[Result "1-0"] 0-1'), strict=True))
