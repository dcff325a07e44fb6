import copy
import io
import json
import pickle
import random
import weakref

import chess.pgn
import psutil
import pytest
from bitply import BitplyError, Evaluation, Game, MoveError, PgnError, Position, Record, read_pgn


def read(text):
    return next(read_pgn(io.StringIO(text)))


def our_tree(node):
    move = node.move and node.move.uci
    return move, node.comment.split(), set(node.nags), [*map(our_tree, node.children)]


def their_tree(node):
    move = node.move.uci() if node.move is not None else None
    words = " ".join(node.comments).split()
    return move, words, node.nags, [*map(their_tree, node.variations)]


def test_random_edits_give_the_tree_that_python_chess_reads():
    chance = random.Random(5)
    for _ in range(30):
        record = Record()
        nodes = [record.root]
        for number in range(60):
            node = chance.choice(nodes)
            if moves := sorted(node.position().legal_moves(), key=str):
                nodes.append(node.add(chance.choice(moves)))
                nodes[-1].comment = chance.choice(["", f"note {number}", "(a; 1-0)\n\n% b {"])
                nodes[-1].nags = chance.choice([[], [1], [4, 18]])
            chance.choice(nodes).promote()
        record.root.children[-1].remove()
        theirs = chess.pgn.read_game(io.StringIO(str(record)))
        assert not theirs.errors
        assert our_tree(record.root) == their_tree(theirs) == our_tree(read(str(record)).root)
        assert [*map(str, record.main_line())] == [*map(str, theirs.mainline_moves())]


def test_a_node_knows_its_place_and_its_annotations():
    record = read(
        "{Intro} 1. e4! {[%eval 0.17] [%clk 0:02:59.5]} ({Or} 1. d4 {[%eval #-3,20]}) e5 *"
    )
    first, other = record.root.children
    assert (record.root.comment, record.root.move, record.root.parent) == ("Intro", None, None)
    assert (first.san, first.nags, first.clock) == ("e4", (1,), 179.5)
    assert (first.evaluation, other.evaluation) == (Evaluation(17, None), Evaluation(None, -3, 20))
    assert (other.starting_comment, other.clock) == ("Or", None)
    assert first.parent == record.root and len({first, record.root.add("e2e4")}) == 1
    with pytest.raises(MoveError):
        first.add("e4")
    other.add("d5").promote()
    assert record.end() == other.children[0].position()
    reply = first.children[0]
    first.remove()
    with pytest.raises(BitplyError, match="removed"):
        reply.add("Nf3")
    with pytest.raises(PgnError, match="root"):
        record.root.remove()


@pytest.mark.parametrize("text", ["a } 1. d4 { b", "}}", 'x\n[Event "y"]\n{ 1. d4', "\u00e9 \\"])
def test_text_stays_text(text):
    record = Record()
    record.root.add("e4").comment = text
    record.root.add("e4").add("e5")
    record.tags["Annotator"] = text
    again = read(str(record))
    assert again.root.children[0].comment == text
    assert again.tags["Annotator"] == text.replace("\n", " ")
    theirs = chess.pgn.read_game(io.StringIO(str(record)))
    assert [*map(str, theirs.mainline_moves())] == ["e2e4", "e7e5"] and not theirs.errors


def test_tags_are_edited_in_place_and_are_still_a_dict():
    record = read('[White "Ann"] [Black "Bo"] 1. e4 *')
    held = record.tags
    record.tags["Annotator"] = "x"
    record.tags.update(Result="1-0")
    assert record.tags.pop("Black") == "Bo"
    assert str(record) == '[White "Ann"]\n[Annotator "x"]\n[Result "1-0"]\n\n1. e4 1-0\n\n'
    assert json.loads(json.dumps(held)) == {"White": "Ann", "Annotator": "x", "Result": "1-0"}
    copy.copy(held)["White"] = "only in the copy"
    assert record.tags["White"] == "Ann"
    for name in ["FEN", "two words"]:
        with pytest.raises(PgnError):
            record.tags[name] = "x"


def test_a_deep_tree_overflows_no_stack():
    record = Record()
    node = record.root
    for ply in range(40_000):
        node.add(["a3", "a6"][ply % 2])
        node = node.add(["Nf3", "Nf6", "Ng1", "Ng8"][ply % 4])
    assert str(record).count("(") == 40_000
    assert pickle.loads(pickle.dumps(record)) == read(str(record)) == record
    record.root.children[1].remove()
    assert str(record).endswith("1. a3 *\n\n")


def test_a_game_becomes_a_record():
    game = Game(white="Ann")
    game.play("e4")
    assert str(Record.from_game(game)) == game.pgn()


