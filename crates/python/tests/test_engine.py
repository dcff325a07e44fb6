import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from bitply import BitplyError, Evaluation, Game, MoveError, Position, read_pgn
from bitply.engine import Engine, EngineError

# It logs each command, starts a child, and runs its second argument at `go`.
MOCK = """
import os, subprocess, sys, time
log = open(sys.argv[1], "w", buffering=1)
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
print(os.getpid(), child.pid, file=log)
say = lambda text: print(text, flush=True)
for line in sys.stdin:
    log.write(line)
    if line == "uci\\n":
        say("option name Book File type string default <empty>")
        say("option name Style type combo default Solid var Solid var Very Risky")
        say("option name UCI_Variant type combo default chess var chess var Giveaway\\nuciok")
    elif line == "isready\\n":
        say("readyok")
    elif line.startswith("go"):
        exec(sys.argv[2])
"""


@pytest.fixture(scope="module")
def stockfish():
    with Engine("stockfish", options={"hash": 1, "Clear Hash": None, "Ponder": False}) as engine:
        yield engine


@pytest.fixture
def log(tmp_path):
    """The mock's log. After the test, the mock and its child must be gone."""
    yield tmp_path / "log"
    for pid in (tmp_path / "log").read_text().split()[:2]:
        deadline = time.monotonic() + 30
        while is_running(pid):
            assert time.monotonic() < deadline
            time.sleep(0.01)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def mock(log, at_go, **options):
    return Engine([sys.executable, "-c", MOCK, log, at_go], **options)


def test_lines_are_for_the_side_to_move(stockfish):
    assert stockfish.name.startswith("Stockfish")
    best, *others = stockfish.analyse("r3k3/8/8/8/8/8/5PPP/6K1 b", depth=8, lines=3)
    assert (best.moves[0].uci, best.mate, best.centipawns) == ("a8a1", 1, None)
    assert (best.depth, best.evaluation, len(others)) == (8, Evaluation(mate=-1), 2)
    (line,) = stockfish.analyse("4k3/8/8/8/8/8/PPPP4/RNBQK3 b", nodes=2000)
    assert line.centipawns < -500 and line.evaluation.centipawns == -line.centipawns
    assert len(stockfish.analyse("k7/8/8/8/8/8/P7/1R2K3 b", seconds=0.05, lines=5)) == 1


def test_a_finished_game_has_a_score_but_no_move(stockfish):
    mate, stalemate = "R3k3/8/4K3/8/8/8/8/8 b", "k7/8/1Q6/8/8/8/8/K7 b"
    lines = [stockfish.analyse(fen, depth=5)[0] for fen in (mate, stalemate)]
    assert [(line.moves, line.mate, line.centipawns) for line in lines] == [
        ([], 0, None),
        ([], None, 0),
    ]
    with pytest.raises(MoveError, match="over"):
        stockfish.play(mate, depth=5)


def test_the_engine_sees_a_repetition(stockfish):
    game = Game("6nk/8/8/8/8/8/PPPP4/KQR3N1 w")
    for text in ["Nf3", "Nf6", "Ng1", "Ng8", "Nf3", "Nf6", "Ng1"]:
        game.play(text)
    assert abs(stockfish.analyse(game, depth=8)[0].centipawns) < 5
    assert stockfish.analyse(game.fen(), depth=8)[0].evaluation != Evaluation(0)
    assert stockfish.play(game, white_clock=1, black_clock=1, black_increment=0).uci == "f6g8"


def test_chess960_and_variants_are_set_from_the_position(stockfish):
    position = Position("4rkr1/4p1p1/8/8/8/8/8/1K5R w H", chess960=True)
    position.make("O-O")
    position.unmake()
    lines = stockfish.analyse(position, depth=4, lines=99)
    assert {line.moves[0] for line in lines} == set(position.legal_moves())
    with pytest.raises(EngineError, match="does not play atomic"):
        stockfish.play(Position(variant="atomic"), depth=1)
    assert stockfish.analyse(Position("kiwipete"), depth=4)[0].moves
    with Engine("fairy-stockfish") as fairy:
        drop = fairy.play(Position("6rk/6pp/8/8/8/8/8/K7[N] w", variant="crazyhouse"), depth=5)
        assert drop.uci == "N@f7"
        check = fairy.analyse(
            Position("4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1", variant="3check"), depth=5
        )
        assert check[0].mate == 1
        assert fairy.analyse(Position(), depth=5)[0].centipawns is not None


