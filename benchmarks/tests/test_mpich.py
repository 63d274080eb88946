"""Every MPI variant gives on MPICH what it gives on Open MPI, which the other tests check."""

import pytest

from pgaswatch.batch.suite import catalogue

FAMILIES = [family for family in catalogue.families() if catalogue.variants(family, "mpi")]
LAUNCHES = [(family, ranks) for family in FAMILIES for ranks in (1, 2, 4)]
# With more than two terms in a sum, rounding changes how many steps its bottom solver takes.
LAUNCHES.remove(("minigmg", 4))
# A sum of doubles depends on the order of the runtime's reduction.
ROUNDED = {"residuals", "error", "discretisation_error", "real", "imaginary"}
MAY_BE_UNSUPPORTED = {"put_signal_latency", "busy_target_latency"}


def identity(result):
    return result.variant, result.metric, result.params, result.status, result.counts


@pytest.mark.parametrize(("family", "ranks"), LAUNCHES)
def test_the_answers_are_those_of_open_mpi(suite, mpich, family, ranks):
    results = mpich.results(family, "mpi", ranks, "--samples", "1")
    references = suite.smoke(family, "mpi", ranks)
    assert [identity(r) for r in results] == [identity(r) for r in references]
    for result, reference in zip(results, references, strict=True):
        assert result.status == "ok" or result.metric in MAY_BE_UNSUPPORTED
        for key in reference.check.keys() - {"threads", "compile_seconds"}:
            expected = reference.check[key]
            close = pytest.approx(expected, rel=1e-6, abs=1e-11) if key in ROUNDED else expected
            assert result.check[key] == close


def test_the_programs_load_mpich(mpich):
    _, output = mpich.launch("mpi", 1, mpich.program("mpi", "overhead-mpi"), "--events")
    names = " ".join(map(str, output.libraries))
    assert "libmpi" in names
    assert "libopen-pal" not in names
