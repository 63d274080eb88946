import pytest

SIZED = ("incast_bandwidth", "all_to_all_latency", "put_signal_latency")
SERIES = {("atomic_rate",), ("lock_rate",)} | {(m, size) for m in SIZED for size in (8, 4096)}
LACKING = {
    "upcxx": {"lock_rate"},
    "gasnet": {"lock_rate"},
    "shmem": {"put_signal_latency"},
    "mpi": {"put_signal_latency"},
}


def assert_verified(results, runtime, ranks):
    assert {(r.metric, *r.params.values()) for r in results} == SERIES
    assert {r.metric for r in results if r.status == "unsupported"} <= LACKING[runtime]
    blocks = {"incast_bandwidth": max(ranks - 1, 1), "all_to_all_latency": ranks**2}
    for result in results:
        if count := blocks.get(result.metric):
            assert result.counts == {"messages": count, "bytes": count * result.params["bytes"]}
            assert result.check["checked_words"] == count * result.params["bytes"] // 8


@pytest.mark.parametrize("ranks", [1, 2, 3])
def test_every_operation_verifies(suite, any_runtime, ranks):
    results = suite.results("contention", any_runtime, ranks, "--samples", "2")
    assert_verified(results, any_runtime, ranks)


def test_with_shared_memory_off(suite, off_node):
    runtime, options = off_node
    results = suite.results("contention", runtime, 2, "--samples", "1", **options)
    assert_verified(results, runtime, 2)


def test_a_signalled_put_beyond_a_long_message(suite, udp):
    selected = ["--size", "nightly", "--series", f"put_signal_latency,bytes={2**18}"]
    [result] = suite.results("contention", "gasnet", 2, *selected, **udp)
    assert result.check == {"checked_words": 2 * 2**15, "wrong_words": 0}
