"""A result says how much of its time other work had the cores. No test needs a quiet machine."""

import contextlib
import os
import subprocess
import sys

import pytest

CORE = str(max(os.sched_getaffinity(0)))
ON_ONE_CORE = ["taskset", "-c", CORE]
# A sample of these lasts many time slices, and more than a tick of steal time.
LONG_SAMPLES = ["--variant", "mpi/rma", "--set", "log2_words=18", "--samples", "3"]


@contextlib.contextmanager
def busy_process():
    with subprocess.Popen([*ON_ONE_CORE, sys.executable, "-c", "while True: pass"]) as process:
        try:
            yield
        finally:
            process.kill()


@pytest.fixture
def measure(suite):
    def launch(ranks, *prefix):
        command = [*prefix, suite.program("mpi", "gups-mpi"), *LONG_SAMPLES]
        _, output = suite.launch("mpi", ranks, *command, env={"OMPI_MCA_mpi_yield_when_idle": "0"})
        [result] = output.results
        assert result.status == "ok"
        return result

    return launch


def test_a_busy_process_on_a_ranks_core_disturbs_the_result(measure):
    with busy_process():
        result = measure(1, *ON_ONE_CORE)
    assert result.denied > 0.2
    assert result.disturbed


def test_ranks_that_share_a_core_are_oversubscribed_and_not_disturbed(measure):
    result = measure(2, *ON_ONE_CORE)
    assert result.denied > 0.2
    assert (result.oversubscribed, result.disturbed) == (True, False)


def test_a_ranks_own_thread_is_not_other_work(measure, preload_library):
    fake = ["FAKE_PROC=own-thread", f"LD_PRELOAD={preload_library('fake_proc')}"]
    assert measure(1, *ON_ONE_CORE, "env", *fake).denied < 0.01


@pytest.mark.parametrize(
    ("fake", "denied"),
    [
        ("no-file", None),
        ("zeros", None),
        ("one-interruption", 0),
        ("one-tick", 0),
        ("much-steal", 1),
    ],
)
def test_what_the_kernel_reports(measure, preload_library, fake, denied):
    result = measure(1, "env", f"FAKE_PROC={fake}", f"LD_PRELOAD={preload_library('fake_proc')}")
    assert (result.denied, result.disturbed) == (denied, denied == 1)
