"""The command and the environment that start a program's ranks."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pgaswatch.batch.suite.forwarding import with_forwarding
from pgaswatch.batch.suite.heap import Heap, first_heap
from pgaswatch.batch.suite.loopback import confinement
from pgaswatch.documents.sizes import Size
from pgaswatch.errors import InputError
from pgaswatch.system.allocation import current_allocation
from pgaswatch.system.environment import Variables, environment_with
from pgaswatch.system.programs import search_path
from pgaswatch.system.runtimes.registry import RUNTIMES
from pgaswatch.system.runtimes.runtime import PLAIN_LAUNCHER


@dataclass(frozen=True)
class LaunchCommand:
    command: list[str]
    """The program and its arguments follow."""
    env: Variables
    heap: Heap | None
    """None when there is none to size, or the user has sized it."""
    defaults: Mapping[str, str]
    """The part of `env` that the runner chose. Unlike the user's part, it holds no secret."""

    def with_heap(self, heap: Heap) -> "LaunchCommand":
        return replace(
            self, env={**self.env, **heap.env}, heap=heap, defaults={**self.defaults, **heap.env}
        )


def launcher_for_allocation(
    runtime: str,
    own: Path | None,
    launcher: Sequence[str] | None,
    ranks: int,
    nodes: int,
    env: Variables,
) -> Sequence[str] | None:
    """The scheduler's launcher where the runtime has none that can work, and else `launcher`."""
    allocation = current_allocation(env)
    is_default = launcher is None or tuple(launcher) == PLAIN_LAUNCHER
    if not (allocation and allocation.launcher and is_default):
        return launcher
    stays_here = launcher is None and allocation.includes_this_host
    own_works = own is not None and (allocation.is_known_to_mpiexec or stays_here)
    if own_works or not RUNTIMES[runtime].starts_without_own_launcher:
        return launcher
    spread = () if ranks % nodes else allocation.even_spread
    return with_nodes([*allocation.launcher, *spread], ranks, nodes)


def with_nodes(launcher: Sequence[str], ranks: int, nodes: int) -> list[str]:
    return [
        word.replace("{nodes}", str(nodes)).replace("{ranks_per_node}", str(-(-ranks // nodes)))
        for word in launcher
    ]


def operators_launcher(
    runtime: str, launcher: Sequence[str], ranks: int, size: Size, env: Variables
) -> LaunchCommand:
    """It may reach other nodes, so the choice of transport is left to the runtime."""
    if not any("{ranks}" in word for word in launcher):
        raise InputError(f"the launcher '{' '.join(launcher)}' needs {{ranks}} among its words")
    command = [word.replace("{ranks}", str(ranks)) for word in launcher]
    start = _start(command, runtime, size, {}, env)
    command, listing = with_forwarding(runtime, command, start.env)
    return replace(start, command=command, env={**start.env, **listing})


def local_launcher(
    runtime: str, launcher: Path, ranks: int, size: Size, env: Variables
) -> LaunchCommand:
    """The runtime's own, on this machine alone, unless the user has named another network."""
    chosen, allocation = environment_with(env), current_allocation(env)
    loopback = RUNTIMES[runtime].loopback_variables
    stays_local = all(chosen.get(name, value) == value for name, value in loopback.items())
    stays_local = stays_local and (allocation is None or allocation.includes_this_host)
    defaults = {**RUNTIMES[runtime].one_node_variables, **(loopback if stays_local else {})}
    # In an allocation the launcher may call the scheduler's, such as srun, which needs the network.
    is_confined = stays_local and allocation is None
    command = [*(confinement() if is_confined else ()), str(launcher), "-n", str(ranks)]
    return _start(command, runtime, size, defaults, env)


def _start(
    command: list[str],
    runtime: str,
    size: Size,
    defaults: Mapping[str, str],
    env: Variables,
) -> LaunchCommand:
    chosen = environment_with(env)
    heap = first_heap(runtime, size, chosen)
    defaults = {**RUNTIMES[runtime].launch_variables, **defaults, **(heap.env if heap else {})}
    unset = {name: value for name, value in defaults.items() if name not in chosen}
    # Older versions of upcxx-run ask for `python`, which few systems still have.
    path = os.pathsep.join([search_path(env), str(Path(sys.executable).parent)])
    return LaunchCommand(command, {**env, **unset, "PATH": path}, heap, unset)
