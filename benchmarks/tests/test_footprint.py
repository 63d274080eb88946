import subprocess

import pytest

from pgaswatch.batch.suite import catalogue

MIB = 2**20
UNITS = {
    ("start_time",): "s",
    ("finish_time",): "s",
    ("memory_per_rank", "start"): "B",
    ("memory_per_rank", "contact"): "B",
    ("memory_growth", 10_000): "B",
    ("preprocessed_size",): "B",
    ("compile_memory",): "B",
    ("code_size", "object"): "B",
    ("code_size", "program"): "B",
}


def by_series(results):
    return {(r.metric, *r.params.values()): r for r in results}


def figures(results):
    return {series: r.samples[0] for series, r in by_series(results).items() if r.samples}


@pytest.mark.parametrize("ranks", [1, 3])
def test_every_figure_is_reported_once(suite, any_runtime, ranks):
    results = by_series(suite.smoke("footprint", any_runtime, ranks))
    assert {series: result.unit for series, result in results.items()} == UNITS
    if any_runtime == "gasnet":
        assert results.pop(("finish_time",)).status == "unsupported"
    assert {len(result.samples) for result in results.values()} == {1}
    assert results["memory_per_rank", "contact"].check["checked_words"] == ranks**2
    assert not any(r.oversubscribed for r in results.values() if r.unit == "B")
    del results["memory_growth", 10_000]
    assert min(figures(results.values()).values()) > 0


def test_with_shared_memory_off(suite, off_node):
    runtime, options = off_node
    assert by_series(suite.results("footprint", runtime, 2, **options)).keys() == UNITS.keys()


def test_wasted_memory_and_a_leak_show_at_their_size(suite, preloaded):
    clean = figures(suite.smoke("footprint", "shmem", 2))
    wasteful = figures(preloaded("waste_memory", "footprint-shmem")[1].results)
    start, growth = ("memory_per_rank", "start"), ("memory_growth", 10_000)
    assert wasteful[start] - clean[start] == pytest.approx(8 * MIB, abs=MIB / 2)
    assert wasteful[growth] - clean[growth] == pytest.approx(2500 * 1024, rel=0.1)


def test_the_heap_that_was_asked_for_is_left_out(suite):
    small, large = (
        figures(suite.results("footprint", "shmem", 2, env={"SHMEM_SYMMETRIC_SIZE": size}))
        for size in ("16M", "256M")
    )
    series = ("memory_per_rank", "contact")
    assert large[series] == pytest.approx(small[series], abs=MIB)


def test_the_small_program_works_and_has_the_size_that_binutils_finds(suite, any_runtime):
    reported = figures(suite.smoke("footprint", any_runtime, 1))
    [name] = catalogue.programs("footprint", any_runtime)
    small = suite.program(any_runtime, name).parents[1] / f"runtimes/small-{any_runtime}/small"
    assert suite.launch(any_runtime, 2, small)[0].succeeded
    assert reported["preprocessed_size",] == small.with_suffix(".ii").stat().st_size
    listed = subprocess.check_output(["size", "-A", small.with_suffix(".o")], text=True)
    code = sum(int(line.split()[1]) for line in listed.splitlines() if line.startswith(".text"))
    assert reported["code_size", "object"] == code < reported["code_size", "program"]


def test_a_selected_figure_comes_alone(suite):
    results = suite.results("footprint", "mpi", 2, "--series", "finish_time")
    assert [result.metric for result in results] == ["finish_time"]
