import pytest

# HPC Challenge RandomAccess: the table's sum modulo 2^64 after all updates, by log2 of its words.
TABLE_SUMS = {10: "0xac384cb84247d355", 16: "0xe8954eb03f1991ab", 20: "0x4fd96c5f17b397e9"}
EXACT = {
    "upcxx": ("gups-upcxx-defer", ["upcxx/atomics-futures-defer", "upcxx/atomics-promises-defer"]),
    "gasnet": ("gups-gasnet", ["gasnet/atomics"]),
    "shmem": ("gups-shmem", ["shmem/atomics"]),
    "mpi": ("gups-mpi", ["mpi/bucketed", "mpi/rma"]),
}


def is_exact(variant):
    return "atomics" in variant or variant.startswith("mpi/")


@pytest.mark.parametrize("ranks", [1, 2, 3, 4, 8])
def test_every_variant_gives_the_reference_table(suite, any_runtime, ranks):
    for result in suite.smoke("gups", any_runtime, ranks):
        if result.status == "unsupported":
            assert result.variant.endswith("-eager")
            assert "2021.9.0" in result.message
            continue
        assert (result.ranks, result.unit, result.better) == (ranks, "GUP/s", "higher")
        assert result.params == {"scaling": "strong", "log2_words": 16}
        if is_exact(result.variant):
            assert (result.check["table_sum"], result.check["wrong_words"]) == (TABLE_SUMS[16], 0)
        else:
            assert result.check["wrong_words"] <= 2**16 // 100


@pytest.mark.parametrize(("log2_words", "ranks"), [(10, 3), (20, 2)])
def test_other_table_sizes(suite, any_runtime, log2_words, ranks):
    name, variants = EXACT[any_runtime]
    arguments = ["--set", f"log2_words={log2_words}", "--samples", "1"]
    arguments += [word for variant in variants for word in ("--variant", variant)]
    _, output = suite.launch(any_runtime, ranks, suite.program(any_runtime, name), *arguments)
    sums = {r.variant: (r.check["log2_words"], r.check["table_sum"]) for r in output.results}
    assert sums == dict.fromkeys(variants, (log2_words, TABLE_SUMS[log2_words]))


@pytest.mark.parametrize("ranks", [1, 8])
def test_racing_at_the_nightly_size_loses_under_half_its_allowance(suite, ranks):
    arguments = ["--set", "log2_words=20", "--samples", "1", "--variant", "shmem/rma"]
    _, output = suite.launch("shmem", ranks, suite.program("shmem", "gups-shmem"), *arguments)
    assert output.results[0].check["wrong_words"] < 2**20 // 200


def test_with_shared_memory_off(suite, off_node):
    runtime, options = off_node
    results = suite.results("gups", runtime, 2, "--set", "log2_words=13", **options)
    on_node = suite.results("gups", "mpi", 1, "--set", "log2_words=13")[0]
    sums = {r.check["table_sum"] for r in results if r.status == "ok" and is_exact(r.variant)}
    assert sums == {on_node.check["table_sum"]}
    assert all(r.status == "unsupported" for r in results if r.variant == "upcxx/raw")


@pytest.mark.parametrize("ranks", [1, 3])
def test_counts_are_exact(suite, ranks):
    updates = 4 * 2**16
    counts = {r.variant: r.counts for r in suite.smoke("gups", "shmem", ranks)}
    assert counts == {
        "shmem/atomics": {"messages": updates, "bytes": 8 * updates},
        "shmem/rma": {"messages": 2 * updates, "bytes": 16 * updates},
    }


SAMPLED = ["--set", "log2_words=21", "--samples", "1", "--variant", "shmem/atomics"]


def test_many_ranks_check_a_sample_and_a_fingerprint_of_a_large_table(suite):
    arguments = [suite.program("shmem", "gups-shmem"), *SAMPLED, "--variant", "shmem/rma"]

    exact, racy = suite.launch("shmem", 9, *arguments)[1].results
    [alone] = suite.launch("shmem", 1, *arguments[:-2])[1].results

    assert (exact.status, racy.status) == ("ok", "ok")
    assert (exact.check["checked_words"], alone.check["checked_words"]) == (2**16, 2**21)
    assert (exact.check["table_sum"], exact.check["wrong_words"]) == (alone.check["table_sum"], 0)


def test_the_fingerprint_finds_one_wrong_word_outside_the_sample(suite, preload_library):
    preload = f"LD_PRELOAD={preload_library('corrupt', 'shmem')}"

    _, output = suite.launch(
        "shmem", 9, "env", preload, suite.program("shmem", "gups-shmem"), *SAMPLED
    )

    [result] = output.results
    assert (result.status, result.check["wrong_words"]) == ("wrong", 0)
    assert "fingerprint differs" in result.message


@pytest.mark.parametrize(("log2_words", "status"), [(7, "ok"), (6, "unsupported")])
def test_the_allowance_for_races_grows_with_the_ranks_up_to_half_the_table(
    suite, log2_words, status
):
    arguments = ["--set", f"log2_words={log2_words}", "--samples", "1", "--variant", "shmem/rma"]

    _, output = suite.launch("shmem", 3, suite.program("shmem", "gups-shmem"), *arguments)

    [result] = output.results
    assert result.status == status
    assert result.check.get("allowed_words", 48) == 48
