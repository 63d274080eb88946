"""What real runtimes and sites do that a sample does not."""

import os
import subprocess

import pytest

from pgaswatch.batch.profiles.changed_code import change_in, changed_code
from pgaswatch.batch.profiles.stacks import Frame
from pgaswatch.batch.suite.defaults import run_time_defaults
from pgaswatch.measuring.config.settings import SchedulerConfig
from pgaswatch.measuring.onboarding.detect_environment import kind_of
from pgaswatch.measuring.onboarding.detect_releases import find_releases
from pgaswatch.measuring.scheduling.schedulers.slurm import Slurm
from pgaswatch.system.git import git
from pgaswatch.system.programs import search_path
from pgaswatch.system.runtimes.registry import find_wrapper
from testbed.sample_history import commit_files
from testbed.service import PGASWATCH


def test_a_stale_build_folder_is_not_blamed_on_a_commit(napper):
    stale = "'test ! -e $PGASWATCH_BUILD/stale', 'touch $PGASWATCH_BUILD/stale', 'test -s seconds'"
    napper.edit("'test -s seconds'", stale)
    napper.edit("[suite]", "incremental = true\n[suite]")
    first, second, broken = napper.add(0.001, 0.002, "")

    status, errors = napper("run", first, second, broken)

    assert (status, set(napper.stored())) == (0, {first, second}), errors
    assert errors.count("trying a clean one") == 2
    assert "build step 3" in errors


def test_each_unusable_release_has_its_cause_printed(site):
    site.install("1", 0.001)
    site.list("1", "2", "3")

    status, errors = site("run")

    last_words = errors.partition("could not use release")[2]
    assert (status, "sw/2/bin" in last_words, "sw/3/bin" in last_words) == (3, True, True)


@pytest.mark.parametrize("header", ["shmem.h", "shmem.h.in", "shmem.h4", "shmem.h4.in"])
def test_a_generated_header_tells_the_kind(header):
    assert kind_of([f"mpp/{header}", "README"]) == "shmem"


@pytest.mark.parametrize("place", ["opt/nap", "opt/nap-1.2", "opt/nap/1.2", "opt/nap/v1.2"])
def test_one_prefix_names_the_project_after_the_package(tmp_path, place):
    (tmp_path / place).mkdir(parents=True)

    assert find_releases([tmp_path / place], [], "custom").package.strip("-") == "nap"


def test_a_changed_setting_is_named_and_no_digest_or_private_value_is_shown(napper):
    napper.edit("[agent]", '[environment]\nSITE = "private-one"\n[agent]')
    base, head = napper.add(0.001, 0.002)
    assert napper("run", base, FI_PROVIDER="tcp")[0] == 0
    napper.edit('"private-one"', '"private-two"\nUCX_TLS = "self"')
    napper.edit("'test -s seconds'", "'test -f seconds'")
    # Or the base would be launched again as an anchor, with the new settings.
    next(napper.folder.glob("work/*/baselines/ledger.json")).unlink()
    assert napper("run", head, FI_PROVIDER="shm")[0] == 0

    route = f"/projects/{napper.project}/compare?base={base}&head={head}"
    [unlike] = napper.service.get(route)["unlike_machines"]

    assert unlike["facts"] == {
        "FI_PROVIDER": ["tcp", "shm"],
        "UCX_TLS": ["unset", "self"],
        "the build steps": ["one version", "another"],
        "the other variables": ["one version", "another"],
    }
    assert "FI_PROVIDER was tcp at the base and shm at the head" in unlike["reason"]


def test_an_alert_shows_the_run_time_default_that_differs(site):
    for name, nap, copying in [("1", 0.002, "cma"), ("2", 0.02, "emulated")]:
        values = {
            "btl_copy": copying,
            "btl_limit": 4096,
            "btl_path": f"/sw/{name}",
            f"btl_{name}": 1,
        }
        lines = "".join(
            f"echo mca:btl:sm:param:{key}:value:{each}\n" for key, each in values.items()
        )
        (tool := site.install(name, nap) / "bin/ompi_info").write_text(f"#!/bin/sh\n{lines}")
        tool.chmod(0o755)
    site.list("1", "2")
    site.edit("launches = 3", "launches = 8")

    assert site("run")[0] == 0

    site.service.wait_until_analysed()
    [alert] = site.items("alerts")
    assert alert["runtime_changes"] == {"default of btl_copy": ["cma", "emulated"]}


