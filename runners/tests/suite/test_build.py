import os
import re
import shutil
import subprocess

import pytest

from pgaswatch.batch.layouts import link_in_layout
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


@pytest.mark.parametrize("linker", ["bfd", "gold", "lld", "mold"])
def test_a_seed_decides_the_order_and_offsets_of_functions(build, install, tmp_path, linker):
    if not shutil.which(f"ld.{linker}"):
        pytest.skip(f"no ld.{linker} on PATH")
    [program] = build("overhead", prefix=install(linker, flags=[f"-fuse-ld={linker}"])).programs
    # The next build replaces what this one was linked from.
    build("gups")

    def addresses(seed):
        link_in_layout(program, tmp_path / "program", seed, {})
        listing = subprocess.check_output(["nm", "-nC", tmp_path / "program"], text=True)
        found = re.findall(r"(\w+) [tT] (pgaswatch::.*\))\n", listing)
        return {name: int(address, 16) for address, name in found}

    layouts = [addresses(seed) for seed in range(6)]

    def offsets(function, layouts=layouts):
        [name] = [name for name in layouts[0] if name.startswith(f"{function}(")][:1]
        return {layout[name] % 64 for layout in layouts}

    assert len({tuple(layout) for layout in layouts}) == 6
    assert addresses(0) == layouts[0]
    assert len(offsets("pgaswatch::overhead::run")) > 1
    if linker in ("bfd", "gold"):
        assert len(offsets("pgaswatch::overhead::run", layouts[:4])) == 4
    assert offsets("pgaswatch::overhead::measure") == {0}
    moved = program.model_copy(update={"path": tmp_path / "program"}).given("--layout", "6")
    results = launch(moved, ranks=2, size="smoke", env={}, timeout=60, log_dir=tmp_path)
    assert {(result.status, result.message) for result in results} == {("ok", None)}