LICHESS = """[Event "Rated Blitz game"]
[Result "1-0"]
[WhiteElo "1500"]
[Variant "Standard"]
[PlyCount "2"]
[Termination "Time forfeit"]

1. e4 {[%clk 0:03:00]} (1. d4 {Solid}) 1... e5 $1 1-0

"""


def test_a_loaded_game_keeps_all_of_its_record():
    game = read(LICHESS).to_game()
    assert (game.status, game.winner, game.pgn()) == ("timeout", "white", LICHESS)
    game.undo()
    game.play("Nf3")
    expected = LICHESS.replace("$1 1-0", "$1 2. Nf3 *").replace("1-0", "*").replace('"2"', '"3"')
    expected = expected.replace('[Termination "Time forfeit"]\n', "")
    for twin in [game, game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]:
        assert twin.pgn() == str(Record.from_game(twin)) == expected


def test_tags_that_are_held_follow_the_edits():
    record = read(LICHESS)
    tags = record.tags
    tags.update(dict(tags))
    for name in tags:
        tags[name] = tags[name]
    assert str(record) == LICHESS

    node = record.root
    for move in ["f3", "e5", "g4", "Qh4"]:
        node = node.add(move)
    node.promote()
    assert (record.result, tags["Result"], tags["PlyCount"]) == ("0-1", "0-1", "4")
    assert "Termination" not in tags
    del tags["Result"]
    assert record.result == "*"


def test_removed_nodes_and_old_tags_free_their_memory():
    record, process = Record(), psutil.Process()
    root, before = record.root, process.memory_info().rss
    for number in range(200_000):
        root.add("e4").remove()
        record.tags["Event"] = f"{number:200}"
    assert process.memory_info().rss - before < 16 << 20


def test_the_chess960_option_turns_a_position_into_one_of_chess960_and_never_back():
    assert Record(Position(), chess960=True).tags["Variant"] == "Chess960"
    assert Record(Position.chess960(0), chess960=False).tags["Variant"] == "Chess960"
    assert "Variant" not in Record(Position()).tags


def test_an_evaluation_keeps_its_depth():
    (record,) = read_pgn(io.StringIO("1. e4 {[%eval 250,5]} e5 {[%eval 0.30,22]} *"))
    first, second = record.root.mainline()
    assert first.evaluation == Evaluation(centipawns=250, depth=5)
    second.evaluation = second.evaluation
    first.evaluation = Evaluation(mate=-2)
    assert (first.comment, second.comment) == ("[%eval #-2]", "[%eval 0.30,22]")


def test_a_pickle_keeps_the_result_that_a_mate_has_overruled():
    text = '[Result "0-1"]\n[Termination "Resigned"]\n\n1. f3 e5 2. g4 0-1\n\n'
    (record,) = read_pgn(io.StringIO(text))
    record.root.end().add("Qh4")
    again = pickle.loads(pickle.dumps(record))
    again.root.end().remove()
    assert str(again) == text


def test_a_copy_of_a_chess960_game_with_no_castling_keeps_its_record():
    record = Record("960:5", variant="antichess")
    record.tags["Event"] = "Cup"
    record.root.add("e3").comment = "Best"
    assert pickle.loads(pickle.dumps(record)) == record
    assert pickle.loads(pickle.dumps(record.to_game())).pgn() == str(record)


def test_many_tags_are_set_changed_and_removed():
    record = Record()
    tags, before = record.tags, str(record)
    for name, value in [("Tag", "a"), ("TAG", "b")]:
        for number in range(20_000):
            tags[f"{name}{number}"] = value
    assert (len(tags), tags["Tag77"], str(record).count('"b"')) == (20_007, "b", 20_000)
    for _ in range(20_000):
        tags.popitem()
    assert str(record) == before


def test_many_tags_are_not_built_again_for_each_change():
    record = Record()
    for number in range(100):
        record.tags[f"Tag{number}"] = "a"
    tags = weakref.ref(record.tags)
    record.tags["Event"] = "b"
    assert record.tags is tags()


def test_an_export_warns_of_what_it_changes():
    record = Record()
    record.root.comment = "a {b"
    with pytest.warns(UserWarning, match="brace"):
        assert "{a (b}" in record.export()


def test_games_that_name_no_variant_take_the_readers():
    text = "1. e4 d5 2. exd5 Qxd5 3. P@e4 *"
    with pytest.raises(PgnError, match='variant="crazyhouse"'):
        next(read_pgn(io.StringIO(text)))
    (record,) = read_pgn(io.StringIO(text), variant="crazyhouse")
    assert pickle.loads(pickle.dumps(record)).variant == "crazyhouse"
