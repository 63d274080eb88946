import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from pgaswatch.batch.suite.bench import choose
from pgaswatch.batch.suite.table import best_half_mean
from pgaswatch.documents.runs import Result
from pgaswatch.errors import PgaswatchError
from pgaswatch.system import programs
from testbed.sample_history import generate

COMMAND = [Path(sys.executable).with_name("pgaswatch"), "bench"]
GUPS = ["--family", "gups", "--runtime", "mpi"]

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def bench(cache, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))

    def bench(*arguments, **env):
        environment = {**os.environ, **env}
        return subprocess.run(
            [*COMMAND, *arguments], env=environment, capture_output=True, text=True
        )

    return bench


def test_json_is_one_result_a_line(bench):
    done = bench(*GUPS, "--ranks", "1,2", "--json")
    assert done.returncode == 0, done.stderr
    results = [Result.model_validate_json(line) for line in done.stdout.splitlines()]
    assert [(r.variant, r.ranks, r.status, r.control) for r in results] == [
        (variant, ranks, "ok", False) for ranks in (1, 2) for variant in ("mpi/bucketed", "mpi/rma")
    ]
    assert "running gups-mpi on 2 ranks" in done.stderr


def test_a_second_bench_waits_and_then_prints_its_table(bench, cache):
    command = [*COMMAND, "--family", "gups", "--variant", "mpi/rma"]
    (cache / "pgaswatch/bench").mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "pgaswatch/bench/lock"):
        second = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        assert "waiting for another" in second.stderr.readline()
    heading, row = second.communicate(timeout=300)[0].splitlines()
    assert "median" in heading
    assert "best half" in heading
    assert "mpi/rma" in row
    assert row.count("GUP/s") == 2


def test_a_failed_launch_exits_3(bench):
    done = bench(*GUPS, "--json", OMPI_MCA_pml="absent")
    assert done.returncode == 3
    assert {Result.model_validate_json(line).status for line in done.stdout.splitlines()} == {
        "failed"
    }
    assert "gups mpi/rma (failed)" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--family", "gusp"], "the nearest is 'gups'"),
        (["--variant", "shmem/atomic"], "the nearest is 'shmem/atomics'"),
        (["--ranks", "1,,2"], "positive counts"),
        (["--ranks", "0"], "positive counts"),
        (["--size", "huge"], "'huge'"),
    ],
)
def test_bad_usage_exits_2(bench, arguments, cause):
    done = bench(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_a_missing_compiler_is_one_line(bench):
    done = bench(CXX="no-such-compiler")
    assert done.returncode == 3
    [line] = done.stderr.splitlines()
    assert "no-such-compiler" in line


def test_no_runtime_at_all(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(programs, "BUNDLED_TOOLS", tmp_path)
    with pytest.raises(PgaswatchError, match="found no upcxx or gasnet_trace or oshcxx or mpicxx"):
        choose([], [], [])


@pytest.mark.parametrize(("better", "mean"), [("lower", 1.5), ("higher", 6.5)])
def test_the_best_half_follows_the_direction(better, mean):
    result = Result(
        benchmark="b", metric="m", unit="s", better=better, samples=[9.0, 1.0, 4.0, 2.0]
    )
    assert best_half_mean(result.samples, result.better) == mean


def test_an_operation_that_waits_for_another_rank_is_not_counted(bench):
    done = bench(
        "--family", "rma", "--runtime", "mpi", "--ranks", "2", "--count-instructions", "--json"
    )

    assert done.returncode == 0, done.stderr
    results = [Result.model_validate_json(line) for line in done.stdout.splitlines()]
    [store] = [result for result in results if result.params.get("through") == "pointer"]
    assert (store.unit, store.metric) == ("instructions", "on_node_put_instructions")
    assert 1 <= store.samples[0] <= 6
    sends = [result.message for result in results if result.variant == "mpi/two-sided"]
    assert set(sends) == {"it waits for another rank; count it on 1 rank"}


def test_a_family_without_single_operations_cannot_be_counted(bench):
    done = bench("--family", "halo", "--count-instructions")

    assert (done.returncode, "gups, overhead, rma, rpc" in done.stderr) == (2, True)


SLOW_LARGE_PUTS = """  for (volatile long i = 0; bytes > 3000 && i < 200000; i = i + 1) {}
  pshmem_putmem("""


@pytest.mark.alone
def test_bench_ends_with_the_size_at_which_a_real_put_falls_off_a_cliff(bench, tmp_path):
    source, prefix = generate(tmp_path / "runtime").folder, tmp_path / "prefix"
    put = source / "src/put.cpp"
    put.write_text(put.read_text().replace("  pshmem_putmem(", SLOW_LARGE_PUTS))
    environment = os.environ | {"PATH": programs.search_path()}
    subprocess.run(["make", "install", f"PREFIX={prefix}"], cwd=source, env=environment, check=True)

    done = bench("--family", "rma", "--runtime", "shmem", PATH=f"{prefix}/bin:{os.environ['PATH']}")

    assert done.returncode == 0, done.stderr
    cliffs = done.stdout.partition("\nCliffs")[2]
    assert "put_latency (bytes=3008, from=memory, 2 ranks) is " in cliffs
    assert "slower than with 3,000 B" in cliffs
