"""The command and the environment that start a program's ranks."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pgaswatch.errors import InputError
from pgaswatch.runtimes.registry import (
    RUNTIMES,
)
from pgaswatch.sizes import Size
from pgaswatch.suite.heap import Heap, first_heap
from pgaswatch.suite.loopback import confinement
from pgaswatch.system.environment import Variables, environment_with
from pgaswatch.system.programs import search_path


@dataclass(frozen=True)
class LaunchCommand:
    command: list[str]
    """The program and its arguments follow."""
    env: Variables
    heap: Heap | None
    """None when there is none to size, or the user has sized it."""

    def with_heap(self, heap: Heap) -> "LaunchCommand":
        return LaunchCommand(self.command, {**self.env, **heap.env}, heap)


def operators_launcher(
    runtime: str, launcher: Sequence[str], ranks: int, size: Size, env: Variables
) -> LaunchCommand:
    """It may reach other nodes, so the choice of transport is left to the runtime."""
    if not any("{ranks}" in word for word in launcher):
        raise InputError(f"the launcher '{' '.join(launcher)}' needs {{ranks}} among its words")
    command = [word.replace("{ranks}", str(ranks)) for word in launcher]
    return _start(command, runtime, size, {}, env)


def local_launcher(
    runtime: str, launcher: Path, ranks: int, size: Size, env: Variables
) -> LaunchCommand:
    """The runtime's own, on this machine alone, unless the user has named another network."""
    chosen = environment_with(env)
    loopback = RUNTIMES[runtime].loopback_variables
    stays_local = all(chosen.get(name, value) == value for name, value in loopback.items())
    defaults = {**RUNTIMES[runtime].one_node_variables, **(loopback if stays_local else {})}
    command = [*(confinement() if stays_local else ()), str(launcher), "-n", str(ranks)]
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
    return LaunchCommand(command, {**env, **unset, "PATH": path}, heap)
