"""The minigmg and hpgmg families."""

import itertools
import os
import re
import subprocess
from pathlib import Path

import pytest

from pgaswatch.batch.suite import catalogue
from pgaswatch.system.programs import require_compiler, require_program

# Well above the rounding in a residual, and well below what a wrong ghost would do.
SAME = {"rel": 1e-6, "abs": 1e-11}


@pytest.fixture(params=["minigmg", "hpgmg"])
def family(request):
    return request.param


def solves(results, scaling=None):
    times = [r for r in results if r.metric == "solve_time"]
    chosen = [r for r in times if scaling in (None, r.params["scaling"])]
    assert chosen
    return chosen


def one_solve(*settings):
    return ["--samples", "1", *(word for setting in settings for word in ("--set", setting))]


def assert_same_answer(results, reference):
    for result in results:
        assert result.status == "ok", result.message
        assert result.check["residuals"] == pytest.approx(reference.check["residuals"], **SAME)
        assert result.check["error"] == pytest.approx(reference.check["error"], rel=1e-8)


@pytest.mark.parametrize("ranks", [1, 2, 4, 8])
def test_every_variant_solves_a_fixed_cube_alike_on_any_ranks(suite, family, runtime, ranks):
    [alone] = solves(suite.smoke(family, "mpi", 1), "strong")
    assert_same_answer(solves(suite.smoke(family, runtime, ranks), "strong"), alone)


@pytest.mark.parametrize("ranks", [1, 2, 3, 4, 8])
def test_the_variants_agree_under_weak_scaling(suite, family, runtime, ranks):
    [baseline] = solves(suite.smoke(family, "mpi", ranks), "weak")
    assert_same_answer(solves(suite.smoke(family, runtime, ranks), "weak"), baseline)


@pytest.mark.parametrize(
    ("name", "ranks", "setting"), [("minigmg", 2, "cells_per_rank=8"), ("hpgmg", 4, "cells=32")]
)
def test_with_shared_memory_off(suite, off_node, name, ranks, setting):
    runtime, options = off_node
    [baseline] = solves(suite.results(name, "mpi", ranks, *one_solve(setting)))
    results = solves(suite.results(name, runtime, ranks, *one_solve(setting), **options))
    assert_same_answer(results, baseline)
    assert all(result.counts["bytes"] >= baseline.counts["bytes"] for result in results)


def test_hpgmg_gathers_in_stages_and_in_fives(suite):
    [alone], [shared] = (
        solves(suite.results("hpgmg", "mpi", ranks, *one_solve("cells=80"))) for ranks in (1, 10)
    )
    assert_same_answer([shared], alone)


def test_the_error_falls_fourfold_when_the_grid_is_refined(suite, family):
    errors = [
        solves(suite.results(family, "mpi", 2, *one_solve(f"cells={side}")))[0].check["error"]
        for side in (24, 48, 96)
    ]
    assert [a / b for a, b in itertools.pairwise(errors)] == pytest.approx([4, 4], rel=0.07)


def test_each_v_cycle_gains_a_digit(suite):
    [result] = solves(suite.smoke("minigmg", "mpi", 8), "weak")
    residuals = result.check["residuals"]
    assert len(residuals) == 11
    assert all(after < before / 10 for before, after in itertools.pairwise(residuals[1:]))


def test_one_f_cycle_reaches_the_discretisation_error(suite):
    for result in solves(suite.smoke("hpgmg", "mpi", 8)):
        assert result.check["error"] == pytest.approx(result.check["discretisation_error"], 0.05)


def test_the_reports_add_up(suite, family, runtime):
    results = suite.smoke(family, runtime, 2)
    rates = [r for r in results if r.metric == "solve_rate"]
    for time, rate in zip(solves(results), rates, strict=True):
        i, j, k = time.check["grid"]
        assert rate.samples == pytest.approx([i * j * k / seconds for seconds in time.samples])
        assert list(time.phases) == ["compute", "put", "sync", "bottom"]
        for n, total in enumerate(time.samples):
            assert sum(phase[n] for phase in time.phases.values()) == pytest.approx(total, 0.05)
            exchanging = sum(level[n] for level in time.levels.values())
            assert 0 < time.levels["0"][n] <= exchanging <= total - time.phases["compute"][n]
        sizes = time.message_sizes
        assert time.counts == {
            "messages": sum(sizes.values()),
            "bytes": sum(int(size) * count for size, count in sizes.items()),
        }


