TRANSFERS = {
    (metric, operation, 2**16)
    for metric in ("transfer_time", "exposed_time")
    for operation in ("put", "get")
}
BUSY = {("busy_target_latency", operation) for operation in ("put", "get", "fetch_add")}


def series(results, status):
    return {(r.metric, *r.params.values()) for r in results if r.status == status}


def assert_verified(results):
    assert series(results, "ok") == TRANSFERS | BUSY
    for result in results:
        assert result.check["checked_words"] >= result.params.get("bytes", 8) // 8
        assert min(result.samples) > 0
        assert not result.phases


def test_every_operation_verifies(suite, any_runtime):
    assert_verified(suite.results("overlap", any_runtime, 3, "--samples", "1"))


def test_one_rank_has_no_busy_target(suite, any_runtime):
    results = suite.smoke("overlap", any_runtime, 1)
    assert (series(results, "ok"), series(results, "unsupported")) == (TRANSFERS, BUSY)


def test_with_shared_memory_off(suite, off_node):
    runtime, options = off_node
    assert_verified(suite.results("overlap", runtime, 2, "--samples", "1", **options))


def test_the_exposed_time_can_be_selected_alone(suite):
    results = suite.results("overlap", "mpi", 2, "--series", "exposed_time,operation=get")
    assert series(results, "ok") == {("exposed_time", "get", 2**16)}
