"""Installed releases as a history."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pgaswatch.documents.runs import label_hash
from pgaswatch.measuring.config.loading import load_config
from pgaswatch.measuring.onboarding.detect_releases import version_order
from pgaswatch.system.programs import BUNDLED_TOOLS
from testbed.service import PGASWATCH


def without_hashes(text, *names):
    return not any(label_hash(name)[:7] in text for name in names)


def test_the_slower_of_two_releases_is_named_in_an_alert(site):
    site.install("1.0", 0.02)
    site.install("1.1", 0.2)
    site.list("1.0", "1.1")
    site.edit("launches = 3", "launches = 8")

    status, errors = site("run")

    assert (status, site.output) == (0, "1.0  8 ok\n1.1  8 ok\n"), errors
    site.service.wait_until_analysed()
    [alert] = site.items("alerts")
    assert (alert["kind"], alert["bad_commit"]) == ("regression", label_hash("1.1"))
    assert alert["summary"].startswith("Release 1.1 ")
    assert without_hashes(errors + alert["summary"], "1.0", "1.1")


def test_run_measures_what_is_new_beside_its_neighbours(site):
    names = ["1", "2", "2.5", "3", "4"]
    for name in names:
        site.install(name, 0.001)
    site.list("1", "2", "3", "4")
    assert site("run")[0] == 0

    status, errors = site("run")
    assert (status, site.output, site.launches()) == (0, "", 12)
    assert "every release is measured" in errors

    site.list(*names)
    status, errors = site("run")
    assert status == 0
    assert "also launching 2, 3 again" in errors
    assert site.stored_releases(*names) == [3, 6, 3, 6, 3]
    assert list(site.stored()) == [label_hash(name) for name in names]

    assert site("run", "--no-upload", "1", "3..4")[0] == 0
    assert site.output == "1  3 ok\n4  3 ok\n"


def test_an_unknown_release_is_refused_with_the_known_ones(site):
    site.list("1.0", "1.1")

    status, errors = site("run", "1.2")

    assert status == 2
    assert "no release '1.2'; it has 1.0, 1.1" in errors


def test_compare_and_jobs_take_and_print_names(site, api):
    names = ["1", "2", "3", "4"]
    for name, nap in zip(names, [0.02, 0.02, 0.06, 0.06], strict=True):
        site.install(name, nap)
    site.list(*names)

    assert site("compare", "2", "3")[0] == 1
    assert "3 against 2: nap nap_time" in site.output

    job = site.post(api, "bisect", base="1", head="4")
    status, errors = site("agent", "--once")
    assert status == 0, errors
    assert site.job(job)["result"]["summary"] == "3 made nap nap_time (1 rank) slower."
    assert all(site.stored_releases(*names))
    assert without_hashes(errors, *names)


@pytest.mark.parametrize("command", [["run"], ["agent", "--once"]])
def test_a_release_that_cannot_start_is_not_blamed(site, command):
    for name in ("1", "3"):
        (site.install(name, 0.001) / "bin/nap").symlink_to("/bin/true")
    site.install("2", 0.001)
    site.list("1", "2", "3", "gone")
    site.edit("bash nap.sh", "nap; bash nap.sh")

    status, errors = site(*command)

    assert status == 3
    assert "could not use release gone, 2 as it is set up here" in errors
    assert [bool(count) for count in site.stored_releases("1", "2", "3")] == [True, False, True]
    site.service.wait_until_analysed()
    assert site.items("alerts") == site.items("failures") == []


def test_releases_come_from_modules(site, modules):
    for name in ("1.9", "1.10"):
        prefix = site.install(name, 0.001)
        modules(site, name, f"prepend-path PATH {prefix}/bin\nsetenv NAP_RELEASE {name}")
    modules(site, "empty", "setenv NAP_RELEASE none")
    site.list("1.9", "1.10", "empty", "missing", place='modules = ["nap/{name}"]')
    site.edit("bash nap.sh", "echo $NAP_RELEASE ${PGASWATCH_PREFIX##*/} >> seen; bash nap.sh")

    status, errors = site("run")

    assert status == 3
    assert "loading nap/empty puts no oshcxx" in errors
    assert "cannot load nap/missing" in errors
    assert set((site.folder / "seen").read_text().splitlines()) == {"1.9 1.9", "1.10 1.10"}

    site.config.unlink()
    init = [PGASWATCH, "init", "--module=nap/1.10", "--module=nap/1.9", "--output", site.config]
    subprocess.run([*init, "--kind=shmem"], env=os.environ | site.variables, check=True)
    config = load_config(site.config)
    listed = [(release.name, release.modules) for release in config.runtime.releases]
    assert (config.project, listed) == ("nap", [("1.9", ["nap/1.9"]), ("1.10", ["nap/1.10"])])


def test_init_names_and_orders_prefixes(site):
    prefixes = [site.install(f"nap/{name}/gcc", 0) for name in ("1.10", "1.10rc1", "1.9")]
    site.config.unlink()

    subprocess.run(
        [PGASWATCH, "init", *prefixes, "--output", site.config, "--project", "myshmem"], check=True
    )

    config = load_config(site.config)
    assert (config.project, config.runtime.kind) == ("myshmem", "shmem")
    listed = [(release.name, release.prefix) for release in config.runtime.releases]
    assert listed == [("1.9", prefixes[2]), ("1.10rc1", prefixes[1]), ("1.10", prefixes[0])]


@given(st.lists(st.lists(st.integers(0, 120), min_size=1, max_size=4)))
def test_versions_sort_by_their_numbers(versions):
    names = [".".join(map(str, version)) for version in versions]
    in_order = [".".join(map(str, version)) for version in sorted(versions)]
    assert sorted(names, key=version_order) == in_order


def test_a_real_mpich_is_used_through_links_and_describes_itself(site):
    """Its wrapper names a missing compiler and sets no rpath, and another MPI is on the path."""
    real = Path(sys.prefix) / "mpich"
    if not (real / "lib").exists():
        pytest.skip("no MPICH from conda-forge")
    view = site.folder / "sw/view"
    view.mkdir(parents=True)
    for name in ("bin", "lib", "include"):
        (view / name).symlink_to(real / name)
    (view / "circle").symlink_to(view)
    (site.folder / "hello.cpp").write_text(
        "#include <mpi.h>\nint main() { int is; MPI_Initialized(&is); }"
    )
    site.install("unused", 0)
    site.list("view")
    versions = (
        '["UCX", "GASNet-EX", { name = "nap", version = "echo nap v1.2.3 $PGASWATCH_PREFIX" }]'
    )
    site.edit('kind = "shmem"', f'kind = "mpi"\ndependencies = {versions}')
    site.edit("families = []", 'families = ["gups"]\nsize = "smoke"')
    site.edit("launches = 3", "launches = 1")
    own = "build = 'mpicxx hello.cpp -o hello', run = './hello; bash nap.sh'"
    site.edit('run = "bash nap.sh"', own)
    site.edit("bash nap.sh", "PGASWATCH_PREFIX=sw/unused bash nap.sh")
    other = site.folder / "other"
    other.mkdir()
    (other / "libmpi.so.12").symlink_to(BUNDLED_TOOLS.parent / "lib/libz.so")

    status, errors = site("run", "--no-upload", LD_LIBRARY_PATH=str(other))

    assert status == 0, errors
    [run] = (json.loads(file.read_text()) for file in site.spooled())
    assert {result.get("status", "ok") for result in run["results"]} == {"ok"}
    assert {result["benchmark"] for result in run["results"]} == {"gups", "nap"}
    assert run["runtime"]["device"].startswith("ch")
    assert run["runtime"]["version"] in subprocess.check_output(
        real / "bin/mpichversion", text=True
    )
    ucx = subprocess.check_output([real / "bin/ucx_info", "-v"], text=True)
    assert f"version: {run['dependencies'].pop('UCX')}\n" in ucx
    assert run["dependencies"] == {"nap": "1.2.3"}