@pytest.mark.parametrize("name", ["upcxx", "shmem"])
def test_nearly_all_fine_grained_messages_are_eight_bytes(suite, name):
    results = solves(suite.results("minigmg", name, 1, *one_solve("cells_per_rank=64")))
    sizes = {r.variant.partition("/")[2]: r.message_sizes for r in results}
    assert sizes["fine"]["8"] > 0.95 * sum(sizes["fine"].values())
    assert "8" not in sizes["bulk"]
    # Ten cycles of nine exchanges with six neighbours.
    assert [sizes["bulk"][str(8 * side**2)] for side in (8, 16, 32)] == [540] * 3


@pytest.fixture(scope="module")
def watched(preloaded):
    def launch(family, variant, *variables):
        arguments = ["--variant", variant, *one_solve("cells_per_rank=16")]
        env = dict(variable.split("=") for variable in variables)
        outcome, output = preloaded("watch_puts", f"{family}-shmem", *arguments, env=env)
        seen = re.findall(r"^puts (\d+) (\d+)$", outcome.log.read_text(), re.MULTILINE)
        return solves(output.results)[0], {size: int(count) for size, count in seen}

    return launch


def test_the_histogram_is_what_the_runtime_saw(watched):
    result, seen = watched("minigmg", "shmem/fine")
    # Rank 0 sends half of the messages, but solves twice: once audited and once timed.
    assert result.message_sizes == seen


def test_one_wrong_bit_in_the_audited_solve_is_wrong(watched, family):
    result, _ = watched(family, "shmem/bulk", "SPOIL_PUT=7")
    assert (result.status, result.samples) == ("wrong", [])
    assert "differ from those that were sent" in result.message


def test_a_wrong_word_in_a_timed_solve_is_wrong(watched, family):
    _, seen = watched(family, "shmem/bulk")
    puts = sum(seen.values())
    # For minigmg, a ghost that the first cycle's fourth sweep reads. Later cycles repair the harm.
    spoilt = puts // 2 + 27 if family == "minigmg" else puts - 3
    result, _ = watched(family, "shmem/bulk", f"SPOIL_PUT={spoilt}", "SPOIL_BIT=63")
    assert (result.status, result.samples) == ("wrong", [])
    assert "in a timed one" in result.message


@pytest.mark.parametrize(
    ("ranks", "setting", "advice"),
    [
        (1, "cells=100", "a power of two times 1, 3, 5 or 7, and at least 16; try 96 or 112"),
        (1, "cells_per_rank=4", "at least 8; try 8"),
        (3, "cells=64", "use 2 or 4 ranks, or set cells to 48 or 96"),
        (1, "side=64", "it has: cells cells_per_rank"),
    ],
)
def test_an_impossible_setting_says_what_would_work(suite, ranks, setting, advice):
    program = suite.program("mpi", "minigmg-mpi")
    outcome, output = suite.launch("mpi", ranks, program, "--set", setting)
    assert (outcome.exit_status, output.results) == (2, [])
    assert advice in outcome.log.read_text()


def test_ranks_that_cannot_share_the_default_cube_are_told_which_can(suite, family):
    [result] = solves(suite.smoke(family, "mpi", 3), "strong")
    assert result.status == "unsupported"
    assert "use 2 or 4 ranks" in result.message


def test_a_grid_that_cannot_fit_in_memory_is_refused(suite):
    [result] = suite.results("hpgmg", "mpi", 1, "--set", "cells=4096")
    assert result.status == "unsupported"
    assert "choose a smaller one" in result.message


