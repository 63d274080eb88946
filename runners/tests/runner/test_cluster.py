"""Across the hosts of a real Slurm cluster."""

import re
import subprocess

import pytest

from testbed.cluster import LAUNCH_VARIABLES


def on(host, script):
    return subprocess.run([*host.prefix, "bash", "-c", script], capture_output=True, text=True)


def stored_runs(runner):
    return [runner.service.get(f"/runs/{run['id']}") for run in runner.items("runs")]


def test_hosts_share_the_work_folder_and_nothing_else(three_nodes, service, tmp_path):
    first, second = three_nodes.hosts["node1"], three_nodes.hosts["node2"]

    on(first, f"hostname | tee /tmp/own /dev/shm/own > {tmp_path}/shared")

    assert on(second, f"cat /tmp/own /dev/shm/own {tmp_path}/shared").stdout == "node1\n"
    assert "refused" in on(first, f": </dev/tcp/127.0.0.1/{service.url.split(':')[-1]}").stderr
    assert [route.split()[0] for route in on(first, "ip route").stdout.splitlines()] == [
        "10.77.0.0/24"
    ]


def test_the_doctor_and_a_run_report_where_the_ranks_really_were(runner, three_nodes):
    variables = "\n".join(f'{name} = "{value}"' for name, value in LAUNCH_VARIABLES.items())
    scheduler = '[scheduler]\nkind = "local"\npoll_seconds = 0.2\nranks_per_node = 2'
    runner.edit("[suite]", f'{scheduler}\n[environment]\nKEY = "secret"\n{variables}\n[suite]')
    runner.edit('["gups"]\n', '["overhead"]\nnodes = [2]\nranks_per_node = 1\n')
    runner.edit("launch_timeout = 10", "launch_timeout = 60")
    runner.use(three_nodes)

    assert runner("doctor")[0] == 0, runner.output
    assert "nodes=2, scheduler=slurm; ranks: 1 on node1, 1 on node2; cores: " in runner.output
    assert runner("run")[0] == 0

    one, two = sorted(stored_runs(runner), key=lambda run: run["results"][0]["nodes"])
    assert [list(run["context"]["launches"][0]["hosts"].values()) for run in (one, two)] == [
        [2],
        [1, 1],
    ]
    launch = two["context"]["launches"][0]
    assert two["context"]["hosts"] == sorted(launch["hosts"])
    assert "/bin/oshrun -n 2 " in launch["command"]
    arguments = r"--events --size smoke --layout \1 --variant shmem/calls$"
    assert re.search(rf"/(\d+)/[\w-]+/overhead-shmem {arguments}", launch["command"])
    assert (launch["variables"]["SHMEM_SYMMETRIC_SIZE"], len(launch["binding"])) == ("32M", 1)
    assert "secret" not in str(two)

    packing = '["{launcher}", "-n", "{ranks}", "--map-by", "ppr:2:node:oversubscribe"]'
    runner.edit("[suite]", f"[suite]\nlauncher = {packing}")
    assert runner("doctor")[0] == 3
    assert "planned for 2 nodes, but ran on 1 (ranks: 2 on node1): the launcher" in runner.output


@pytest.mark.parametrize("victim", ["node1", "node2"])
def test_a_host_that_dies_loses_no_timing_and_breaks_no_commit(napper, new_cluster, victim):
    """The batch itself runs on node1."""
    [commit] = napper.add(0.01)
    napper.edit("ranks = [1]", "nodes = [2]\nranks_per_node = 1")
    napper.edit("bash nap.sh", "bash nap.sh; test ! -e go-on")
    with new_cluster(2, node_timeout=300 if victim == "node2" else 6) as cluster:
        napper.use(cluster)
        process = napper.start("run", STALL_AT="2")
        napper.wait_for(lambda: napper.launches() == 2)

        cluster.hosts[victim].crash()
        (napper.folder / "go-on").touch()
        _, progress = process.communicate(timeout=120)

    assert ("stopped answering" if victim == "node2" else "NODE_FAIL") in progress
    assert napper.stored() == {commit: 2}
    assert napper.items("failures") == []
    assert {tuple(run["context"]["hosts"]) for run in stored_runs(napper)} == {("node1", "node2")}
