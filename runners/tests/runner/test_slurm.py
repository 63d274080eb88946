"""Through a real Slurm: whatever goes wrong, each launch that ended is stored, and only once."""

import re
import shutil
import signal
import subprocess
from pathlib import Path

import psutil
import pytest

from pgaswatch.measuring.config.loading import load_config
from pgaswatch_server.hosting.embedded.ports import free_port
from testbed.sample_history import commit_files
from testbed.service import PGASWATCH

FAULTS = Path(__file__).parents[1] / "suite" / "families" / "faults"


@pytest.fixture
def cluster(napper, slurm):
    napper.use(slurm)
    return napper


def test_slurm_listens_on_loopback_alone(slurm):
    sockets = [
        connection
        for daemon in slurm.daemons
        for connection in psutil.Process(daemon.pid).net_connections()
    ]

    assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} == {"127.0.0.1"}


def test_all_commits_share_one_allocation_which_has_the_settings_and_no_token(cluster, slurm):
    commits = cluster.add(0.01, 0.01, 0.01)
    settings = 'queue = "short"\nconstraint = "fast|new"\noptions = { comment = "a $(b); c" }'
    cluster.edit("[scheduler]", f"[scheduler]\n{settings}")
    cluster.edit("bash nap.sh", "env > seen; bash nap.sh")
    earlier = slurm.jobs("all")

    status, progress = cluster("run", *commits)

    assert status == 0, progress
    assert cluster.stored() == dict.fromkeys(commits, 3)
    [job] = set(slurm.jobs("all")) - set(earlier)
    described = slurm("scontrol", "show", "job", job)
    assert all(
        setting in described
        for setting in ["Partition=short", "Features=fast|new", "Comment=a $(b); c"]
    )
    seen = (cluster.folder / "seen").read_text()
    assert f"SLURM_JOB_ID={job}\n" in seen
    assert cluster.service.token not in seen


def test_a_refused_batch_gives_slurms_reason(cluster):
    cluster.add(0.01)
    cluster.edit("[scheduler]", '[scheduler]\nqueue = "misspelt"')

    status, progress = cluster("run")

    assert status == 3
    assert "invalid partition" in progress.splitlines()[-1].lower()


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM])
def test_a_restarted_agent_takes_up_the_batch_that_is_running(cluster, slurm, stop):
    [commit] = cluster.add(0.01)
    agent = cluster.start("agent", STALL_AT="2")
    cluster.wait_for(lambda: cluster.launches() == 2)
    [job] = slurm.jobs("RUNNING")

    agent.send_signal(stop)
    agent.wait()
    second = cluster.start("agent", "--once")
    cluster.wait_for(lambda: "taking up 1" in second.stderr.readline())
    assert slurm.jobs() == [job]
    (cluster.folder / "go-on").touch()

    assert second.wait(60) == 0
    assert (cluster.stored(), cluster.launches()) == ({commit: 3}, 3)


@pytest.mark.parametrize("how", [["scancel"], ["scancel", "--full", "--signal=KILL"], "time limit"])
def test_a_batch_that_is_cut_short_keeps_all_that_it_printed(cluster, slurm, how):
    [commit] = cluster.add(0.01)
    if how == "time limit":
        cluster.edit("[scheduler]", "[scheduler]\nmax_minutes = 0.05")
        # One commit's launches are otherwise spread over as many batches as the limit asks for.
        cluster("run", "--no-upload", "--here")
        for file in [*cluster.spooled(), cluster.folder / "launches"]:
            file.unlink()
    process = cluster.start("run", STALL_AT="2")
    cluster.wait_for(lambda: cluster.launches() == 2)

    if how != "time limit":
        slurm(*how, *slurm.jobs())
    _, progress = process.communicate(timeout=60)
    (cluster.folder / "go-on").touch()

    assert "was cut short" in progress
    assert cluster("upload")[0] == 0
    assert cluster.stored() == {commit: 2}
    assert cluster.items("failures") == []


def test_an_interrupted_run_leaves_nothing_in_the_queue(cluster, slurm):
    [commit] = cluster.add(0.01)
    process = cluster.start("run", STALL_AT="2")
    cluster.wait_for(lambda: cluster.launches() == 2)

    process.terminate()

    assert process.wait(60) == 3
    cluster.wait_for(lambda: not slurm.jobs())
    assert cluster("upload")[0] == 0
    assert cluster.stored() == {commit: 2}


def test_a_batch_is_collected_while_the_server_is_down_and_uploaded_later(cluster):
    [commit] = cluster.add(0.01)
    agent = cluster.start("agent", STALL_AT="1")
    cluster.wait_for(cluster.launches)
    agent.kill()
    agent.wait()
    (cluster.folder / "go-on").touch()

    status, errors = cluster("agent", "--once", PGASWATCH_URL=f"http://127.0.0.1:{free_port()}")

    assert (status, len(cluster.spooled())) == (3, 3), errors
    assert "does not answer" in errors
    # As if the server had stored it, and its answer had been lost.
    twice = cluster.spooled()[0]
    copy = twice.read_bytes()
    assert cluster("agent", "--once")[0] == 0
    twice.write_bytes(copy)
    assert cluster("agent", "--once")[0] == 0
    assert (cluster.stored(), cluster.launches(), cluster.spooled()) == ({commit: 3}, 3, [])