def test_a_heap_that_is_too_small_is_told_a_size_that_works(suite):
    command = [suite.program("shmem", "hpgmg-shmem"), "--variant", "shmem/bulk"]
    command += one_solve("cells=128")
    outcome, _ = suite.launch("shmem", 1, *command, env={"SHMEM_SYMMETRIC_SIZE": "16M"})
    size = re.search(r"set SHMEM_SYMMETRIC_SIZE to (\d+M)", outcome.log.read_text())[1]
    _, output = suite.launch("shmem", 1, *command, env={"SHMEM_SYMMETRIC_SIZE": size})
    assert solves(output.results)[0].status == "ok"


@pytest.mark.parametrize("ranks", [1, 2, 8])
def test_threads_never_outnumber_the_cores(suite, ranks):
    if "OMP_NUM_THREADS" in os.environ:
        pytest.skip("OMP_NUM_THREADS is set")
    threads = solves(suite.smoke("hpgmg", "mpi", ranks))[0].check["threads"]
    assert 1 <= threads <= max(1, len(os.sched_getaffinity(0)) // ranks)


def test_omp_num_threads_wins_and_changes_no_answer(suite, family):
    too_many = len(os.sched_getaffinity(0)) + 1
    [single], [crowded] = (
        solves(suite.results(family, "mpi", 1, *one_solve("cells=40"), env={"OMP_NUM_THREADS": n}))
        for n in ("1", str(too_many))
    )
    assert (single.check["threads"], single.oversubscribed) == (1, False)
    assert (crowded.check["threads"], crowded.oversubscribed) == (too_many, True)
    assert_same_answer([crowded], single)


def test_without_openmp(suite, tmp_path):
    cmake = require_program("cmake")
    options = ["-DPGASWATCH_OPENMP=OFF", "-DPGASWATCH_WERROR=ON", "-DCMAKE_BUILD_TYPE=Debug"]
    options += ["-DPGASWATCH_RUNTIMES=mpi", f"-DPGASWATCH_mpi_WRAPPER={suite.wrapper('mpi')}"]
    subprocess.run([cmake, "-S", catalogue.suite_folder(), "-B", tmp_path, *options], check=True)
    subprocess.run([cmake, "--build", tmp_path, "-j2", "--target", "hpgmg-mpi"], check=True)

    _, output = suite.launch("mpi", 1, tmp_path / "bin/hpgmg-mpi", env={"OMP_NUM_THREADS": "2"})

    [result] = solves(output.results, "strong")
    assert result.check["threads"] == 1
    assert_same_answer([result], solves(suite.smoke("hpgmg", "mpi", 1), "strong")[0])


def test_the_bandwidth_program_reports_each_kernel_and_refuses_an_odd_side(suite):
    program = suite.program("mpi", "smoother-bandwidth")
    table = subprocess.run([program, "32"], capture_output=True, text=True, check=True).stdout
    kernels = [line.split()[0] for line in table.splitlines()[2:]]
    operators = ["gauss_seidel", "chebyshev", "residual_norm", "restrict_residual"]
    assert kernels == ["triad", *operators, "reads", "reads_and_rereads"]
    refusal = subprocess.run([program, "33"], capture_output=True, text=True, check=False)
    assert (refusal.returncode, "must be even" in refusal.stderr) == (2, True)


def test_the_kernels_match_plain_loops(suite, tmp_path):
    tree = suite.program("mpi", "smoother-bandwidth").parents[1]
    source, program = Path(__file__).with_name("compare_operators.cpp"), tmp_path / "compare"
    options = ["-std=c++17", "-fopenmp", "-I", catalogue.suite_folder(), "-o", program]
    libraries = [tree / "multigrid/libmultigrid.a", tree / "libharness.a"]
    subprocess.run([require_compiler(), *options, source, *libraries], check=True)

    # Pencils shorter than a cache line, and planes of two tiles, which no tested solve has.
    for size in (("6", "4", "2"), ("1030", "66", "4")):
        lines = subprocess.check_output([program, *size], text=True).splitlines()
        assert [float(line.split()[1]) for line in lines] == pytest.approx([0] * 6, abs=1e-10)
