import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager

import psutil
import pytest
from bitply import PerftError, _dask_worker, dask
from dask import config
from distributed import Client, LocalCluster

START_8 = 84_998_978_956


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "memory_limit": "1GiB"}
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, **options)
    with cluster, Client(cluster, set_as_default=False) as client:
        yield client


def run(*words):
    done = subprocess.run(
        [*map(str, words), "--json"], check=False, capture_output=True, timeout=300
    )
    return done.returncode, json.loads(done.stdout)


def stop_midway(words, journal, how):
    """Starts a count without a cache, and stops it once it has recorded some more units."""

    def records():
        return journal.read_bytes().count(b"\n") if journal.exists() else 0

    wanted, deadline = records() + 4, time.monotonic() + 120
    with subprocess.Popen([*words, "--hash", "0", "--checkpoint", journal]) as process:
        while records() < wanted:
            assert process.poll() is None and time.monotonic() < deadline
            time.sleep(0.005)
        process.send_signal(how)
        return process.wait(60)


@pytest.mark.parametrize(("depth", "nodes"), [(0, 1), (1, 48), (5, 193_690_690)])
def test_the_default_cluster_is_local(depth, nodes):
    assert dask.perft(depth, "kiwipete") == nodes


def test_the_local_cluster_listens_on_loopback_only():
    hosts = set()

    def look(finished, units):
        sockets = psutil.Process().net_connections()
        hosts.update(socket.laddr.ip for socket in sockets if socket.status == "LISTEN")

    dask.perft(2, progress=look)
    assert hosts <= {"127.0.0.1"}


def test_chess960_rights_reach_the_workers(client):
    fen = "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9"
    assert dask.perft(5, fen, scheduler=client) == 8_146_062


def test_a_killed_worker_loses_nothing(client):
    victims, killed = list(client.run(os.getpid).values())[:1], []

    def kill_one(finished, units):
        if finished > 20 and victims:
            os.kill(victims.pop(), signal.SIGKILL)
            killed.append(finished / units)

    assert dask.perft(8, scheduler=client, hash_mib=0, progress=kill_one) == START_8
    assert killed[0] < 0.9


def test_a_killed_driver_and_the_command_resume_each_other(client, tmp_path):
    journal, driver = tmp_path / "journal", ["bitply-dask", "8"]
    remote = [*driver, "--scheduler", client.scheduler.address]
    assert stop_midway(remote, journal, signal.SIGKILL) == -signal.SIGKILL
    assert stop_midway(["bitply", "perft", "8"], journal, signal.SIGKILL) == -signal.SIGKILL
    assert stop_midway(driver, journal, signal.SIGINT) == 130
    assert stop_midway(driver, journal, signal.SIGTERM) == 143
    status, result = run(*remote, "--checkpoint", journal)
    assert (status, result["nodes"]) == (0, str(START_8)) and 10 < result["resumed_units"] < 400
    status, result = run("bitply", "perft", 8, "--checkpoint", journal)
    assert (status, result["nodes"], result["resumed_units"]) == (0, str(START_8), 400)

    status, result = run("bitply-dask", 7, "--checkpoint", journal)
    assert (status, result["error"]["code"]) == (2, "journal_mismatch")


def test_an_abandoned_count_frees_the_workers(client):
    calls = []

    def give_up(finished, units):
        calls.append(finished)
        if len(calls) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        dask.perft(30, "position3", scheduler=client, hash_mib=1, progress=give_up)
    assert client.submit(abs, -1).result(timeout=60) == 1


def test_a_cache_that_would_pause_a_worker_is_refused(client):
    with pytest.raises(PerftError, match="limit of 1024 MiB") as raised:
        dask.perft(3, scheduler=client, hash_mib=760)
    assert raised.value.code == "cache_too_large"


@pytest.mark.parametrize("address", ["bogus://127.0.0.1:1", "127.0.0.1:port", "127.0.0.1"])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(PerftError, match="cannot reach the scheduler") as raised:
        dask.perft(3, scheduler=address)
    assert isinstance(raised.value.__cause__, ValueError)


def test_the_scheduler_forgets_finished_tasks(client):
    held = []

    def look(finished, units):
        held.append(len(client.cluster.scheduler.tasks))

    assert dask.perft(8, scheduler=client, progress=look) == START_8
    assert len(held) > 8 and max(held) <= 12


@contextmanager
def fragile_cluster(monkeypatch, is_fatal):
    """One death gives a task up, and a worker dies of the tasks that `is_fatal` picks."""

    def count(job, fens, seats):
        if is_fatal(fens):
            os.kill(os.getpid(), signal.SIGKILL)
        from bitply._dask_worker import count as real_count

        return real_count(job, fens, seats)

    monkeypatch.setattr(_dask_worker, "count", count)
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        config.set({"distributed.scheduler.allowed-failures": 0}),
        LocalCluster(n_workers=1, threads_per_worker=1, **options) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_a_task_that_dask_gives_up_is_submitted_again(monkeypatch, tmp_path):
    def is_among_first_two(fens):
        deaths = len(list(tmp_path.iterdir()))
        return deaths < 2 and (tmp_path / str(deaths)).touch() is None

    with fragile_cluster(monkeypatch, is_among_first_two) as client:
        assert dask.perft(4, scheduler=client) == 197_281
    assert len(list(tmp_path.iterdir())) == 2


def test_a_unit_that_fails_by_itself_is_named(monkeypatch):
    def has_poison(fens):
        return any("/8/8/P7/8/1PPPPPPP/" in fen for fen in fens)

    with (
        fragile_cluster(monkeypatch, has_poison) as client,
        pytest.raises(PerftError, match=r"unit \d+, depth 3 from \S+/P7/8/1PPPPPPP/") as raised,
    ):
        dask.perft(4, scheduler=client)
    assert raised.value.code == "cluster_failed"


@pytest.mark.parametrize(
    "words",
    [
        ["x"],
        ["3", "--hash", "-1"],
        ["3", "--seed", "-1"],
        ["3", "--fen", "\udcff"],
        ["3", "--scheduler", "127.0.0.1:99999"],
    ],
)
def test_a_bad_argument_gets_one_line(words):
    environment = {**os.environ, "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "1s"}
    done = subprocess.run(
        ["bitply-dask", *words], check=False, capture_output=True, timeout=120, env=environment
    )
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1), done.stderr


def test_an_unreachable_scheduler_gets_one_line():
    environment = {**os.environ, "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "1s"}
    # The port is ours, and nothing listens on it.
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        words = ["bitply-dask", "3", "--scheduler", f"127.0.0.1:{reserved.getsockname()[1]}"]
        done = subprocess.run(words, check=False, capture_output=True, timeout=120, env=environment)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1), done.stderr
    assert b"cannot reach the scheduler" in done.stderr
