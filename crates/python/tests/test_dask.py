import json
import os
import signal
import subprocess
import time

import psutil
import pytest
from bitply import PerftError, dask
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
        dask.perft(3, scheduler=client, hash_mib=900)
    assert raised.value.code == "cache_too_large"


@pytest.mark.parametrize("address", ["bogus://127.0.0.1:1", "127.0.0.1:port", "127.0.0.1"])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(PerftError, match="cannot reach the scheduler") as raised:
        dask.perft(3, scheduler=address)
    assert isinstance(raised.value.__cause__, ValueError)
