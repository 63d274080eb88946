"""A runtime that delivers the wrong bytes gets `wrong`, and no timing."""

import pytest

from pgaswatch.batch.suite import catalogue

THIRD_WORD = 3 * 0x9E3779B97F4A7C15
FIRST_MARK = 0xF007_0000_0000_F007
SENDS_NOTHING = {"start_time", "finish_time", "preprocessed_size", "compile_memory", "code_size"}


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


@pytest.mark.parametrize("family", ["footprint", "threads", "overlap", "contention"])
@pytest.mark.parametrize(("runtime", "library"), [("shmem", "corrupt"), ("mpi", "corrupt_calls")])
def test_every_series_that_moves_data_sees_it_spoilt(preloaded, family, runtime, library):
    for name in catalogue.programs(family, runtime):
        every_call = {"CORRUPT_EVERY_CALL": "1"}
        outcome, output = preloaded(library, name, env=every_call, runtime=runtime)
        assert outcome.exit_status == 3
        for result in (r for r in output.results if r.status != "unsupported"):
            is_untouched = result.metric in SENDS_NOTHING or result.params.get("after") == "start"
            assert result.status == ("ok" if is_untouched else "wrong"), result
        assert "wrong" in {result.status for result in output.results}


def wrong_metrics(results):
    assert all(not result.samples for result in results if result.status == "wrong")
    return {result.metric for result in results if result.status == "wrong"}


@pytest.mark.parametrize("runtime", ["upcxx", "gasnet"])
@pytest.mark.parametrize(
    ("family", "words", "wrong"),
    [
        ("footprint", [FIRST_MARK], {"memory_per_rank"}),
        ("threads", [THIRD_WORD], {"message_rate"}),
        ("overlap", [THIRD_WORD], {"transfer_time", "exposed_time"}),
        (
            "contention",
            [THIRD_WORD, THIRD_WORD + 2**32],
            {"incast_bandwidth", "all_to_all_latency", "put_signal_latency"},
        ),
    ],
)
def test_a_spoilt_datagram_is_wrong(spoilt_datagrams, runtime, family, words, wrong):
    assert wrong_metrics(spoilt_datagrams(family, runtime, words, "--samples", "1")) == wrong


def test_gasnets_transfers_see_a_spoilt_datagram(spoilt_datagrams):
    kinds = ("", "strided_", "irregular_")
    transfers = {f"{kind}{way}_latency" for kind in kinds for way in ("put", "get")}
    results = spoilt_datagrams("rma", "gasnet", [THIRD_WORD], "--samples", "1")
    assert wrong_metrics(results) == transfers | {"piecewise_put_latency", "flood_bandwidth"}


def test_gasnets_collectives_and_fft_see_a_spoilt_datagram(spoilt_datagrams):
    results = spoilt_datagrams("collectives", "gasnet", [], "--set", "bytes=32768")
    assert wrong_metrics(results) == {
        f"{name}_latency" for name in ("broadcast", "reduce_all", "reduce_broadcast")
    }
    assert wrong_metrics(spoilt_datagrams("ft", "gasnet", [])) == {"ft_time", "ft_rate"}


@pytest.mark.parametrize(
    ("variant", "on_the_wire"),
    [
        # An active message takes the operand as two arguments, the upper half first.
        ("gasnet/atomics", lambda value: value >> 32 | value << 32),
        # A word begins as its own index, which its first update clears.
        ("gasnet/rma", lambda value: value & -1024),
    ],
    ids=["atomics", "rma"],
)
def test_gasnets_gups_sees_spoilt_updates(spoilt_datagrams, variant, on_the_wire):
    stream = [1]
    for _ in range(4 * 1024):
        stream.append(stream[-1] << 1 & 2**64 - 1 ^ 7 * (stream[-1] >> 63))
    # Values with few bits could also be in the harness's own messages.
    words = [on_the_wire(value) for value in stream if value.bit_count() > 12 and value >> 40]
    chosen = ["--variant", variant, "--set", "log2_words=10", "--samples", "1"]
    assert wrong_metrics(spoilt_datagrams("gups", "gasnet", words, *chosen)) == {"update_rate"}
