"""A real Slurm on several hosts, with its controller on the first and a slurmd on each other one.

The runner stays on this machine, as on a login node: it reaches the service, which no host does,
and its Slurm commands run on the controller's host.
"""

import shlex
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from testbed.hosts import HEAD, INTERFACE, Host, running_hosts
from testbed.slurm import Slurm, slurm_folder

# For a runner config's [environment]. The hosts have no network card but the one, and all have the
# same cores, so that the first ranks of all would be bound to one core.
LAUNCH_VARIABLES = {
    "PRTE_MCA_hwloc_default_binding_policy": "none",
    "OMPI_MCA_hwloc_base_binding_policy": "none",
    "UCX_TLS": "posix,sysv,self,tcp",
    "UCX_NET_DEVICES": INTERFACE,
    "UCX_MEM_MMAP_HOOK_MODE": "none",
}
_HOSTS = """
SlurmctldHost={head}
NodeName={nodes}
# So that a dead host is noticed within seconds.
SlurmdTimeout={timeout}
MessageTimeout=4
"""
_COMMANDS = ("sbatch", "squeue", "scancel", "sinfo", "scontrol", "srun")
# The job inherits PATH, and must find the real commands.
_STAND_IN = """\
#!/bin/sh
PATH=${{PATH#*{folder}:}}
exec {prefix} sh -c 'cd "$0" 2>/dev/null; exec "$@"' "$PWD" {command} "$@"
"""


@dataclass(frozen=True)
class Cluster:
    slurm: Slurm
    hosts: dict[str, Host]

    @property
    def environment(self) -> dict[str, str]:
        return self.slurm.environment


@contextmanager
def running_cluster(shared: Path, nodes: int, node_timeout: int = 300) -> Iterator[Cluster]:
    """The nodes are node1, node2 and so on. Slurm gives one up after `node_timeout` seconds."""
    names = [f"node{number}" for number in range(1, nodes + 1)]
    with (
        slurm_folder() as folder,
        running_hosts(names, [shared, folder]) as hosts,
        ExitStack() as stack,
    ):
        # Each host has a MUNGE of its own, since one would take a forwarded message for a replay.
        slurm = Slurm(folder, Path("/tmp/munge.socket"), stack)
        slurm.configure(_HOSTS.format(head=HEAD, nodes=",".join(names), timeout=node_timeout))
        _write_stand_ins(folder / "bin", hosts[HEAD])
        for host in hosts.values():
            slurm.start_munge(host.prefix)
            slurm.start(host.prefix, "slurmctld" if host.name == HEAD else "slurmd", "-D")
        slurm.wait_until_idle()
        yield Cluster(slurm, hosts)


def _write_stand_ins(folder: Path, head: Host) -> None:
    folder.mkdir()
    for name in _COMMANDS:
        command = shlex.quote(shutil.which(name) or name)
        script = _STAND_IN.format(folder=folder, prefix=shlex.join(head.prefix), command=command)
        (folder / name).write_text(script)
        (folder / name).chmod(0o755)
