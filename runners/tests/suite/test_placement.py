"""Launches that are to span nodes: their launcher, their variables, and where they end up."""

import shlex
import subprocess

import pytest

from pgaswatch.batch.suite.build import Program
from pgaswatch.batch.suite.launch import launch, salvage
from pgaswatch.batch.suite.launchers import (
    launcher_for_allocation,
    local_launcher,
    operators_launcher,
)
from pgaswatch.batch.suite.output import Host
from pgaswatch.batch.suite.placement import describe_misplacement
from pgaswatch.errors import PgaswatchError
from pgaswatch.system.processes import child_environment
from pgaswatch.system.programs import require_compiler, require_recent_compiler, search_path
from pgaswatch.system.runtimes.registry import find_launcher, find_wrapper
from pgaswatch.system.runtimes.runtime import PLAIN_LAUNCHER
from testbed.hosts import HEAD

SLURM = {"SLURM_JOB_ID": "7", "SLURMD_NODENAME": "n1", "SLURM_CPUS_PER_TASK": "4"}
FLUX = {"FLUX_URI": "local:///nowhere"}


def script(path, text="exit 0"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def test_a_launch_on_too_few_nodes_gives_no_timing(build, tmp_path):
    [program] = build("faults").programs
    options = {"size": "smoke", "env": {}, "timeout": 60, "log_dir": tmp_path}

    [result] = launch(program, ranks=2, nodes=2, variants=["shmem/fine"], **options)

    assert (result.status, result.nodes) == ("failed", 2)
    assert "planned for 2 nodes, but ran on 1 (ranks: 2 on " in result.message
    assert "outside any allocation" in result.message
    assert [len(salvage(program, 2, nodes, tmp_path)) for nodes in (1, 2)] == [1, 0]


def test_the_smp_conduit_is_named_as_the_cause(tmp_path):
    (tmp_path / "rma").write_bytes(b"\x7fELF\0$GASNetConduitName: SMP $\0")
    program = Program(family="rma", runtime="upcxx", variants=[], path=tmp_path / "rma")

    message = describe_misplacement(program, [Host(name="n1", cores=["0", "1"])], 2, SLURM)

    assert "(ranks: 2 on n1): it was built for the smp conduit" in message


@pytest.mark.parametrize("options", [[], ["-x", "OWN=1"]], ids=["plain", "beside -x"])
def test_ranks_that_open_mpi_starts_by_ssh_get_the_variables(three_nodes, tmp_path, options):
    """Like ssh, the stand-in runs its command on the host with a new environment."""
    head, node = three_nodes.hosts[HEAD], three_nodes.hosts["node1"]
    login = f"HOME={tmp_path} PATH=/usr/bin:/bin"
    ssh = script(
        tmp_path / "agent", f'shift; exec {shlex.join(node.prefix)} env -i {login} sh -c "$*"'
    )
    oshrun = find_launcher("shmem", find_wrapper("shmem", search_path()))
    on_head = ["nsenter", f"--target={head.first_process.pid}", "--net", "--uts"]
    launcher = [*on_head, str(oshrun), *options, "--host", "node1", "-n", "{ranks}"]
    agents = dict.fromkeys(["PRTE_MCA_plm_ssh_agent", "OMPI_MCA_plm_rsh_agent"], str(ssh))
    start = operators_launcher("shmem", launcher, 1, "smoke", {"FROM_CONFIG": "a b;c", **agents})

    printed = subprocess.check_output(
        [*start.command, "sh", "-c", 'echo "$(hostname) $SHMEM_SYMMETRIC_SIZE $FROM_CONFIG"'],
        env=child_environment(start.env),
        text=True,
        timeout=60,
    )

    assert printed == "node1 32M a b;c\n"


def test_sruns_x_option_is_left_alone():
    start = operators_launcher("mpi", ["srun", "-x", "n7", "-n{ranks}"], 2, "smoke", {"A": "1"})

    assert start.command == ["srun", "-x", "n7", "-n2"]


def test_a_shell_beside_its_allocation_does_not_keep_the_ranks_to_itself(tmp_path):
    inside = local_launcher("mpi", tmp_path, 2, "smoke", SLURM)
    beside = local_launcher("mpi", tmp_path, 2, "smoke", {"SLURM_JOB_ID": "7"})

    assert inside.command == beside.command == [str(tmp_path), "-n", "2"]
    assert (inside.env["HYDRA_LAUNCHER"], beside.env.get("HYDRA_LAUNCHER")) == ("fork", None)


@pytest.mark.parametrize(
    ("runtime", "has_own", "planned", "env", "chosen"),
    [
        ("mpi", False, None, SLURM, "srun --nodes=2 --ntasks={ranks} --cpus-per-task=4"),
        ("mpi", False, PLAIN_LAUNCHER, SLURM, "srun --nodes=2"),
        ("mpi", True, PLAIN_LAUNCHER, SLURM, "{launcher} -n"),
        ("mpi", False, ["aprun", "-n{ranks}"], SLURM, "aprun"),
        ("mpi", False, PLAIN_LAUNCHER, {"PBS_JOBID": "7"}, "mpiexec -n {ranks} --ppn 3"),
        ("shmem", True, PLAIN_LAUNCHER, FLUX, "flux run --nodes=2 --ntasks={ranks}"),
        ("shmem", True, None, FLUX, "None"),
        ("upcxx", True, PLAIN_LAUNCHER, FLUX, "{launcher} -n"),
        ("mpi", True, None, {"LSB_JOBID": "7"}, "jsrun --nrs={ranks} --tasks_per_rs=1"),
        ("mpi", False, None, {}, "None"),
    ],
)
def test_the_schedulers_launcher_stands_in_where_the_runtimes_cannot_work(
    tmp_path, runtime, has_own, planned, env, chosen
):
    for tool in ("jsrun", "palstat"):
        script(tmp_path / tool)
    own = tmp_path / "mpiexec" if has_own else None

    words = launcher_for_allocation(runtime, own, planned, 6, 2, {**env, "PATH": str(tmp_path)})

    assert " ".join(words or ["None"]).startswith(chosen)


def test_on_a_cray_cc_is_the_compiler_and_mpis_wrapper(tmp_path):
    cray = script(tmp_path / "opt/cray/pe/craype/2.7.30/bin/CC")
    other = script(tmp_path / "usr/bin/CC")
    usual = script(tmp_path / "usr/bin/c++")
    path = f"{cray.parent}:{other.parent}"

    assert require_compiler({"PATH": path, "CXX": None}) == find_wrapper("mpi", path) == cray
    assert require_compiler({"PATH": str(other.parent), "CXX": None}) == usual
    assert find_wrapper("mpi", str(other.parent)) is find_wrapper("upcxx", path) is None


def test_a_compiler_without_the_library_of_cxx17_is_refused():
    require_recent_compiler()
    with pytest.raises(PgaswatchError, match=r"too old .*GCC 8 or later"):
        require_recent_compiler({"CXX": f"{require_compiler()} -nostdinc++"})
