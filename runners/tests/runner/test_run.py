"""`pgaswatch run` on the sample runtime, with real ranks and a real server."""

import json
import shutil
import signal

import pytest

from pgaswatch.system.locations import checkout_folder
from pgaswatch.system.programs import find_program
from pgaswatch_server.hosting.embedded.ports import free_port
from testbed.sample_history import commit_files
from testbed.service import PGASWATCH

PUT = """#include <shmem.h>
#include <unistd.h>
#include <cstdio>
#include <cstdlib>
void shmem_long_p(long*, long, int) { std::fputs("put has lost its way\\n", stderr); %s; }
"""


def test_a_failed_build_a_crash_and_a_hang_become_results_and_the_rest_goes_on(runner):
    good = runner.runtime.commits[-1]
    broken = runner.commit("#error the compiler's last words")
    crashing = runner.commit(PUT % "std::abort()")
    hanging = runner.commit(PUT % "for (;;) sleep(1)")

    status, progress = runner("run", good, f"{good}..main")

    assert status == 0, progress
    assert "[build 4/4]" in progress
    failures = {
        (failure["commit"], failure["variant"]): failure for failure in runner.items("failures")
    }
    assert {key: failure["status"] for key, failure in failures.items()} == {
        (broken, "shmem/rma"): "failed",
        (broken, "shmem/atomics"): "failed",
        (crashing, "shmem/rma"): "failed",
        (hanging, "shmem/rma"): "timeout",
    }
    assert "the compiler's last words" in failures[broken, "shmem/rma"]["message"]
    assert "put has lost its way" in failures[crashing, "shmem/rma"]["message"]
    assert "put has lost its way" in failures[hanging, "shmem/rma"]["message"]
    for commit, variants in {good: 2, broken: 0, crashing: 1, hanging: 1}.items():
        assert len(runner.items(f"scaling?commit={commit}")) == variants
    assert len(runner.items("commits")) == len(runner.runtime.commits) + 3
    assert runner.ranks_alive() == []
    runner.service.wait_until_analysed()
    alerts = {
        (alert["kind"], alert["cause"], alert["bad_commit"]) for alert in runner.items("alerts")
    }
    assert alerts == {("failure", "runtime", broken)}


def test_a_run_records_its_own_build_and_controls_and_the_build_is_kept(runner):
    runner.edit("controls = false", "controls = true")

    assert [runner("run")[0] for _ in range(2)] == [0, 0]

    [series] = runner.items("series?variant=shmem/rma")
    [point] = runner.service.get(f"/series/{series['id']}/history")["items"]
    assert point["launches"] == 2
    run = runner.service.get(f"/runs/{point['run_ids'][0]}")
    [library] = run["context"]["runtime_libraries"]
    assert library.startswith(str(runner.folder / "work"))
    assert runner.runtime.commits[-1][:12] in library
    assert {
        (result["variant"].partition("/")[0], result["control"]) for result in run["results"]
    } == {
        ("shmem", False),
        ("mpi", True),
    }
    seen_by_builds = (runner.folder / "builds.log").read_text()
    assert seen_by_builds.count("PGASWATCH_COMMIT=") == 1
    assert runner.service.token not in seen_by_builds


def test_phases_levels_and_message_sizes_reach_the_server(runner):
    runner.edit('families = ["gups"]', 'families = ["minigmg"]')
    runner.edit("launch_timeout = 10", "launch_timeout = 60")

    status, progress = runner("run")

    assert status == 0, progress
    series = runner.items("series?variant=shmem/bulk&metric=solve_time")[0]
    [point] = runner.service.get(f"/series/{series['id']}/history")["items"]
    results = runner.service.get(f"/runs/{point['run_ids'][0]}")["results"]
    wanted = ("shmem/bulk", "solve_time", "weak")
    [result] = [r for r in results if (r["variant"], r["metric"], r["params"]["scaling"]) == wanted]
    assert set(result["phases"]) == {"compute", "put", "sync", "bottom"}
    samples = len(result["samples"])
    assert {level: len(samples) for level, samples in result["levels"].items()} == dict.fromkeys(
        "012", samples
    )
    assert result["message_sizes"]["512"] == 2 * 540


def test_a_build_that_leads_to_another_copy_of_the_runtime_gives_no_timing(runner):
    wrapper = f'#!/bin/sh\nexec "{find_program("oshcxx", "oshc++")}" "$@"\n'
    commit_files(runner.runtime.folder, "Forget the library", {"bin/oshcxx": wrapper})

    status, progress = runner("run")

    assert status == 3
    assert "no launch gave a timing" in progress
    assert {series["metric"] for series in runner.items("series")} == {"launch"}
    assert "prefix" in runner.items("failures")[0]["message"]


