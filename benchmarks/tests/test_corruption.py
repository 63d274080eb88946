"""A runtime that delivers the wrong bytes gets `wrong`, and no timing."""


def test_rma_blames_exactly_the_spoilt_operations(corrupted):
    results = corrupted("rma-shmem")
    assert {(r.metric, *r.params.values()) for r in results if r.status == "wrong"} == {
        ("put_latency", 8, "value"),
        ("put_latency", 8, "memory"),
        ("get_latency", 8, "value"),
        ("get_latency", 8, "memory"),
        ("fetch_add_latency", 8, "value"),
        ("flood_bandwidth", 8, 64, 1),
        ("on_node_put_latency", 8, "runtime"),
        ("atomic_add_latency", 8),
        ("compare_swap_latency", 8),
        ("strided_put_latency", 512, 64),
        ("strided_get_latency", 512, 64),
    }


def test_gups_sees_one_wrong_bit_and_a_racy_table_past_its_allowance(corrupted):
    atomics, racy = corrupted("gups-shmem")
    assert (atomics.status, atomics.check["wrong_words"]) == ("wrong", 1)
    assert racy.status == "wrong"
    assert "at most 655 may" in racy.message
