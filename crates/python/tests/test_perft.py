import _thread
import threading

import pytest
from bitply import BitplyError, Position, divide, estimate, perft, perft_each, unique_positions


def test_counts_are_exact_at_any_size():
    assert perft(5) == 4_865_609
    assert perft(4, fen="kiwipete", threads=1, hash_mib=0) == 4_085_603
    assert divide(3, Position())["e2e4"] == 600
    kings = "k7/8/8/8/8/8/8/K7 w"
    assert perft(30, kings, hash_mib=16) == sum(divide(30, kings, hash_mib=8).values()) > 2**64


def test_the_published_tables():
    assert perft_each(2, seed=7) == [{"depth": 1, "nodes": 20}, {"depth": 2, "nodes": 400}]
    assert perft_each(4, stats=True)[3]["checkmates"] == 8
    assert divide(1, "kiwipete", stats=True)["e1g1"]["castles"] == 1
    assert unique_positions(4, hash_mib=1) == [20, 400, 5362, 72_078]
    guess = estimate(6, samples=5000, seed=1)
    assert 0 < abs(guess.estimate - 119_060_324) < 4 * guess.standard_error
    assert guess != estimate(6, samples=5000, seed=2)


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"depth": 65}, "too_deep"),
        ({"depth": -1}, "bad_argument"),
        ({"depth": 1, "backend": "cuda"}, "bad_argument"),
        ({"depth": 1, "seed": -1}, "bad_argument"),
        ({"depth": 1, "adapter": 0}, "bad_adapter"),
        ({"depth": 1, "threads": 0}, "bad_threads"),
        ({"depth": 1, "hash_mib": 1 << 40}, "cache_too_large"),
    ],
)
def test_limits_are_refused(arguments, code):
    with pytest.raises(BitplyError) as raised:
        perft(**arguments)
    assert raised.value.code == code


def test_ctrl_c_stops_a_count():
    # The timer's thread can only run if the count has released the GIL.
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        perft(14, hash_mib=0)
