import os
import re
import subprocess

from pgaswatch.batch.suite.build import SuiteBuild
from pgaswatch.batch.suite.launch import launch


def test_a_compile_error_fails_its_own_program_only(build, tmp_path):
    broken, gups = build("broken", "gups").programs
    assert gups.failure is None
    assert os.access(gups.path, os.X_OK)
    [result] = launch(broken, ranks=2, size="smoke", env={}, timeout=60, log_dir=tmp_path)
    assert (result.variant, result.status, result.ranks) == ("shmem/typo", "failed", 2)
    assert "this variant does not compile" in result.message


def test_a_build_survives_json(build, install):
    built = build("gups", prefix=install("cached"))
    assert SuiteBuild.model_validate_json(built.model_dump_json()) == built
    assert built.compiler.split()[1][0].isdigit()


def test_an_empty_prefix_never_falls_back_on_the_path(build, tmp_path):
    [program] = build("gups", prefix=tmp_path).programs
    assert program.failure == f"found no oshcxx or oshc++ or oshCC in {tmp_path}/bin"


def test_a_prefix_installed_over_rebuilds_the_variants_but_not_the_harness(
    build, install, workshop
):
    prefix = install("before")
    assert build("gups", prefix=prefix).programs[0].failure is None
    [harness] = workshop.glob("build/*/libharness.a")
    built_at = harness.stat().st_mtime_ns

    install("after", prefix=prefix, flags=["-Dshmem_quiet=@"])
    assert "atomics.cpp" in build("gups", prefix=prefix).programs[0].failure
    assert harness.stat().st_mtime_ns == built_at


def test_a_build_out_of_time_says_so(build):
    [program] = build("gups", timeout=0.001).programs
    assert "did not finish within" in program.failure


def test_layouts_move_a_variants_code_within_a_cache_line_and_not_the_familys(build):
    [program] = build("overhead", for_reruns=True).programs

    def offsets(name):
        paths = (program.in_layout(number).path for number in range(4))
        listings = (subprocess.check_output(["nm", "-C", path], text=True) for path in paths)
        return {
            int(re.search(rf"(\w+) [tT] {name}\(.*\)\n", text)[1], 16) % 64 for text in listings
        }

    assert len(offsets("pgaswatch::overhead::run")) > 1
    assert offsets("pgaswatch::overhead::measure") == {0}
