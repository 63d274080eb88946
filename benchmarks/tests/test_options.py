import subprocess

import pytest

from pgaswatch.batch.suite import catalogue


@pytest.mark.parametrize("family", catalogue.families())
def test_programs_hold_the_variants_that_the_catalogue_names(suite, runtime, family):
    for name, variants in catalogue.programs(family, runtime).items():
        listed = subprocess.check_output([suite.program(runtime, name), "--list"], text=True)
        assert listed.split() == sorted(variants)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--size", "huge"], "smoke, nightly or paper, not 'huge'"),
        (["--size"], "--size needs a value"),
        (["--samples", "0"], "from 1 to 10000, not '0'"),
        (["--variant", "mpi/none"], "which has: mpi/bucketed mpi/rma"),
        (["--set", "log2_words"], "NAME=VALUE"),
        (["--set", "log2_words=1e3"], "from 4 to 40, not '1e3'"),
        (["--set", "words=10"], "no setting 'words'; it has: log2_words"),
        (["--fast"], "unknown option '--fast'"),
    ],
)
def test_bad_usage_names_the_cause(suite, arguments, cause):
    outcome, output = suite.launch("mpi", 1, suite.program("mpi", "gups-mpi"), *arguments)
    assert (outcome.exit_status, output.results) == (2, [])
    assert cause in outcome.log.read_text()


@pytest.mark.parametrize(
    ("runtime", "name", "variable"),
    [
        ("shmem", "gups-shmem", "SHMEM_SYMMETRIC_SIZE"),
        ("upcxx", "gups-upcxx-defer", "UPCXX_SHARED_HEAP_SIZE"),
    ],
)
def test_a_small_heap_says_what_would_do(suite, runtime, name, variable):
    program = suite.program(runtime, name)
    outcome, _ = suite.launch(runtime, 2, program, "--set", "log2_words=28", env={variable: "16M"})
    assert not outcome.succeeded
    assert f"set {variable} to 1056M or more" in outcome.log.read_text()
