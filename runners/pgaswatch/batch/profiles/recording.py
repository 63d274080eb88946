"""Chooses a profiler for this node, and reads what a launch recorded with it."""

import subprocess
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from pydantic import BaseModel

from pgaswatch.batch.profiles.callgrind import read_callgrind
from pgaswatch.batch.profiles.perf import SCRIPT_OPTIONS, read_perf_script
from pgaswatch.batch.profiles.stacks import BuildProfile, Frame
from pgaswatch.batch.profiles.symbols import frames_of
from pgaswatch.documents.profiles import Profiler
from pgaswatch.errors import PgaswatchError
from pgaswatch.system.environment import Variables
from pgaswatch.system.processes import run_logged
from pgaswatch.system.programs import find_program

_PERF_SECONDS = 300


class _Summary(BaseModel):
    """What the harness writes beside a recording."""

    operations: float
    regions: list[tuple[float, float]] = []


def choose_profiler(folder: Path, env: Variables, *, counts: bool) -> Profiler:
    """Valgrind is exact, so it is the first choice for a count. For a time, perf is."""
    has_valgrind = find_program("valgrind", env=env) is not None
    if has_valgrind and counts:
        return "valgrind"
    trial = ["perf", "record", "--event=cpu-clock", "--call-graph=dwarf", "--no-buildid-cache"]
    trial += [f"--output={folder / 'trial.data'}", "true"]
    if run_logged(trial, log=folder / "trial.log", timeout=_PERF_SECONDS, env=env).succeeded:
        return "perf"
    if has_valgrind:
        return "valgrind"
    raise PgaswatchError(
        "found no profiler; install perf (it needs kernel.perf_event_paranoid of 2 or less) or "
        "Valgrind on the nodes that launch. conda-forge has both, as linux-perf and valgrind"
    )


def read_recording(
    profiler: Profiler, file: Path, own: Collection[Path], env: Variables
) -> BuildProfile:
    """`own` are the benchmark and the runtime's libraries. It removes the recording."""
    summary = _Summary.model_validate_json(file.with_name(f"{file.name}.json").read_bytes())
    if profiler == "perf":
        stacks = read_perf_script(_perf_script(file, env), summary.regions)
    else:
        stacks = read_callgrind(file.read_text(errors="replace"))
    # perf's holds copies of the stack, and takes tens of megabytes.
    file.unlink()
    if not stacks:
        raise PgaswatchError(f"{profiler} recorded nothing within the timed work")
    addresses = (address for stack in stacks for address in stack)
    real_paths = {path.resolve() for path in own}
    try:
        frames = frames_of(addresses, real_paths, env, are_offsets=profiler == "perf")
    except subprocess.CalledProcessError as error:
        raise PgaswatchError(f"{error.cmd[0]} failed: {error.stderr.strip()}") from None
    costs: defaultdict[tuple[Frame, ...], float] = defaultdict(float)
    for stack, cost in stacks.items():
        named = tuple(frame for address in stack for frame in frames[address])
        costs[named] += cost / summary.operations
    return BuildProfile(profiler=profiler, stacks=list(costs.items()))


def _perf_script(file: Path, env: Variables) -> str:
    printed = file.with_name("perf-script.txt")
    command = ["perf", "script", f"--input={file}", *SCRIPT_OPTIONS]
    log = file.with_name("perf-script.log")
    outcome = run_logged(command, log=log, stdout=printed, timeout=_PERF_SECONDS, env=env)
    if not outcome.succeeded:
        raise PgaswatchError(outcome.describe("perf script"))
    return printed.read_text(errors="replace")
