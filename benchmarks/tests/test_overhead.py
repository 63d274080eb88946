import pytest

OPERATIONS = {
    "upcxx": {
        "progress",
        "lpc",
        "ready_future",
        "then",
        "when_all",
        "promise",
        "is_local",
        "local",
        "allocate",
        "dist_object_lookup",
    },
    "gasnet": {"progress", "access_region", "segment_query"},
    "shmem": {"local", "allocate"},
    "mpi": {"progress", "promise", "local", "allocate"},
}
# Less than a processor's cycle, so only a loop that the compiler has removed takes less.
SHORTEST_LOOP_SECONDS = 1e-10


def assert_verified(results, runtime, ranks):
    assert {r.params["operation"] for r in results} == OPERATIONS[runtime]
    for result in results:
        assert (result.metric, result.status) == ("call_time", "ok")
        assert result.check == {"checked_words": ranks, "wrong_words": 0}
        assert min(result.samples) > SHORTEST_LOOP_SECONDS


@pytest.mark.parametrize("ranks", [1, 2, 3])
def test_every_operation_verifies_and_takes_time(suite, any_runtime, ranks):
    assert_verified(suite.smoke("overhead", any_runtime, ranks), any_runtime, ranks)


def test_with_shared_memory_off(suite, off_node):
    runtime, options = off_node
    assert_verified(suite.results("overhead", runtime, 2, **options), runtime, 2)


def test_a_pointer_to_the_wrong_ranks_memory_is_wrong(preloaded):
    _, output = preloaded("corrupt_calls", "overhead-mpi", runtime="mpi")
    [wrong] = [r for r in output.results if r.status != "ok"]
    assert (wrong.status, wrong.params, wrong.samples) == ("wrong", {"operation": "local"}, [])
    assert wrong.message == "1 of 2 ranks got a wrong answer from the operation"
