import os

import pytest


def measurements(results, variant):
    return {(r.metric, *r.params.values()) for r in results if r.variant == variant}


PUTS = {("put_latency", 8, "memory"), ("put_latency", 4096, "memory")}
FLOODS = {("flood_bandwidth", 8, 64, 1), ("flood_bandwidth", 4096, 8, 1)}
ONE_SIDED = (
    PUTS
    | FLOODS
    | {
        ("get_latency", 8, "memory"),
        ("get_latency", 4096, "memory"),
        ("fetch_add_latency", 8, "memory"),
        ("on_node_put_latency", 8, "runtime"),
        ("on_node_put_latency", 8, "pointer"),
        ("atomic_add_latency", 8),
        ("compare_swap_latency", 8),
        ("strided_put_latency", 512, 64),
        ("strided_get_latency", 512, 64),
        ("piecewise_put_latency", 512, 64),
    }
)
IRREGULAR = {("irregular_put_latency", 512, 64), ("irregular_get_latency", 512, 64)}
BY_VALUE = {(metric, 8, "value") for metric in ("put_latency", "get_latency", "fetch_add_latency")}
EXPECTED = {
    "upcxx": {"upcxx/defer": ONE_SIDED | BY_VALUE | IRREGULAR | {("rpc_latency", 8)}},
    "gasnet": {"gasnet/rma": ONE_SIDED | BY_VALUE | IRREGULAR | {("rpc_latency", 8)}},
    "shmem": {"shmem/rma": ONE_SIDED | BY_VALUE},
    "mpi": {"mpi/rma": ONE_SIDED | IRREGULAR, "mpi/two-sided": PUTS | FLOODS},
}


@pytest.mark.parametrize("ranks", [1, 2, 3, 4, 8])
def test_every_variant_verifies_the_same_measurements(suite, any_runtime, ranks):
    results = suite.smoke("rma", any_runtime, ranks)
    two_peers = {("flood_bandwidth", 4096, 8, 2)} if ranks > 2 else set()
    for variant, expected in EXPECTED[any_runtime].items():
        assert measurements(results, variant) == expected | two_peers
    for result in results:
        if result.status == "ok":
            assert result.check["checked_words"] >= result.params["bytes"] // 8
            assert min(result.samples) > 0
        else:
            assert result.metric == "fetch_add_latency" or result.variant == "upcxx/eager"


def test_a_flood_counts_one_round(suite, any_runtime):
    floods = [r for r in suite.smoke("rma", any_runtime, 3) if r.params.get("peers") == 2]
    assert floods
    for flood in floods:
        assert (flood.unit, flood.better) == ("B/s", "higher")
        assert flood.counts == {"messages": 16, "bytes": 16 * 4096}
        assert flood.check["checked_words"] == 16 * 512


def test_more_ranks_than_cores_is_marked(suite):
    allowed = os.sched_getaffinity(0)
    program = suite.program("mpi", "rma-mpi")
    on_one_core = ["taskset", "-c", str(min(allowed)), program, "--variant", "mpi/rma"]
    _, output = suite.launch("mpi", 2, *on_one_core, env={"OMPI_MCA_mpi_yield_when_idle": "1"})
    assert {r.oversubscribed for r in output.results} == {True}
    assert {r.oversubscribed for r in suite.smoke("rma", "mpi", 1)} == {False}


def test_with_shared_memory_off(suite, off_node):
    runtime, options = off_node
    results = suite.results("rma", runtime, 2, **options)
    pointers = {r.status for r in results if r.params.get("through") == "pointer"}
    assert pointers == {"unsupported"}


def test_the_nightly_size_reaches_four_mebibytes(suite):
    results = suite.results("rma", "mpi", 2, "--size", "nightly", "--samples", "1")
    assert ("put_latency", 4 * 2**20, "memory") in measurements(results, "mpi/two-sided")
    assert {len(result.samples) for result in results} == {1}


def test_pieces_of_several_words(suite, any_runtime):
    results = suite.results("rma", any_runtime, 1, "--size", "nightly", "--samples", "1")
    wide = {r.metric for r in results if r.params == {"bytes": 64 * 512, "pieces": 64}}
    kinds = () if any_runtime == "shmem" else ("strided", "irregular")
    in_one_call = {f"{kind}_{way}_latency" for kind in kinds for way in ("put", "get")}
    assert wide == in_one_call | ({"piecewise_put_latency"} if kinds else set())


def test_given_sizes_replace_the_sweep(suite):
    results = suite.results("rma", "mpi", 2, "--set", "bytes=70000,24", "--samples", "1")
    for metric in ("put_latency", "get_latency", "flood_bandwidth"):
        assert {r.params["bytes"] for r in results if r.metric == metric} == {24, 70000}


@pytest.mark.parametrize("sizes", ["12", "0", "8,", "8,x", str(2**27)])
def test_a_size_that_cannot_be_sent_is_refused(suite, sizes):
    program = suite.program("mpi", "rma-mpi")
    outcome, output = suite.launch("mpi", 1, program, "--set", f"bytes={sizes}")
    assert (outcome.exit_status, output.results) == (2, [])
    assert "bytes takes" in outcome.log.read_text()
