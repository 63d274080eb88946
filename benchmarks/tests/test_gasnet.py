"""GASNet's variants, and the wrapper and launcher that stand in for those that it lacks."""

import subprocess

import pytest

from pgaswatch.batch.suite import catalogue

FAMILIES = [family for family in catalogue.families() if catalogue.variants(family, "gasnet")]
SCRIPTS = catalogue.suite_folder() / "cmake"


def series(results):
    return {(r.metric, *r.params.items()) for r in results if r.metric != "launch"}


@pytest.mark.parametrize("family", ["rma", "collectives", "gups", "ft"])
def test_every_upcxx_series_has_a_twin(suite, family):
    assert series(suite.smoke(family, "gasnet", 2)) == series(suite.smoke(family, "upcxx", 2))


def test_active_messages_are_twins_of_the_calls_that_serialize_nothing(suite):
    calls = suite.smoke("rpc", "upcxx", 2)
    plain = [r for r in calls if r.params["argument"] in ("trivial", "view")]
    assert series(suite.smoke("rpc", "gasnet", 2)) == series(plain)


@pytest.mark.parametrize("family", FAMILIES)
def test_with_shared_memory_off(suite, udp, family):
    small = ["--set", "log2_words=10"] if family == "gups" else []
    results = suite.results(family, "gasnet", 2, "--samples", "1", *small, **udp)
    assert "ok" in {result.status for result in results}


def test_payloads_beyond_a_long_message(suite, udp):
    selected = ["--series", "round_trip_latency,argument=view,target=peer"]
    results = suite.results("rpc", "gasnet", 2, "--size", "nightly", *selected, **udp)
    assert [(r.params["bytes"], r.status) for r in results] == [
        (size, "ok") for size in (64, 2**12, 2**18)
    ]


def test_a_small_segment_is_told_a_size_that_works(suite):
    command = [suite.program("gasnet", "rma-gasnet"), "--set", "bytes=4194304", "--samples", "1"]
    _, output = suite.launch("gasnet", 2, *command, env={"GASNET_MAX_SEGSIZE": "8M"})
    [failed] = output.results
    assert failed.message == "the shared heap is too small; set GASNET_MAX_SEGSIZE to 64M or more"
    outcome, _ = suite.launch("gasnet", 2, *command, env={"GASNET_MAX_SEGSIZE": "64M"})
    assert outcome.succeeded


def script(name, *arguments, **env):
    command = ["sh", SCRIPTS / name, *arguments]
    return subprocess.run(
        command, env={"PATH": "/usr/bin:/bin", **env}, capture_output=True, text=True
    )


@pytest.fixture
def prefix(tmp_path):
    """An installation whose files name themselves, and whose spawners print their arguments."""
    for folder in ("bin", "lib/pkgconfig"):
        (tmp_path / folder).mkdir(parents=True)
    for conduit, mode in [("ibv", "seq"), ("smp", "par"), ("udp", "seq"), ("udp", "par")]:
        (tmp_path / f"include/{conduit}-conduit").mkdir(parents=True, exist_ok=True)
        linker = "echo mpicc" if conduit == "ibv" else "cc"
        (tmp_path / f"lib/pkgconfig/gasnet-{conduit}-{mode}.pc").write_text(
            f"GASNET_CC=cc\nGASNET_LD={linker}\nGASNET_LIBS=-lgasnet-{conduit}-{mode}\n"
        )
    for spawner in ("amudprun", "gasnetrun_ibv"):
        (tmp_path / "bin" / spawner).write_text(f'#!/bin/sh\necho {spawner} "$@"')
        (tmp_path / "bin" / spawner).chmod(0o755)
    return tmp_path


@pytest.mark.parametrize(
    ("env", "linked"),
    [
        ({}, "a.o -lgasnet-smp-par"),
        ({"GASNET_CONDUIT": "udp"}, "a.o -lgasnet-udp-seq"),
        ({"GASNET_CONDUIT": "udp", "GASNET_THREADMODE": "par"}, "a.o -lgasnet-udp-par"),
        ({"GASNET_CONDUIT": "ibv"}, "mpicc a.o -lgasnet-ibv-seq -lstdc++"),
    ],
)
def test_the_wrapper_links_the_chosen_conduit(prefix, env, linked):
    assert script("gasnet-cxx.sh", prefix, "echo", "a.o", **env).stdout.strip() == linked


def test_a_missing_conduit_names_those_that_are_there(prefix):
    refused = script("gasnet-cxx.sh", prefix, "echo", "a.o", GASNET_CONDUIT="ofi")
    assert refused.returncode == 1
    assert "set GASNET_CONDUIT to one of: ibv smp udp" in refused.stderr


@pytest.mark.parametrize(
    ("conduit", "started"),
    [("SMP", "4 ranks"), ("UDP", "amudprun -np 4 env"), ("IBV", "gasnetrun_ibv -n 4 -N 2 env")],
)
def test_the_launcher_takes_the_spawner_of_the_programs_conduit(prefix, conduit, started):
    program = prefix / "a program"
    program.write_text(
        f"#!/bin/sh\n# $GASNetConduitName: {conduit} $ $PgaswatchGASNetPrefix: {prefix} $\n"
        "echo $GASNET_PSHM_NODES ranks"
    )
    program.chmod(0o755)
    assert script("gasnet-run.sh", "-n", "4", "-N", "2", "env", program).stdout.startswith(started)


def test_the_launcher_refuses_another_runtimes_program():
    refused = script("gasnet-run.sh", "-n", "2", "/bin/true")
    assert (refused.returncode, refused.stderr) == (
        2,
        "gasnet-run.sh: no GASNet program in: /bin/true\n",
    )
