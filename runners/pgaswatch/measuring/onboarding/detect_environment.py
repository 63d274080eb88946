"""What the machine and the runtime's checkout say about how to build and launch."""

import getpass
import os
import platform
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import psutil

from pgaswatch.measuring.config.settings import SchedulerConfig
from pgaswatch.measuring.scheduling.queue import SCHEDULERS
from pgaswatch.system.processes import parallel_jobs
from pgaswatch.system.programs import find_program
from pgaswatch.system.runtimes.registry import IN_DETECTION_ORDER

SUBMIT_COMMANDS = {kind: scheduler.submit_command[0] for kind, scheduler in SCHEDULERS.items()}
_MAKE = ['make -C "$PGASWATCH_BUILD" -j {jobs}', 'make -C "$PGASWATCH_BUILD" install']
_CONFIGURE = 'cd "$PGASWATCH_BUILD" && "$PGASWATCH_SOURCE/configure" --prefix="$PGASWATCH_PREFIX"'
_STEPS_BY_FILE = {
    "configure": [_CONFIGURE, *_MAKE],
    "CMakeLists.txt": [
        'cmake -S . -B "$PGASWATCH_BUILD" -DCMAKE_BUILD_TYPE=Release '
        '-DCMAKE_INSTALL_PREFIX="$PGASWATCH_PREFIX"',
        'cmake --build "$PGASWATCH_BUILD" --parallel {jobs} --target install',
    ],
    "autogen.pl": ["./autogen.pl", _CONFIGURE, *_MAKE],
    "autogen.sh": ["./autogen.sh", _CONFIGURE, *_MAKE],
    "configure.ac": ["autoreconf --install", _CONFIGURE, *_MAKE],
    "Makefile": ['make -j {jobs} install PREFIX="$PGASWATCH_PREFIX" prefix="$PGASWATCH_PREFIX"'],
}


@dataclass(frozen=True)
class Machine:
    name: str
    cores: int
    scheduler: SchedulerConfig


def kind_of(files: list[str]) -> str | None:
    """A header may be generated, from shmem.h.in, shmem.h.m4 or shmem.h4."""
    names = {re.sub(r"(\.m4|(?<=\.h)4)?(\.in)?$", "", Path(file).name) for file in files}
    return next((runtime.name for runtime in IN_DETECTION_ORDER if runtime.header in names), None)


def build_steps_for(files: list[str]) -> list[str] | None:
    steps = next((steps for file, steps in _STEPS_BY_FILE.items() if file in files), None)
    return steps and [step.format(jobs=parallel_jobs()) for step in steps]


def detect_machine() -> Machine:
    kinds = (kind for kind, command in SUBMIT_COMMANDS.items() if find_program(command))
    scheduler = SchedulerConfig(
        kind=next(kinds, "local"),
        modules=[module for module in os.environ.get("LOADEDMODULES", "").split(":") if module],
    )
    cores = min(psutil.cpu_count(logical=False) or 1, len(os.sched_getaffinity(0)))
    # login03.frontera.example.edu is a login node of "frontera".
    labels = [label for label in platform.node().split(".") if not re.match(r"login|ln\d", label)]
    here = Machine(labels[0] if labels else platform.node(), cores, scheduler)
    return _as_slurm_sees(here) if scheduler.kind == "slurm" else here


def _as_slurm_sees(here: Machine) -> Machine:
    queues = [line.split() for line in _output("sinfo", "--noheader", "--format=%P %X %Y %l")]
    if not (queues := [fields for fields in queues if len(fields) == 4]):
        # Slurm's commands are installed, but no controller answers.
        return Machine(here.name, here.cores, SchedulerConfig(modules=here.scheduler.modules))
    queue, sockets, cores, limit = next(
        (fields for fields in queues if fields[0].endswith("*")), queues[0]
    )
    scheduler = here.scheduler.model_copy()
    scheduler.queue = queue.removesuffix("*")
    scheduler.ranks_per_node = int(sockets.rstrip("+")) * int(cores.rstrip("+"))
    scheduler.max_minutes = min(minutes_in(limit), scheduler.max_minutes)
    user = ["show", "user", getpass.getuser(), "format=DefaultAccount"]
    scheduler.account = next(iter(_output("sacctmgr", "--noheader", "--parsable2", *user)), None)
    settings = (line.split() for line in _output("scontrol", "show", "config"))
    name = next((words[2] for words in settings if words[:2] == ["ClusterName", "="]), here.name)
    return Machine(name, scheduler.ranks_per_node, scheduler)


def minutes_in(limit: str) -> float:
    """Slurm prints [[days-]hours:]minutes:seconds, or a word if there is no limit."""
    parts = re.fullmatch(r"(?:(?:(\d+)-)?(\d+):)?(\d+):(\d+)", limit)
    if not parts:
        return float("inf")
    days, hours, minutes, seconds = (int(part or 0) for part in parts.groups())
    return (days * 24 + hours) * 60 + minutes + seconds / 60


def _output(*command: str) -> list[str]:
    try:
        answer = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=10
        )
    except (OSError, subprocess.TimeoutExpired):
        return []
    return [] if answer.returncode else [line for line in answer.stdout.splitlines() if line]
