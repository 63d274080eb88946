import pytest

ROUND_TRIPS = [
    ("rpc", "trivial", 8),
    ("rpc", "custom", 64),
    ("rpc", "vector", 4096),
    ("rpc", "view", 4096),
    ("rpc_ff", "trivial", 8),
]


def series(results):
    return {(r.metric, *r.params.values()) for r in results}


def expected_series(target):
    floods = [("trivial", 8), ("view", 4096)] if target == "peer" else [("trivial", 8)]
    return {
        ("round_trip_latency", call, argument, target, size) for call, argument, size in ROUND_TRIPS
    } | {
        ("flood_rate", call, argument, target, size, 64)
        for call in ("rpc", "rpc_ff")
        for argument, size in floods
    }


def assert_verified(results):
    for result in results:
        size, window = result.params["bytes"], result.params.get("window", 1)
        assert result.status == "ok"
        assert result.check["checked_words"] > size // 8
        assert result.counts == {"messages": window, "bytes": window * size}


@pytest.mark.parametrize("ranks", [1, 2, 3])
def test_every_call_and_argument_verifies(suite, ranks):
    results = suite.smoke("rpc", "upcxx", ranks)
    to_peer = expected_series("peer") if ranks > 1 else set()
    assert series(results) == expected_series("self") | to_peer
    assert_verified(results)


def test_the_nightly_size_has_every_argument_at_64_bytes(suite):
    results = suite.results("rpc", "upcxx", 2, "--size", "nightly", "--samples", "1")
    assert_verified(results)
    arguments = {r.params["argument"] for r in results if r.params["bytes"] == 64}
    assert arguments == {"trivial", "custom", "vector", "view"}


def test_with_shared_memory_off(suite, udp):
    results = suite.results("rpc", "upcxx", 2, **udp)
    assert series(results) == expected_series("self") | expected_series("peer")
    assert_verified(results)


@pytest.mark.parametrize(("runtime", "spoilt"), [("upcxx", 5), ("gasnet", 3)])
def test_one_wrong_bit_inside_an_argument_is_wrong(spoilt_datagrams, runtime, spoilt):
    third_word = 3 * 0x9E3779B97F4A7C15
    results = spoilt_datagrams("rpc", runtime, [third_word])
    wrong = [r for r in results if r.status == "wrong"]
    assert series(wrong) == series(
        r for r in results if r.params["target"] == "peer" and r.params["bytes"] > 8
    )
    assert [(r.samples, r.check["wrong_words"]) for r in wrong] == [([], 1)] * spoilt
