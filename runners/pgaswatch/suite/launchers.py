"""The command and the environment that start a program's ranks."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pgaswatch.errors import InputError
from pgaswatch.programs import search_path
from pgaswatch.suite.heap import Heap, first_heap
from pgaswatch.suite.loopback import confinement
from pgaswatch.suite.runtimes import Runtime, Size

# Variables and not options, which any other implementation would refuse.
_AS_ROOT = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}
ANY_LAUNCHER: dict[Runtime, dict[str, str]] = {
    "upcxx": {},
    # With its memory hooks, Open MPI 4.1 crashes in shmem_finalize.
    "shmem": {**_AS_ROOT, "OMPI_MCA_memory": "^patcher"},
    "mpi": _AS_ROOT,
}

_OPEN_MPI_ONE_NODE = {
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
    # Naming the transports also saves the search for network cards.
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "UCX_TLS": "sm,self",
}
_ONE_NODE: dict[Runtime, dict[str, str]] = {
    "upcxx": {},
    "shmem": _OPEN_MPI_ONE_NODE,
    # Open MPI binds ranks unasked. Unbound, two of MPICH's may start on one core.
    "mpi": {**_OPEN_MPI_ONE_NODE, "HYDRA_BINDING": "core"},
}

_OPEN_MPI_LOOPBACK = {
    "OMPI_MCA_btl_tcp_if_include": "lo",
    "UCX_NET_DEVICES": "lo",
    # From loopback, the scheduler of an allocation around us is out of reach.
    "OMPI_MCA_ras": "^slurm,tm,lsf",
    "OMPI_MCA_plm": "^slurm,tm,lsf",
    "PRTE_MCA_ras": "^slurm,pbs,lsf",
    "PRTE_MCA_plm": "^slurm,tm,lsf",
}
_MPICH_LOOPBACK = {
    "HYDRA_LAUNCHER": "fork",
    "HYDRA_RMK": "user",
    "HYDRA_IFACE": "lo",
    "FI_TCP_IFACE": "lo",
    "FI_SOCKETS_IFACE": "lo",
}
_LOOPBACK: dict[Runtime, dict[str, str]] = {
    "upcxx": {
        "GASNET_SPAWNFN": "L",
        "GASNET_MASTERIP": "127.0.0.1",
        "GASNET_WORKERIP": "127.0.0.0",
    },
    "shmem": _OPEN_MPI_LOOPBACK,
    "mpi": {**_OPEN_MPI_LOOPBACK, **_MPICH_LOOPBACK},
}


@dataclass(frozen=True)
class Start:
    command: list[str]
    """The program and its arguments follow."""
    env: dict[str, str]
    heap: Heap | None
    """None when there is none to size, or the user has sized it."""

    def with_heap(self, heap: Heap) -> "Start":
        return Start(self.command, {**self.env, **heap.env}, heap)


def operators_launcher(
    runtime: Runtime, launcher: Sequence[str], ranks: int, size: Size, env: Mapping[str, str]
) -> Start:
    """It may reach other nodes, so the choice of transport is left to the runtime."""
    if not any("{ranks}" in word for word in launcher):
        raise InputError(f"the launcher '{' '.join(launcher)}' needs {{ranks}} among its words")
    command = [word.replace("{ranks}", str(ranks)) for word in launcher]
    return _start(command, runtime, size, {}, env)


def local_launcher(
    runtime: Runtime, launcher: Path, ranks: int, size: Size, env: Mapping[str, str]
) -> Start:
    """The runtime's own, on this machine alone, unless the user has named another network."""
    chosen = {**os.environ, **env}
    loopback = _LOOPBACK[runtime]
    stays_local = all(chosen.get(name, value) == value for name, value in loopback.items())
    defaults = {**_ONE_NODE[runtime], **(loopback if stays_local else {})}
    command = [*(confinement() if stays_local else ()), str(launcher), "-n", str(ranks)]
    return _start(command, runtime, size, defaults, env)


def _start(
    command: list[str],
    runtime: Runtime,
    size: Size,
    defaults: Mapping[str, str],
    env: Mapping[str, str],
) -> Start:
    chosen = {**os.environ, **env}
    heap = first_heap(runtime, size, chosen)
    defaults = {**ANY_LAUNCHER[runtime], **defaults, **(heap.env if heap else {})}
    unset = {name: value for name, value in defaults.items() if name not in chosen}
    # Older versions of upcxx-run ask for `python`, which few systems still have.
    path = os.pathsep.join([env.get("PATH", search_path()), str(Path(sys.executable).parent)])
    return Start(command, {**unset, **env, "PATH": path}, heap)
