"""When sampling stops, on a scripted clock."""

import subprocess

import pytest

from pgaswatch.batch.suite import catalogue
from pgaswatch.system.programs import require_compiler


@pytest.fixture(scope="module")
def sampler(suite, tmp_path_factory):
    harness = suite.program("mpi", "overhead-mpi").parents[1] / "libharness.a"
    folder, program = catalogue.suite_folder(), tmp_path_factory.mktemp("sampler") / "sampler"
    sources = [folder / "tests/scripted_samples.cpp", harness]
    subprocess.run(
        [require_compiler(), "-std=c++17", f"-I{folder}", *sources, "-o", program], check=True
    )
    return program


@pytest.mark.parametrize(
    ("size", "seconds", "samples"),
    [
        ("nightly", [0.1, 0.101, 0.099], 3),
        ("nightly", [0.11, 0.1, 0.1, 0.1, 0.1], 5),
        ("nightly", [0.1, 0.15], 10),
        ("nightly", [0.5, 0.8], 5),
        ("nightly", [0.0051], 10),
        ("paper", [0.1], 20),
    ],
    ids=["steady", "a slow start", "unsteady", "out of time", "short", "paper"],
)
def test_sampling_stops_once_the_figure_is_steady(sampler, size, seconds, samples):
    assert int(subprocess.check_output([sampler, size, *map(str, seconds)])) == samples
