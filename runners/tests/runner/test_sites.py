"""What real runtimes and sites do that a sample does not."""

import pytest

from pgaswatch.batch.suite.defaults import run_time_defaults
from pgaswatch.measuring.onboarding.detect_environment import kind_of
from pgaswatch.measuring.onboarding.detect_releases import find_releases
from pgaswatch.system.programs import search_path
from pgaswatch.system.runtimes.registry import find_wrapper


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
