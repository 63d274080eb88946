"""Launches a program, and turns whatever happens to it into results."""

import math
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pgaswatch.batch.suite.build import Program
from pgaswatch.batch.suite.catalogue import require_known
from pgaswatch.batch.suite.launchers import (
    LaunchCommand,
    launcher_for_allocation,
    local_launcher,
    operators_launcher,
)
from pgaswatch.batch.suite.output import Output, parse_output
from pgaswatch.batch.suite.placement import describe_misplacement, has_too_few_nodes, record_command
from pgaswatch.documents.runs import MAX_MESSAGE_LENGTH, Result, Status, last_of_each_series
from pgaswatch.documents.sizes import Size
from pgaswatch.errors import SetupError
from pgaswatch.system.environment import Variables
from pgaswatch.system.processes import Outcome, Start, run_logged
from pgaswatch.system.runtimes.registry import RUNTIMES
from pgaswatch.system.text.secrets import mask

_LAUNCH_METRIC = "launch"


class _Limits(NamedTuple):
    in_all: float
    to_begin: float


def failure_result(
    family: str, variant: str, ranks: int, status: Status, message: str, nodes: int = 1
) -> Result:
    """One result in place of all the timings that a variant did not produce."""
    storable = mask(message).replace("\0", "").encode(errors="replace").decode()
    return Result(
        benchmark=family,
        variant=variant,
        ranks=ranks,
        nodes=nodes,
        metric=_LAUNCH_METRIC,
        unit="s",
        better="lower",
        status=status,
        message=storable[:MAX_MESSAGE_LENGTH],
    )


def launch(
    program: Program,
    *,
    ranks: int,
    nodes: int = 1,
    size: Size,
    variants: Sequence[str] | None = None,
    launcher: Sequence[str] | None = None,
    env: Variables,
    timeout: float,
    log_dir: Path,
    start_timeout: float = math.inf,
) -> list[Result]:
    """Gives at least one result for each variant. A crash or a hang is a result, not an error.

    An installed release is known to work, so one that does not even start raises `SetupError`.
    The variants share a launch. When one crashes or hangs, those after it get another, with the
    whole `timeout`. So do those that need a larger shared heap, unless the user has sized it.
    `launcher` is a command with "{ranks}" in it; the default is the runtime's own, on this machine.
    In it, "{launcher}" stands for the runtime's own. A launch on fewer than `nodes` fails.
    """
    launcher = launcher_for_allocation(
        program.runtime, program.launcher, launcher, ranks, nodes, env
    )
    limits = _Limits(timeout, start_timeout)
    results = _launch_all(program, ranks, nodes, size, variants, launcher, env, limits, log_dir)
    labelled = (
        result.model_copy(update={"nodes": nodes})
        if result.metric == _LAUNCH_METRIC and result.nodes == 1
        else result
        for result in results
    )
    # Of a variant's "unsupported" and a crash after it, the crash is the one to keep.
    return last_of_each_series(labelled)


def salvage(program: Program, ranks: int, nodes: int, log_dir: Path) -> list[Result]:
    """The timings that a launch had printed when whatever started it was killed."""
    outputs = [_read(printed) for printed in sorted(log_dir.glob("*.out"))]
    believed = [
        output
        for output in outputs
        if not (_violation(program, ranks, output) or has_too_few_nodes(output, nodes))
    ]
    timings = (result for output in believed for result in output.results if result.status == "ok")
    return last_of_each_series(timings)


def _launch_all(
    program: Program,
    ranks: int,
    nodes: int,
    size: Size,
    variants: Sequence[str] | None,
    launcher: Sequence[str] | None,
    env: Variables,
    limits: _Limits,
    log_dir: Path,
) -> list[Result]:
    pending = list(dict.fromkeys(program.variants if variants is None else variants))
    for variant in pending:
        require_known("variant", variant, program.variants)
    if program.failure:
        return _not_started(program, pending, ranks, "failed", program.failure)
    if launcher and (program.launcher or not any("{launcher}" in word for word in launcher)):
        words = [word.replace("{launcher}", str(program.launcher)) for word in launcher]
        start = operators_launcher(program.runtime, words, ranks, size, env)
    elif program.launcher:
        start = local_launcher(program.runtime, program.launcher, ranks, size, env)
    else:
        names = " or ".join(RUNTIMES[program.runtime].launchers)
        message = f"found no {names} beside the runtime's compiler wrapper; name a launcher"
        return _not_started(program, pending, ranks, "failed", message)

    results: list[Result] = []
    while pending:
        outcome, output = _run(program, pending, ranks, size, start, limits, log_dir)
        cause = _why_nothing_counts(program, pending, ranks, outcome, output)
        if not cause and has_too_few_nodes(output, nodes):
            cause = "failed", describe_misplacement(program, output.hosts, nodes, env)
        if cause:
            report = _failures if results else _not_started
            return results + report(program, pending, ranks, *cause)
        settled = _judge(program, pending, ranks, outcome, output)
        if start.heap and (larger := start.heap.grown_to(output.heap_needs.values())):
            start = start.with_heap(larger)
            settled = [result for result in settled if result.variant not in output.heap_needs]
        results += settled
        answered = {result.variant for result in results}
        # A variant may have none of the selected series.
        answered |= set(output.ended) - set(output.heap_needs)
        pending = [variant for variant in pending if variant not in answered]
    return results


