import pytest

SIZED = ("broadcast_latency", "reduce_all_latency", "reduce_broadcast_latency")


def expected_series(team, sizes=(8, 4096)):
    return {("barrier_latency", team)} | {
        (metric, team, size) for metric in SIZED for size in sizes
    }


def series(results):
    return {(r.metric, *r.params.values()) for r in results}


def assert_verified(results, ranks, sizes=(8, 4096), shares_memory=True):
    assert series(results) == expected_series("world", sizes) | expected_series("local", sizes)
    for result in results:
        size = result.params.get("bytes", 0)
        calls = 2 if result.metric == "reduce_broadcast_latency" else 1
        if result.params["team"] == "local" and not shares_memory:
            assert result.message == "no two ranks share memory"
            continue
        if (result.variant, calls) == ("shmem/teams", 2):
            assert result.message == "OpenSHMEM has no reduction to one rank"
            continue
        assert result.counts == {"messages": calls * ranks, "bytes": calls * ranks * size}
        if size:
            assert result.check == {"checked_words": ranks * size // 8, "wrong_words": 0}
        else:
            assert result.check == {"checked_ranks": ranks, "early_ranks": 0}


@pytest.mark.parametrize("ranks", [1, 2, 3, 4])
def test_every_collective_verifies_on_both_teams(suite, any_runtime, ranks):
    assert_verified(suite.smoke("collectives", any_runtime, ranks), ranks)


def test_the_nightly_size_reaches_a_mebibyte(suite, any_runtime):
    results = suite.results("collectives", any_runtime, 2, "--size", "nightly", "--samples", "1")
    assert_verified(results, 2, sizes=(8, 512, 2**15, 2**20))


def test_with_shared_memory_off(suite, off_node):
    runtime, options = off_node
    results = suite.results("collectives", runtime, 3, "--samples", "2", **options)
    # MPI's local team is the node's ranks, whatever transport they use.
    assert_verified(results, 3, shares_memory=runtime == "mpi")


def test_local_teams_of_unequal_size(suite, udp):
    options = udp | {"env": {"GASNET_SUPERNODE_MAXSIZE": "2"}}
    assert_verified(suite.results("collectives", "upcxx", 3, "--samples", "2", **options), 3)


def test_a_barrier_that_does_not_wait_and_spoilt_data_are_wrong(preloaded):
    outcome, output = preloaded("corrupt_calls", "collectives-mpi", runtime="mpi")
    assert outcome.exit_status == 3
    assert series(r for r in output.results if r.status == "ok") == expected_series("world")
    assert series(r for r in output.results if r.status == "wrong") == expected_series("local")
