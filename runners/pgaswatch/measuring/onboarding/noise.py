"""What makes a machine's timings noisier than they need be, and what would help."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pgaswatch.batch.plan import BuiltCommit
from pgaswatch.batch.suite.build import Program
from pgaswatch.documents.runs import Result
from pgaswatch.measuring.config.settings import RunnerConfig

# Each file under /sys/devices/system/cpu, the values that add noise, and the remedy.
_CPU_SETTINGS = (
    (
        "cpu0/cpufreq/scaling_governor",
        {"powersave", "ondemand", "conservative", "schedutil"},
        "the clock follows the load; ask for the performance governor",
    ),
    ("intel_pstate/no_turbo", {"0"}, "turbo boost is on; ask for a fixed clock"),
    ("cpufreq/boost", {"1"}, "turbo boost is on; ask for a fixed clock"),
    ("smt/active", {"1"}, "cores have several threads; give each rank a whole core"),
)


def describe_accuracy(accuracy: Mapping[str, Any]) -> str:
    smallest = ", ".join(
        f"{own['benchmark']} {own['detectable_size']}" for own in accuracy["families"]
    )
    return (
        f"false alarms: {accuracy['false_alarms']} in {accuracy['trials']} commits with unchanged "
        f"code; smallest change that shows: {smallest or 'not known yet'}"
    )


def remedies(
    config: RunnerConfig,
    build: BuiltCommit,
    results: Sequence[Result],
    cpu: Path = Path("/sys/devices/system/cpu"),
) -> Iterator[str]:
    """`results` are those of a trial launch."""
    if any(result.oversubscribed for result in results):
        yield "there are more ranks than cores, so no timing counts; lower suite.ranks"
    elif any(result.disturbed for result in results):
        yield "other work took the cores; measure on a node of your own"
    if config.scheduler.kind != "local" and not config.scheduler.exclusive:
        yield "other jobs may share the nodes; set scheduler.exclusive"
    # A login node's settings say nothing of the nodes that measure.
    for name, noisy, remedy in _CPU_SETTINGS if config.scheduler.kind == "local" else ():
        with suppress(OSError):
            if (cpu / name).read_text().strip() in noisy:
                yield remedy
    programs = [each for each in build.programs.values() if isinstance(each, Program)]
    if not config.runtime.releases and not all(each.is_static for each in programs):
        yield (
            "the runtime is a shared library, whose layout cannot be varied; build it static, "
            "with -ffunction-sections, or else with -falign-functions=64"
        )
    if programs and "instructions" not in config.suite.measure:
        yield 'add "instructions" to suite.measure: a count shows 1% more work, for no node-hours'
