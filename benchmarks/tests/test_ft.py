import functools
import math
import re

import numpy as np
import pytest

SIDES = {"S": (64, 64, 64), "W": (128, 128, 32)}
STEPS = 6
GRIDS = [(1, 1), (1, 2), (2, 1), (2, 2), (2, 4)]


@functools.cache
def checksums(name):
    """From the benchmark's definition, with NumPy's transform."""
    nx, ny, nz = SIDES[name]
    powers = np.cumprod(np.full(2 * nx * ny * nz, 5**13, dtype=np.uint64))
    values = powers * np.uint64(314159265) % np.uint64(2**46) / 2**46
    spectrum = np.fft.fftn(values.view(complex).reshape(nz, ny, nx))
    waves = np.meshgrid(*(np.fft.fftfreq(n, 1 / n) for n in (nz, ny, nx)), indexing="ij")
    decay = np.exp(-4e-6 * np.pi**2 * sum(wave**2 for wave in waves))
    j = np.arange(1, 1025)
    fields = (np.fft.ifftn(spectrum * decay**step) for step in range(1, STEPS + 1))
    return [field[5 * j % nz, 3 * j % ny, j % nx].sum() for field in fields]


def assert_right(results, name):
    nx, ny, nz = SIDES[name]
    for result in results:
        check = result.check
        found = list(map(complex, check["real"], check["imaginary"]))
        assert found == pytest.approx(checksums(name), rel=1e-12)

        ty, tz = check["ty"], check["tz"]
        # Going out, both exchanges have a slab for each z; coming back, the first for each y.
        slabs_in_y, slabs_in_z = (STEPS + 1) * nz // tz, (nz + STEPS * ny) // tz
        if "packed" in result.variant:
            slabs_in_y = slabs_in_z = STEPS + 1
        moved = (STEPS + 1) * 16 * nx * ny * nz
        assert result.counts == {
            "messages": ty * tz * (slabs_in_y * (ty - 1) + slabs_in_z * (tz - 1)),
            "bytes": moved // ty * (ty - 1) + moved // tz * (tz - 1),
        }


@pytest.mark.parametrize(("ty", "tz"), GRIDS)
def test_every_variant_gives_the_checksums_on_every_grid(suite, any_runtime, ty, tz):
    settings = ["--set", "class=W", "--set", f"ty={ty}", "--samples", "1"]
    results = suite.results("ft", any_runtime, ty * tz, *settings)
    assert {(r.check["ty"], r.check["tz"]) for r in results} == {(ty, tz)}
    assert_right(results, "W")


def test_with_shared_memory_off(suite, off_node):
    runtime, options = off_node
    results = suite.results("ft", runtime, 4, "--samples", "1", **options)
    assert {(r.params["layout"], r.check["ty"]) for r in results} == {("1d", 1), ("2d", 2)}
    assert_right(results, "S")


def test_phases_sum_to_the_time_and_the_rate_is_by_the_nas_formula(suite, any_runtime):
    results = suite.smoke("ft", any_runtime, 2)
    assert_right(results, "S")
    log = math.log(64**3)
    megaflops = 1e-6 * 64**3 * (14.8157 + 7.19641 * log + (5.23518 + 7.21113 * log) * STEPS)
    for time, rate in zip(results[::2], results[1::2], strict=True):
        assert time.phases.keys() == {"other", "fft", "copy", "communicate", "barrier"}
        totals = [sum(sample) for sample in zip(*time.phases.values(), strict=True)]
        assert totals == pytest.approx(time.samples, rel=0.05)
        assert rate.samples == pytest.approx([megaflops / seconds for seconds in time.samples])


def test_puts_go_between_the_slabs_transforms_and_are_waited_for_once(suite, preloaded):
    outcome, _ = preloaded("trace_overlap", "ft-shmem", "--samples", "1")
    assert outcome.succeeded, outcome.describe("the launch")
    trace = re.search(r"calls (\w+)", outcome.log.read_text())[1]
    # A warm-up and a sample, each of 7 exchanges of 32 slabs.
    assert re.fullmatch(r"(?:(?:FP){32}Q){14}F", trace)


def test_one_wrong_bit_is_wrong(preloaded):
    fault = {"SPOIL_PUT": "40", "SPOIL_BIT": "50"}
    outcome, output = preloaded("watch_puts", "ft-shmem", env=fault)
    assert outcome.exit_status == 3
    assert [(r.status, r.samples) for r in output.results] == [("wrong", [])] * 2
    assert "checksum 1 differs" in output.results[0].message


@pytest.mark.parametrize(
    ("ranks", "setting", "advice"),
    [(3, "class=S", "1, 2, 4, 8 or another power of two"), (2, "class=E", "S, W, A, B, C or D")],
)
def test_an_impossible_problem_says_what_would_work(suite, ranks, setting, advice):
    outcome, output = suite.launch("mpi", ranks, suite.program("mpi", "ft-mpi"), "--set", setting)
    assert all(result.status == "unsupported" for result in output.results)
    assert advice in outcome.log.read_text() + "".join(r.message for r in output.results)