def test_a_full_disk_loses_nothing_and_blames_no_commit(cluster):
    [commit] = cluster.add(0.01)
    disk = cluster.folder / "work"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", disk]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("only root can mount a small disk")
    try:
        process = cluster.start("run", STALL_AT="2")
        cluster.wait_for(lambda: cluster.launches() == 2)
        (disk / "ballast").write_bytes(bytes(shutil.disk_usage(disk).free))
        (cluster.folder / "go-on").touch()
        _, errors = process.communicate(timeout=60)
        assert process.returncode == 3
        assert "No space left on device" in errors.splitlines()[-1]

        (disk / "ballast").unlink()
        assert cluster("agent", "--once")[0] == 0
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)

    assert (cluster.stored(), cluster.launches()) == ({commit: 2}, 2)
    assert cluster.items("failures") == []


def test_a_users_family_keeps_its_timings_beside_a_hang_and_a_crash_at_exit(runner, three_nodes):
    shutil.copytree(FAULTS, runner.folder / "faults")
    runner.edit('["gups"]', '[]\nfolders = ["faults"]\nvariants = ["shmem/fine", "shmem/hang"]')
    runner.edit("launch_timeout = 10", "launch_timeout = 6")
    runner.edit("[suite]", '[scheduler]\nkind = "local"\npoll_seconds = 0.2\n[suite]')
    runner.use(three_nodes)

    first = runner("run")
    runner.edit('"shmem/fine", "shmem/hang"', '"shmem/crash-at-exit"')
    second = runner("run")

    assert (first[0], second[0]) == (0, 0), first[1] + second[1]
    timed = {series["variant"] for series in runner.items("series?measured=true")}
    assert timed == {"shmem/fine", "shmem/hang", "shmem/crash-at-exit"}
    failures = {failure["variant"]: failure["status"] for failure in runner.items("failures")}
    assert failures == {"shmem/hang": "timeout", "shmem/crash-at-exit": "failed"}
    assert runner.ranks_alive() == []


def test_a_dry_run_prints_a_script_for_each_node_count_and_does_nothing(cluster, slurm):
    [commit] = cluster.add(0.01)
    cluster.edit("ranks = [1]", 'ranks = "1..8"')
    cluster.edit("[scheduler]", '[scheduler]\nranks_per_node = 2\naccount = "m42"')
    earlier = slurm.jobs("all")

    status, errors = cluster("run", "--dry-run")

    assert status == 0, errors
    lines = cluster.output.splitlines()
    assert [line for line in lines if "--nodes" in line] == [
        f"#SBATCH --nodes={n}" for n in (1, 2, 4)
    ]
    assert lines.count('#SBATCH --account="m42"') == 3
    assert f"build  {commit[:7]}" in lines[1]
    assert "node-hours (a guess" in lines[-1]
    assert (slurm.jobs("all"), list(cluster.folder.glob("work/*/builds/*"))) == (earlier, [])


def test_init_writes_a_config_that_passes_the_doctor(runner, three_nodes):
    """The runtime's launcher calls srun, as UPC++'s does on a Cray."""
    makefile = (runner.runtime.folder / "Makefile").read_text()
    files = {
        "Makefile": re.sub(r"ln -s .*/oshrun.*", 'install bin/oshrun "$(PREFIX)/bin"', makefile),
        "bin/oshrun": '#!/bin/sh\ntimeout 20 srun true && exec oshrun "$@"\n',
    }
    commit_files(runner.runtime.folder, "Launch through Slurm", files)
    runner.config.unlink()
    runner.variables |= {**three_nodes.environment, "XDG_DATA_HOME": str(runner.folder / "data")}
    init = [PGASWATCH, "init", runner.runtime.folder, "--kind", "shmem", "--output", runner.config]

    subprocess.run(init, env={**psutil.Process().environ(), **runner.variables}, check=True)

    config = load_config(runner.config)
    assert (config.machine, config.suite.ranks) == ("testbed", [1, 2])
    scheduler = config.scheduler
    assert (scheduler.kind, scheduler.queue, scheduler.max_minutes) == ("slurm", "short", 90)
    runner.edit("[suite]", '[suite]\nfamilies = ["gups"]')
    runner.edit("[scheduler]", "[scheduler]\npoll_seconds = 0.2")
    status, errors = runner("doctor")
    assert status == 0, runner.output + errors
    assert "nodes=1, scheduler=slurm; ranks: 2 on node" in runner.output
    assert runner.spooled() == []
    assert subprocess.run(init, capture_output=True).returncode == 2


def test_the_doctor_names_each_fault(napper):
    napper.add(0.01)
    napper.edit("bash nap.sh", "echo no licence >&2; exit 1")

    status, errors = napper("doctor", PGASWATCH_TOKEN="stale")

    assert status == 3
    assert "these checks failed: server, launch" in errors
    assert "refused PGASWATCH_TOKEN" in napper.output
    assert "no licence" in napper.output