def test_open_mpis_own_defaults_are_read():
    prefix = find_wrapper("shmem", search_path()).parent.parent

    defaults = run_time_defaults(prefix, {"OMPI_MCA_btl_self_eager_limit": "2048"})

    assert defaults["btl_self_eager_limit"] == "2048"
    assert len(defaults) > 100


def test_a_submodule_that_cannot_be_fetched_can_be_left_out(napper):
    [first] = napper.add(0.001)
    folder = napper.runtime.folder
    (folder / ".gitmodules").write_text('[submodule "t"]\npath = modules/t\nurl = ./absent\n')
    git(folder, "update-index", "--add", "--cacheinfo", f"160000,{first},modules/t")
    (folder / "modules/t").mkdir(parents=True)
    commit = commit_files(folder, "Add the tests", {"seconds": "0.002"})

    status, errors = napper("run")
    assert (status, "runtime.skip_submodules can leave one out" in errors) == (3, True), errors

    napper.edit("[suite]", 'skip_submodules = ["modules/t"]\n[suite]')
    assert (napper("run")[0], napper.stored()) == (0, {commit: 3})


def test_a_module_that_is_loaded_already_is_still_on_the_path(napper, modules, tmp_path):
    (tool := tmp_path / "sw/site-tool").parent.mkdir()
    tool.write_text("#!/bin/sh\n")
    tool.chmod(0o755)
    modules(napper, "1", f"prepend-path PATH {tool.parent}")
    napper.edit("'test -s seconds'", "'site-tool'")
    napper.edit("poll_seconds", 'modules = ["nap/1"]\npoll_seconds')
    napper.add(0.001)
    script = 'module load nap/1 && exec "$0" run --config "$1"'

    done = subprocess.run(
        ["bash", "--login", "-c", script, PGASWATCH, napper.config],
        env={**os.environ, **napper.variables},
        capture_output=True,
    )

    assert done.returncode == 0, done.stderr


def test_sbatchs_variables_do_not_overrule_the_config(napper, slurm):
    [commit] = napper.add(0.001)
    napper.use(slurm)
    queue = subprocess.check_output(
        ["sinfo", "--noheader", "--format=%R"], env={**os.environ, **slurm.environment}, text=True
    )
    napper.edit("poll_seconds", f'queue = "{queue.split()[0]}"\npoll_seconds')

    status, errors = napper("run", SBATCH_PARTITION="absent", SBATCH_ARRAY_INX="x")

    assert (status, napper.stored()) == (0, {commit: 3}), errors


def test_a_job_is_looked_for_on_the_cluster_that_a_variable_sent_it_to():
    slurm = Slurm(SchedulerConfig(kind="slurm"), {"SBATCH_CLUSTERS": "other"})

    assert "--clusters=other" in slurm.status_command(["1"])
    assert "--clusters=other" in slurm.cancel_command("1")


def test_a_function_of_a_generated_file_is_found_in_its_changed_template():
    changes = [*changed_code("src/data_c.c4", "", "@@ -7 +7 @@", is_new=True)]

    assert (
        change_in([Frame("put", True, "/build/src/data_c.c", 900)], changes).path == "src/data_c.c4"
    )
    assert change_in([Frame("put", True, "/build/src/data_f.c", 7)], changes) is None


def test_two_ranks_on_one_core_are_reported_and_doctor_doubts_unbound_ones(runner):
    launcher = '["{launcher}", "--oversubscribe", "--bind-to", "none", "-n", "{ranks}", "env"]'
    runner.edit("controls = false", f"controls = false\nlauncher = {launcher}")
    status, _ = runner("doctor")
    assert (status, "doubt  launch" in runner.output) == (0, True), runner.output

    runner.edit('"env"', f'"taskset", "--cpu-list", "{min(os.sched_getaffinity(0))}"')
    runner.edit("launch_timeout = 10", 'variants = ["shmem/atomics"]')
    _, progress = runner("run")

    assert "ranks share a physical core" in progress