def _run(
    program: Program,
    variants: Sequence[str],
    ranks: int,
    size: Size,
    start: LaunchCommand,
    limits: _Limits,
    log_dir: Path,
) -> tuple[Outcome, Output]:
    log_dir.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(".log", f"{program.path.name}-{ranks}-", log_dir)
    os.close(descriptor)
    log = Path(name)
    printed = log.with_suffix(".out")
    command = [*start.command, str(program.path), "--events", "--size", size, *program.arguments]
    command += [word for variant in variants for word in ("--variant", variant)]
    record_command(printed, command, start.defaults)
    if start.heap:
        log.write_text(f"pgaswatch gave each rank a shared heap of {start.heap.megabytes}M\n")
    outcome = run_logged(
        command,
        log=log,
        stdout=printed,
        timeout=limits.in_all,
        env=start.env,
        progress=f"{program.path.name} on {ranks} ranks",
        is_launch=True,
        start=Start(limits.to_begin, lambda: bool(_read(printed).begun)),
    )
    output = _read(printed)
    # UCX, for one, writes its errors to standard output.
    with log.open("a", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in output.other_lines)
    return outcome, output


def _read(printed: Path) -> Output:
    return parse_output(printed.read_text(encoding="utf-8", errors="replace"))


def _why_nothing_counts(
    program: Program, variants: Sequence[str], ranks: int, outcome: Outcome, output: Output
) -> tuple[Status, str] | None:
    if violation := _violation(program, ranks, output):
        return "failed", violation
    if not any(variant in output.begun for variant in variants):
        message = outcome.describe(f"{program.path.name} began no variant and")
        return "timeout" if outcome.timed_out else "failed", message
    return None


def _judge(
    program: Program, variants: Sequence[str], ranks: int, outcome: Outcome, output: Output
) -> list[Result]:
    """Results for the variants that this launch began, of which there is at least one."""
    status: Status = "timeout" if outcome.timed_out else "failed"
    begun = [variant for variant in variants if variant in output.begun]
    results = [result for result in output.results if result.variant in begun]
    for variant in begun:
        if variant not in output.ended:
            message = outcome.describe(f"{variant} was running when the launch")
        elif variant in output.faults:
            message = f"{variant} {output.faults[variant]}"
        elif variant == begun[-1] and not outcome.succeeded:
            message = outcome.describe(f"{variant} had finished when the launch")
        elif "--series" not in program.arguments and all(
            result.variant != variant for result in results
        ):
            message = f"{variant} printed no result"
        else:
            continue
        ending = status if variant == begun[-1] else "failed"
        results.append(failure_result(program.family, variant, ranks, ending, message))
    return results


def _violation(program: Program, ranks: int, output: Output) -> str | None:
    """Why none of this launch's timings is valid."""
    if other := next((result.ranks for result in output.results if result.ranks != ranks), None):
        return (
            f"the launcher was asked for {ranks} ranks, but the program counted {other}; "
            "does the launcher belong to this runtime?"
        )
    if program.prefix is None:
        return None
    if output.libraries is None:
        return "the launch did not say which libraries it loaded" if output.begun else None
    return program.prefix.load_violation(program.runtime_libraries, output.libraries)


def _not_started(
    program: Program, variants: Sequence[str], ranks: int, status: Status, message: str
) -> list[Result]:
    if program.is_of_release:
        raise SetupError(message)
    return _failures(program, variants, ranks, status, message)


def _failures(
    program: Program, variants: Sequence[str], ranks: int, status: Status, message: str
) -> list[Result]:
    return [failure_result(program.family, name, ranks, status, message) for name in variants]
