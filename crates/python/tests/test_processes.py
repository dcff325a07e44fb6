"""Forks and Ctrl-C."""

import io
import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from functools import partial

import pytest
from bitply import BitplyError, batch, read_pgn

pytestmark = pytest.mark.filterwarnings("ignore:.*fork")

GAMES = 5000
PGN = "".join(f'[Round "{number}"]\n\n1. e4 {{{"x" * 99}}} e5 *\n\n' for number in range(GAMES))


def in_children(work):
    """What `work` returns in each of two forked processes."""
    context = multiprocessing.get_context("fork")
    results = context.Queue()
    children = [context.Process(target=lambda: results.put(work())) for _ in range(2)]
    for child in children:
        child.start()
    returned = [results.get(timeout=60) for _ in children]
    for child in children:
        child.join()
    return returned


def rounds(source):
    return (int(record.tags["Round"]) for record in read_pgn(source))


def game_numbers(source):
    batches = batch.read_pgn(source, extras=["game"], threads=2, batch_size=100)
    return (number for rows in batches for number in rows["game"][::2].tolist())


@pytest.mark.parametrize("numbers_of", [rounds, game_numbers])
def test_a_forked_reader_reads_all_its_games_or_refuses(numbers_of, tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(PGN)
    for source in [path, io.StringIO(PGN)]:
        numbers = numbers_of(source)
        assert next(numbers) == 0
        read_rest = partial(list, numbers)
        assert [*in_children(read_rest), read_rest()] == [list(range(1, GAMES))] * 3

    with open(path, "rb") as file:
        numbers = numbers_of(file)

        def refusal():
            with pytest.raises(BitplyError, match="before a fork") as raised:
                next(numbers)
            return raised.value.code

        assert in_children(refusal) == ["forked_reader"] * 2
        assert list(numbers) == list(range(GAMES))


@pytest.mark.parametrize("is_used", [False, True])
@pytest.mark.parametrize("seed", [None, 1])
def test_forked_environments_differ_unless_they_have_a_seed(seed, is_used):
    env = batch.Env(16, chess960=True, seed=seed)

    def fens():
        return [position.fen() for position in env.positions()]

    def fens_after_reset():
        env.reset()
        return fens()

    if is_used:
        seen = fens()
        assert in_children(fens) == [seen, seen]
    first, second = in_children(fens_after_reset if is_used else fens)
    assert (first == second) == (seed is not None)


@pytest.mark.parametrize("source", ["'/dev/stdin'", "sys.stdin", "sys.stdin.buffer"])
@pytest.mark.parametrize("call", ["bitply.read_pgn({})", "batch.read_pgn({}, threads=4)"])
def test_ctrl_c_stops_a_reader_that_waits_on_a_pipe(call, source):
    program = f"import sys, bitply\nfrom bitply import batch\nlist({call.format(source)})"
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as process:
        # This is more than a pipe holds, so the reader has begun by the time that it is written.
        process.stdin.write(PGN.encode())
        process.stdin.flush()
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == -signal.SIGINT


@pytest.mark.parametrize("call", [batch.legal_move_counts, batch.legal_move_masks, batch.planes])
def test_ctrl_c_stops_a_long_list(call):
    positions = itertools.repeat("startpos", 3_000_000)
    killer = subprocess.Popen(["sh", "-c", f"sleep 0.1; kill -INT {os.getpid()}"])
    with killer, pytest.raises(KeyboardInterrupt):
        call(positions)
    assert next(positions, None) is not None
