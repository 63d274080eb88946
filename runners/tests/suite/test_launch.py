import subprocess
import sys

import psutil
import pytest

from pgaswatch.batch.suite.launch import failure_result, launch
from pgaswatch.batch.suite.launchers import local_launcher, operators_launcher
from pgaswatch.batch.suite.loopback import confinement
from pgaswatch.errors import InputError


@pytest.fixture(scope="module")
def program(build):
    return build("faults").programs[0]


@pytest.fixture
def run(program, tmp_path):
    def run(*names, timeout=60, launcher=None):
        return launch(
            program,
            ranks=2,
            size="smoke",
            variants=[f"shmem/{name}" for name in names],
            launcher=launcher,
            env={},
            timeout=timeout,
            log_dir=tmp_path,
        )

    return run


def outline(results):
    return [(result.variant.removeprefix("shmem/"), result.status) for result in results]


def test_a_crash_keeps_earlier_results_and_later_variants_run(run):
    results = run("lacking", "crash", "fine")
    assert outline(results) == [
        ("lacking", "unsupported"),
        ("crash", "ok"),
        ("crash", "failed"),
        ("fine", "ok"),
    ]
    assert results[0].message == 'needs a "newer" runtime'
    assert "last words" in results[2].message


def test_a_hang_times_out_and_leaves_no_process(run, program):
    results = run("hang", "fine", timeout=6)
    assert outline(results) == [("hang", "ok"), ("hang", "timeout"), ("fine", "ok")]
    commands = [process.info["cmdline"] or [] for process in psutil.process_iter(["cmdline"])]
    assert not any(str(program.path) in command for command in commands)


def test_a_crash_at_exit_is_reported_once(run):
    results = run("crash-at-exit", "lacking")
    assert outline(results) == [("crash-at-exit", "ok"), ("lacking", "failed")]
    assert "had finished" in results[1].message


def test_a_sample_and_its_phases_are_the_slowest_ranks(run):
    [result] = run("fine")
    assert min(result.samples) >= 0.01
    totals = [sum(phases) for phases in zip(*result.phases.values(), strict=True)]
    assert totals == pytest.approx(result.samples)


def test_a_launcher_that_cannot_start_fails_every_variant_at_once(run, tmp_path):
    results = run("fine", "crash", launcher=["no-such-launcher", "{ranks}"])
    assert outline(results) == [("fine", "failed"), ("crash", "failed")]
    assert "cannot start no-such-launcher" in results[0].message
    assert len(list(tmp_path.glob("*.log"))) == 1


def test_a_launcher_that_starts_the_wrong_count_gives_no_timing(run, program):
    start = local_launcher("shmem", program.launcher, 1, "smoke", {})
    settings = [f"{name}={value}" for name, value in start.env.items()]
    [result] = run("fine", launcher=["env", "IGNORED={ranks}", *settings, *start.command])
    assert "asked for 2 ranks, but the program counted 1" in result.message


def test_bad_arguments_are_refused(run):
    with pytest.raises(InputError, match="nearest is 'shmem/fine'"):
        run("fin")
    with pytest.raises(InputError, match=r"needs \{ranks\}"):
        run("fine", launcher=["srun"])


def test_the_users_variables_win(program, monkeypatch):
    monkeypatch.setenv("SMA_SYMMETRIC_SIZE", "1G")
    monkeypatch.setenv("OMPI_MCA_pml", "ucx")
    start = local_launcher("shmem", program.launcher, 2, "smoke", {"UCX_NET_DEVICES": "ib0"})
    assert start.env["UCX_NET_DEVICES"] == "ib0"
    assert start.env.keys().isdisjoint({"SHMEM_SYMMETRIC_SIZE", "OMPI_MCA_pml"})
    assert start.command[0] == str(program.launcher)


def test_an_operators_launcher_keeps_its_own_transports():
    start = operators_launcher("upcxx", ["srun", "--ntasks={ranks}"], 64, "nightly", {})
    assert start.command == ["srun", "--ntasks=64"]
    assert start.env.keys() == {"PATH", "UPCXX_SHARED_HEAP_SIZE"}


def test_a_local_launch_can_reach_loopback_only():
    if not confinement():
        pytest.skip("this system allows no network namespace")
    script = "import psutil; print(*[n for n, s in psutil.net_if_stats().items() if s.isup])"
    assert subprocess.check_output([*confinement(), sys.executable, "-c", script]) == b"lo\n"


def test_any_log_fits_in_a_result():
    result = failure_result("rma", "mpi/rma", 1, "failed", "a\0\udc80" + "b" * 50_000)
    assert result.message.startswith("a?b")