@pytest.mark.parametrize(
    "limits", [{}, {"depth": 0}, {"nodes": 1.5}, {"seconds": float("nan")}, {"black_clock": 5}]
)
def test_a_search_needs_a_limit(stockfish, limits):
    with pytest.raises(BitplyError) as raised:
        stockfish.play(Position(), **limits)
    assert raised.value.code == "bad_argument"


@pytest.mark.parametrize(
    "options", [{"Hsh": 1}, {"Hash": 0}, {"Hash": "big"}, {"Ponder": 2}, {"MultiPV": 2}]
)
def test_an_option_that_would_be_ignored_is_refused(options):
    with pytest.raises(EngineError, match=next(iter(options))):
        Engine("stockfish", options=options)


@pytest.mark.parametrize(
    "options", [{"Book File": "a\nquit"}, {"Book File": "a\rquit"}, {"Book File\nquit": "a"}]
)
def test_an_option_cannot_become_a_command(log, options):
    with pytest.raises(EngineError) as raised:
        mock(log, "", options=options)
    assert raised.value.code == "bad_option"
    assert "setoption" not in log.read_text()


def test_what_is_sent_and_read(log):
    info = "info depth 2 score cp 7 pv e7e5 hashfull 1\ninfo depth 3 score cp 90 lowerbound pv d7d5"
    position = Position("startpos moves e4")
    reply = f"say({info!r}); say('info string score cp 1 pv a1a1\\n\\nbestmove e7e5')"
    with mock(log, reply, options={"book file": "my book.bin"}) as engine:
        (line,) = engine.analyse("startpos moves e4", seconds=0)
        assert (line.depth, line.centipawns, [move.uci for move in line.moves]) == (2, 7, ["e7e5"])
        for text in ["0000", "d4"]:
            position.make(text)
        engine.play(position, white_clock=1.5, black_clock=2, white_increment=0, moves_to_go=3)
    sent = log.read_text().splitlines()
    assert sent[sent.index("ucinewgame") - 1 :] == [
        "setoption name Book File value my book.bin",
        "ucinewgame",
        "isready",
        "isready",
        "position startpos moves e2e4",
        "go movetime 1",
        "isready",
        "position fen rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2 moves d2d4",
        "go wtime 1500 btime 2000 winc 0 movestogo 3",
        "quit",
    ]


@pytest.mark.parametrize(
    "at_go, limit, code, words",
    [
        ("sys.exit('out of cheese')", "depth", "engine_died", "1.*out of cheese"),
        ("time.sleep(600)", "depth", "engine_timeout", "isready"),
        ("while True: say('info nodes 1')", "seconds", "engine_timeout", "after its time"),
        ("say('bestmove e2e5')", "depth", "engine_illegal_move", "e2e5"),
        ("say('bestmove 0000')", "depth", "engine_illegal_move", "null"),
        ("say('error no network')", "depth", "engine_error", "no network"),
        ("say('bestmove e2e4')", "depth", "engine_no_score", "score"),
    ],
)
def test_a_faulty_engine_is_named_and_killed(log, at_go, limit, code, words):
    engine = mock(log, at_go, timeout=2 if code == "engine_timeout" else 10)
    with pytest.raises(EngineError, match=words) as raised:
        engine.analyse(Position(), **{limit: 1})
    assert raised.value.code == code
    with pytest.raises(EngineError, match="closed"):
        engine.play(Position(), depth=1)


@pytest.mark.parametrize("nodes", [1, 30, 1000, 2500, 7000])
@pytest.mark.parametrize("lines", [2, 7, 99])
def test_a_search_that_is_cut_short_has_all_its_lines(stockfish, nodes, lines):
    stockfish.new_game()
    best, *others = found = stockfish.analyse("startpos", nodes=nodes, lines=lines)
    assert len({line.moves[0] for line in found}) == len(found) == min(lines, 20)
    assert others == sorted(others, key=lambda line: -line.score())
    assert [line.rank for line in found] == list(range(1, len(found) + 1))
    stockfish.new_game()
    assert stockfish.analyse("startpos", nodes=nodes, lines=lines)[0].score() == best.score()


