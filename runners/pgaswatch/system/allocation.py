"""The scheduler's allocation that this process runs in, if any."""

import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pgaswatch.system.environment import Variables, environment_with
from pgaswatch.system.programs import find_program

_SECONDS_FOR_HOSTS_TO_ANSWER = 60


@dataclass(frozen=True)
class Allocation:
    launcher: tuple[str, ...] | None
    """The scheduler's own, with the placeholders of `suite.launcher`."""
    host_command: tuple[str, ...] = ()
    """Has each host print its name."""
    listed_hosts: tuple[str, ...] = ()
    """For a scheduler that has no such command."""
    even_spread: tuple[str, ...] = ()
    """Further words of `launcher`, which it refuses unless the ranks divide among the nodes."""
    includes_this_host: bool = True
    is_known_to_mpiexec: bool = True
    """Whether an MPI's own launcher finds the other hosts by itself."""

    def hosts(self, env: Variables) -> set[str]:
        """Those that answer now, where the scheduler can ask them."""
        if not self.host_command:
            return set(self.listed_hosts)
        try:
            printed = subprocess.run(
                self.host_command,
                env=environment_with(env),
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_SECONDS_FOR_HOSTS_TO_ANSWER,
            ).stdout
        except (OSError, subprocess.TimeoutExpired):
            return set()
        return set(printed.decode(errors="replace").split())


def current_allocation(env: Variables) -> Allocation | None:
    variables = environment_with(env)
    # First, since Flux may itself run in another scheduler's allocation.
    if "FLUX_URI" in variables:
        return Allocation(
            ("flux", "run", "--nodes={nodes}", "--ntasks={ranks}"),
            host_command=("flux", "exec", "hostname"),
            is_known_to_mpiexec=False,
        )
    if "SLURM_JOB_ID" in variables:
        return _of_slurm(variables)
    if "PBS_JOBID" in variables:
        return _of_pbs(variables)
    if "LSB_JOBID" in variables:
        return _of_lsf(variables)
    return None


def _of_slurm(variables: Mapping[str, str]) -> Allocation:
    # From Slurm 22.05 on, srun does not inherit the job's cores per task.
    cores = f"--cpus-per-task={variables.get('SLURM_CPUS_PER_TASK', 1)}"
    nodes = variables.get("SLURM_JOB_NUM_NODES", "1")
    on_each = ("--overlap", f"--nodes={nodes}", f"--ntasks={nodes}", "--ntasks-per-node=1")
    return Allocation(
        ("srun", "--nodes={nodes}", "--ntasks={ranks}", cores, "--cpu-bind=cores"),
        host_command=("srun", *on_each, "hostname"),
        # salloc may leave its shell on the login node.
        includes_this_host="SLURMD_NODENAME" in variables,
    )


def _of_pbs(variables: Mapping[str, str]) -> Allocation:
    file = Path(variables.get("PBS_NODEFILE", ""))
    # On an HPE Cray system, the mpiexec on PATH is that of the PALS service, and not an MPI's.
    has_pals = find_program("palstat", env=variables) is not None
    return Allocation(
        ("mpiexec", "-n", "{ranks}", "--ppn", "{ranks_per_node}") if has_pals else None,
        listed_hosts=tuple(file.read_text().split()) if file.is_file() else (),
    )


def _of_lsf(variables: Mapping[str, str]) -> Allocation:
    hosts = tuple(variables.get("LSB_MCPU_HOSTS", "").split()[::2])
    if not find_program("jsrun", env=variables):
        return Allocation(None, listed_hosts=hosts)
    # The script runs on a launch node, which is listed first.
    return Allocation(
        ("jsrun", "--nrs={ranks}", "--tasks_per_rs=1"),
        even_spread=("--rs_per_host={ranks_per_node}",),
        listed_hosts=hosts[1:],
        includes_this_host=False,
        is_known_to_mpiexec=False,
    )
