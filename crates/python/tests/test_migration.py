"""Runs each row of the manual's tables in python-chess and in bitply."""

import io
import re
from pathlib import Path

import bitply
import chess.engine
import chess.pgn
import chess.polyglot
import pytest

MANUAL = (Path(__file__).parents[3] / "docs/python.md").read_text(encoding="utf-8")
SECTION = MANUAL.split("## From python-chess")[1].split("\n## ")[0]
ROWS = [line.split(" | ") for line in SECTION.splitlines() if line.startswith("| `")]
PAIRS = [
    pair
    for row in ROWS
    for pair in zip(*(re.findall("`(.*?)`", cell) for cell in row[:2]), strict=True)
]
TREE = """[White "Ann"]

1. e4 {[%clk 0:03:00] [%eval 0.17] Best} e5 $1 (1... c5 2. Nf3 (2. c3 {[%eval #-3]} d5) d6)
(1... e6 2. d4) 2. Nf3 *"""
# Each has a start, the moves made on it, a line that follows, and the path to a node of the tree.
CASES = [
    (chess.STARTING_FEN, "e4 e5 Nf3 Nc6 Bb5 a6", "Bxc6 dxc6 O-O", [0]),
    (chess.STARTING_FEN, "Nf3 Nf6 Ng1 Ng8 Nf3", "e5 Nxe5", [0, 0]),
    (chess.STARTING_FEN, "e4 f6 d4 g5", "Qh5#", [0, 1]),
    ("4k3/8/8/8/8/8/7P/R3K3 w Q - 99 80", "Ra8+", "Kd7", [0, 1, 0]),
    (chess.STARTING_FEN, "f3 e5 g4 Qh4#", "", [0, 1, 1]),
    (chess.STARTING_FEN, "e4 d6 d4 Nc6 Bb5", "a6", [0]),
    (chess.STARTING_FEN, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", "Ng8", [0]),
    (chess.STARTING_FEN, "Nf3 Nf6 Ng1 Ng8 " * 4, "", [0]),
    (chess.STARTING_FEN, "e4 a6 e5 d5", "exd6", [0, 2]),
]


def plain(value):
    """The same Python value for the same thing in either library."""
    match value:
        case chess.Board() | bitply.Position():
            return value.fen()
        case chess.Move() | bitply.Move() | chess.Piece():
            return str(value)
        case bitply.Record():
            return plain(value.root)
        case chess.pgn.GameNode():
            starting = value.starting_comments if value.parent else []
            notes = " ".join(starting), " ".join(value.comments), set(value.nags)
            return plain(value.board()), notes, plain(value.variations)
        case bitply.Node():
            notes = value.starting_comment, value.comment, set(value.nags)
            return plain(value.position()), notes, plain(value.children)
        case chess.engine.PovScore():
            return [value.white().score(), value.white().mate(), None]
        case str() if value in bitply.SQUARES:
            return bitply.SQUARES.index(value)
        case dict():
            return {plain(key): plain(item) for key, item in value.items()}
        case set():
            return set(map(plain, value))
        case list() | tuple() | chess.SquareSet():
            return list(map(plain, value))
    return value


def unordered(tree):
    """python-chess adds a command at the end of a comment, and bitply at its start."""
    fen, (starting, comment, nags), children = tree
    return fen, starting, sorted(comment.split()), nags, list(map(unordered, children))


def names_of_python_chess(fen, played, line, path):
    board = chess.Board(fen)
    for text in played:
        board.push_san(text)
    node = pgn = chess.pgn.read_game(io.StringIO(TREE))
    for index in path:
        node = node.variations[index]
    after = board.copy()
    names = {**vars(chess.engine), "chess": chess, "board": board, "pgn": pgn, "node": node}
    names["line"] = [after.push_san(text) for text in line]
    names["sideline"] = pgn.next().variations[1]
    names["reply"] = node.next().move if node.next() else min(node.board().legal_moves, key=str)
    return names


def names_of_bitply(fen, played, line, path):
    game = bitply.Game(fen, automatic_draws=False)
    for text in played:
        game.play(text)
    record = next(bitply.read_pgn(io.StringIO(TREE)))
    node = record.root
    for index in path:
        node = node.children[index]
    position, after = game.position(), game.copy()
    names = {**vars(bitply), "bitply": bitply, "game": game, "record": record, "node": node}
    names |= {"position": position, "setup": bitply.Setup(position)}
    names["line"] = [after.play(text) for text in line]
    names["sideline"] = record.root.children[0].children[1]
    first = min(node.position().legal_moves(), key=str)
    names["reply"] = node.children[0].move if node.children else first
    return names


def run(code, names):
    try:
        expression = compile(code, "python.md", "eval")
    except SyntaxError:
        return exec(code, names)  # noqa: S102
    return plain(eval(expression, names))


@pytest.mark.parametrize("theirs, ours", PAIRS)
def test_a_row_does_the_same_in_both(theirs, ours, tmp_path):
    for fen, played, line, path in CASES:
        if not line and re.search(r"\(move\)|move\.\w+_square|\(san\)|\(uci\)|engine", theirs):
            continue
        case = fen, played.split(), line.split(), path
        peer, own = names_of_python_chess(*case), names_of_bitply(*case)
        board, book = peer["board"], tmp_path / "book.bin"
        for names in (peer, own):
            names |= {"fen": board.fen(), "file": io.StringIO(TREE), "book": book}
            if line:
                names |= {
                    "move": names["line"][0],
                    "uci": str(names["line"][0]),
                    "san": line.split()[0],
                }
        move = next(iter(peer["line"]), chess.Move(0, 1))
        entry = chess.polyglot.zobrist_hash(board), move.from_square << 6 | move.to_square, 7, 0
        book.write_bytes(chess.polyglot.ENTRY_STRUCT.pack(*entry))
        before = board.fen(), plain(peer["pgn"])

        if "engine" in theirs:
            with chess.engine.SimpleEngine.popen_uci("stockfish") as peer["engine"]:
                expected = run(theirs, peer)
            with bitply.engine.Engine("stockfish") as own["engine"]:
                found = run(ours, own)
        else:
            expected, found = run(theirs, peer), run(ours, own)

        is_change = before != (board.fen(), plain(peer["pgn"]))
        assert found == expected or is_change and found is None
        position = own["setup"].to_position() if "setup" in ours else own["position"]
        assert position.fen() == board.fen()
        assert unordered(plain(own["record"])) == unordered(plain(peer["pgn"]))


def test_no_row_is_left_out():
    assert len(ROWS) == SECTION.count("\n|") - 4 > 30
