"""A heap that is too small is told a size that works, and the runner finds that size itself."""

import re

import pytest

from pgaswatch.batch.suite import catalogue
from pgaswatch.batch.suite.build import Program
from pgaswatch.batch.suite.heap import first_heap
from pgaswatch.batch.suite.launch import launch
from pgaswatch.system.runtimes.registry import find_launcher

ADVICE = re.compile(r"the shared heap is too small; set (\w+) to (\d+)M or more")
SHIFT = {"shmem": "shift-shmem", "upcxx": "shift-upcxx-eager"}


@pytest.fixture(params=["upcxx", "shmem"])
def runtime(request):
    return request.param


def small_heap(runtime):
    return {first_heap(runtime, "smoke", {}).variable: "16M"}


@pytest.mark.parametrize(
    ("runtime", "family", "setting"),
    [("shmem", "shift", "particles=2000000"), ("upcxx", "halo", "box=128")],
)
def test_the_advice_is_enough_for_every_variant(suite, runtime, family, setting):
    [name] = catalogue.programs(family, runtime)
    command = [suite.program(runtime, name), "--set", setting, "--samples", "1"]
    outcome, output = suite.launch(runtime, 2, *command, env=small_heap(runtime))
    assert not outcome.succeeded
    failed = [r for r in output.results if r.status == "failed"]
    needs = [int(ADVICE.fullmatch(result.message)[2]) for result in failed]
    variable, megabytes = ADVICE.search(outcome.log.read_text()).groups()
    assert int(megabytes) == max(needs)

    outcome, output = suite.launch(runtime, 2, *command, env={variable: f"{megabytes}M"})
    assert outcome.succeeded, outcome.describe("the launch")
    assert {r.variant for r in output.results} == set(catalogue.variants(family, runtime))


@pytest.fixture
def launch_nightly(suite, runtime, tmp_path):
    """Through the runner. On one rank, this size outgrows the runner's first heap."""
    program = Program(
        family="shift",
        runtime=runtime,
        variants=catalogue.variants("shift", runtime),
        path=suite.program(runtime, SHIFT[runtime]),
        launcher=find_launcher(runtime, suite.wrapper(runtime)),
    )

    def run(env):
        logs = tmp_path / "logs"
        results = launch(program, ranks=1, size="nightly", env=env, timeout=120, log_dir=logs)
        assert {result.variant for result in results} == set(program.variants)
        return results, len(list(logs.glob("*.log")))

    return run


def test_the_runner_grows_the_heap_in_one_step(launch_nightly):
    results, launches = launch_nightly({})
    assert [result.status for result in results] == ["ok"] * 4
    assert launches == 2


def test_the_runner_keeps_a_heap_that_the_user_chose(launch_nightly, runtime):
    results, launches = launch_nightly(small_heap(runtime))
    assert all(r.status == "failed" and ADVICE.fullmatch(r.message) for r in results)
    assert launches == 1


def test_a_heap_that_was_already_given_is_not_tried_again():
    heap = first_heap("upcxx", "nightly", {})
    assert heap.grown_to([]) is None
    assert heap.grown_to([heap.megabytes]) is None
    assert heap.grown_to([500, 700, 40]).env == {"UPCXX_SHARED_HEAP_SIZE": "700M"}