def test_runs_wait_out_a_server_that_is_down_and_one_bad_run_holds_up_no_other(runner):
    status, progress = runner("run", PGASWATCH_URL=f"http://127.0.0.1:{free_port()}")
    assert status == 3
    assert "the runs wait in" in progress
    [waiting] = runner.spooled()
    run_id = json.loads(waiting.read_text())["id"]
    waiting.with_name("0-damaged.json").write_text("{")

    status, progress = runner("upload")

    assert status == 3
    assert "rejected 1 of the runs" in progress
    assert runner.service.get(f"/runs/{run_id}")["project"] == runner.project
    assert runner.spooled() == []
    assert (waiting.parent / "rejected/0-damaged.json").exists()


def test_sigterm_ends_the_ranks_and_keeps_what_was_measured(runner):
    runner.edit("launches = 1", "launches = 500")
    with runner.start("run") as process:
        next(line for line in process.stderr if line.startswith("[run 1/"))
        while not runner.ranks_alive():
            assert process.poll() is None
        process.send_signal(signal.SIGTERM)
        _, errors = process.communicate()

    assert (process.returncode, errors.splitlines()[-1]) == (3, "pgaswatch: interrupted")
    assert runner.ranks_alive() == []
    assert runner.spooled()


@pytest.mark.parametrize(
    ("revision", "variables", "status", "cause"),
    [
        ("v9.9", {}, 2, "unknown revision 'v9.9'"),
        ("main", {"CXX": "g++-99"}, 3, "compiler 'g++-99'"),
        ("main", {"CXX": "", "PATH": "/nowhere"}, 3, "no C++ compiler found"),
        ("main", {"PGASWATCH_URL": ""}, 2, "PGASWATCH_URL is not set"),
        ("main", {"PGASWATCH_URL": "127.0.0.1:8742"}, 2, "PGASWATCH_URL must start with http"),
        ("main", {"PGASWATCH_TOKEN": "stale"}, 2, "refused PGASWATCH_TOKEN"),
    ],
)
def test_a_fault_in_the_set_up_gets_one_line_before_any_build(
    runner, revision, variables, status, cause
):
    if "PATH" in variables and (PGASWATCH.parents[1] / "tools/bin/c++").exists():
        pytest.skip("the compiler that `make install` added is found whatever PATH says")

    actual_status, errors = runner("run", revision, **variables)

    [line] = errors.splitlines()
    assert (actual_status, cause in line) == (status, True), line
    assert not (runner.folder / "builds.log").exists()


def test_a_users_folder_and_another_tools_output_are_measured(runner):
    own = runner.folder / "bench/updates"
    shutil.copytree(checkout_folder("benchmarks") / "families/gups", own)
    log = checkout_folder("runners") / "tests/importing/files/hpgmg.txt"
    command = f'{{ name = "old", run = "cat {log} {log}" }}'
    suite = f'families = []\nfolders = ["bench/updates"]\ncommands = [{command}]'
    runner.edit('families = ["gups"]', suite)

    status, progress = runner("run")

    assert status == 0, progress
    found = {(result["benchmark"], result["variant"]): result for result in runner.items("results")}
    assert found["updates", "shmem/rma"]["status"] == "ok"
    assert found["hpgmg-fv", "default"]["samples"] == [1.678e7, 1.678e7]


def test_the_shells_flags_make_another_build_and_a_new_token_no_other_machine(napper):
    napper.edit("'test -s seconds'", "'echo \"$CFLAGS\" >> ../../../flags'")
    napper.edit("[agent]", '[environment]\nDEPLOY_TOKEN = "the-first"\n[agent]')
    napper.add("0.01")

    def settings(flags):
        assert napper("run", "--no-upload", CFLAGS=flags)[0] == 0
        return json.loads(napper.spooled()[-1].read_text())["environment"]["settings"]

    quick, slow = settings("-O3"), settings("-O0")
    assert (napper.folder / "flags").read_text() == "-O3\n-O0\n"
    napper.edit("the-first", "the-second")
    assert settings("-O3") == quick != slow


def test_two_configs_whose_names_run_together_share_no_folder(napper):
    napper.add("0.01")
    napper.edit('machine = "test; $(machine)"', 'machine = "a-b"\nconfig = "c"')
    assert napper("run", "--no-upload")[0] == 0
    napper.edit('machine = "a-b"\nconfig = "c"', 'machine = "a"\nconfig = "b-c"')
    assert napper("run", "--no-upload")[0] == 0

    assert len({file.parent for file in napper.spooled()}) == 2
