"""These need an adapter. Mesa's software one will do."""

import json
import subprocess
import warnings

import pytest
from bitply import PerftError, _dask_tasks, _native, dask, divide, perft
from distributed import Client, LocalCluster

pytestmark = pytest.mark.filterwarnings("ignore:.*software adapter")


def test_counts_agree_with_the_cpu():
    assert divide(4, "kiwipete", backend="gpu") == divide(4, "kiwipete", backend="scalar")
    kings = "k7/8/8/8/8/8/8/K7 w"
    assert perft(30, kings, backend="gpu", adapter=0, hash_mib=8) == perft(30, kings) > 2**64


def test_a_software_adapter_is_a_warning():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        perft(1, backend="gpu")
    is_warned = any("software adapter" in str(warning.message) for warning in caught)
    assert is_warned == (_native.card_count() == 0)


def test_an_unknown_adapter_is_refused():
    with pytest.raises(PerftError, match="there are: 0 ") as raised:
        perft(1, backend="gpu", adapter="no such card")
    assert raised.value.code == "bad_adapter"


def test_the_workers_of_each_machine_take_different_seats():
    first, second, third, elsewhere = "tcp://a:1", "tcp://a:2", "tcp://a:3", "tcp://b:1"
    seats = _dask_tasks._seated({}, [first, second, elsewhere])
    assert seats == {first: 0, second: 1, elsewhere: 0}
    assert _dask_tasks._seated(seats, [second, third]) == {second: 1, third: 0}


def test_a_cluster_counts_on_its_adapters():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, **options)
    with cluster, Client(cluster, set_as_default=False) as client:
        assert dask.perft(6, scheduler=client, backend="gpu") == 119_060_324


def test_the_command_takes_the_back_end():
    words = ["bitply-dask", "5", "--backend", "gpu", "--json"]
    done = subprocess.run(words, check=True, capture_output=True, text=True, timeout=300)
    assert json.loads(done.stdout)["nodes"] == "4865609"
    assert ("software adapter" in done.stderr) == (_native.card_count() == 0)