def test_the_engines_choice_leads_and_a_bad_line_is_cut(log):
    lines = "info score cp 9 pv d2d4\ninfo score cp 1 pv e2e4 e7e5 e4e5\ninfo score cp 5 pv c2c4"
    late = "info depth 9 score cp 500 pv a2a3\nbestmove a2a3"
    with mock(log, f"say({lines!r} + '\\nbestmove e2e4 ponder e7e5\\n' + {late!r})") as engine:
        for _ in range(2):
            move, ponder, line = engine.search("startpos", depth=1)
            assert (move.uci, ponder.uci, line.moves, line.score()) == (
                "e2e4",
                "e7e5",
                [move, ponder],
                1,
            )
        with pytest.raises(EngineError, match="ignored root_moves"):
            engine.play("startpos", depth=1, root_moves=["h4"])


def test_names_are_spelt_as_the_engine_does_and_new_rules_start_a_new_game(log, tmp_path):
    with mock(log, "say('bestmove e2e3'); print(os.getcwd(), file=log)", cwd=tmp_path) as engine:
        engine.configure({"style": "very risky"})
        engine.play(Position(variant="antichess"), depth=1)
        (won,) = engine.analyse(Position("8/8/8/8/8/8/8/7k w", variant="antichess"), depth=1)
        assert won.score() > 0 and won.evaluation.mate > 0
    sent = log.read_text()
    assert "name Style value Very Risky\n" in sent and "value Giveaway\nucinewgame\n" in sent
    assert f"{tmp_path.resolve()}\n" in sent


def test_a_line_has_the_engines_figures(stockfish):
    stockfish.configure({"UCI_ShowWDL": True})
    move, _, line = stockfish.search("startpos", depth=8, root_moves=["a3", "h2h3"])
    assert move.uci in ("a2a3", "h2h3") and sum(line.wdl) == 1000 and line.seconds >= 0
    assert min(line.nodes, line.nodes_per_second, line.selective_depth) > 0
    assert stockfish.analyse("6k1/5ppp/8/8/8/8/8/R3K3 w", depth=5)[0].score(mate=1000) == 999
    with pytest.raises(MoveError):
        stockfish.play("startpos", depth=1, root_moves=["e5"])


def test_leaving_an_analysis_stops_it(stockfish):
    with stockfish.analysis("startpos", lines=2) as lines:
        assert next(line for line in lines if line.depth == 5 and line.rank == 2).moves
        with pytest.raises(EngineError, match="still in an analysis"):
            stockfish.new_game()
    assert list(lines) == []
    with stockfish.analysis("kiwipete", depth=3) as lines:
        assert [line.depth for line in lines][-1] == 3


def test_threads_take_turns(stockfish):
    fens = ["6k1/5ppp/8/8/8/8/8/R3K3 w", "r3k3/8/8/8/8/8/5PPP/6K1 b"] * 8
    with ThreadPoolExecutor(4) as pool:
        moves = pool.map(lambda fen: stockfish.play(fen, depth=5).uci, fens)
    assert list(moves) == ["a1a8", "a8a1"] * 8


def test_ctrl_c_kills_the_engine(log):
    engine = mock(log, "pass")
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        engine.play(Position(), depth=1)


def test_an_engine_that_is_dropped_is_killed(log):
    mock(log, "pass")


def test_what_is_no_engine_is_refused():
    with pytest.raises(EngineError, match="no-such-engine.* cannot be started"):
        Engine("no-such-engine")
    with pytest.raises(EngineError, match="did not send uciok"):
        Engine("cat", timeout=0.2)


def test_the_example_annotates_a_game(project, tmp_path):
    games, annotated = tmp_path / "games.pgn", tmp_path / "annotated.pgn"
    games.write_text('[White "Ann"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 {Hm} 4. Qxf7# 1-0\n\n1. e5 *')
    script = project / "crates/python/examples/annotate.py"
    done = subprocess.run(
        [sys.executable, script, games, "--depth", "8"], capture_output=True, check=False
    )
    assert (done.returncode, b"game 2 is left out" in done.stderr) == (1, True)
    annotated.write_bytes(done.stdout)
    (record,) = read_pgn(annotated)
    blunder = record.root.mainline()[5]
    assert (blunder.nags, blunder.evaluation) == ((4,), Evaluation(mate=1))
    assert "Hm Blunder. 3... " in blunder.comment and blunder.parent.children[1].mainline()
    assert (record.result, len(record.main_line())) == ("1-0", 7)
